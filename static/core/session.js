// The token is fetched for each write and never kept, so a restart or a lock takes effect at once.
const KEY = "mission-control-key";

export class Refused extends Error {
  constructor({ error, code, fields }) {
    super(error);
    Object.assign(this, { code, fields });
  }
}

export const OFFLINE = "The server is not answering. When it is back, the page shows what was saved.";

export async function call(url, options) {
  let answer;
  try {
    answer = await (await fetch(url, options)).json();
  } catch {
    throw new Refused({ code: "offline", error: OFFLINE });
  }
  if (!answer.ok) throw new Refused(answer);
  return answer;
}

const exchange = (key) => call("/__token", { headers: { "X-Mission-Control-Key": key } });

export async function writeHeaders() {
  try {
    const { token } = await exchange(localStorage.getItem(KEY) ?? "");
    document.documentElement.removeAttribute("data-keyless");
    return { "X-Claude-OS-Token": token, "X-Mission-Control-Page": "1" };
  } catch (refusal) {
    if (refusal.code === "invalid_token") document.documentElement.setAttribute("data-keyless", "");
    throw refusal;
  }
}

export async function post(url, body = {}, method = "POST") {
  const headers = { ...(await writeHeaders()), "Content-Type": "application/json" };
  return call(url, { method, headers, body: JSON.stringify(body) });
}

/** Keeps the key that /unlock sent along, once it proves good: any link could carry a false one. */
export async function acceptKey() {
  const key = /^#key=(\w+)$/.exec(location.hash)?.[1];
  if (!key) return;
  history.replaceState(null, "", location.pathname + location.search);
  const keep = () => localStorage.setItem(KEY, key);
  if (localStorage.getItem(KEY) === null) keep();
  else await exchange(key).then(keep, () => {});
}

/** Renews the cookie, or marks the page as locked where the key is gone. */
export async function checkKey() {
  if (localStorage.getItem(KEY) === null) document.documentElement.setAttribute("data-keyless", "");
  else await writeHeaders().catch(() => {});
}
