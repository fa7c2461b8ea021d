// Forms that htmx posts: each gets a token, shows its errors in place, and is sent once.
import { OFFLINE, writeHeaders } from "./session.js";
import { complain, say } from "./toast.js";

const headersByForm = new WeakMap();
const busy = new WeakSet();
const isWrite = (element) => element.matches?.("[hx-post]");

document.addEventListener("htmx:confirm", async (event) => {
  const form = event.detail.elt;
  if (!isWrite(form)) return;
  event.preventDefault();
  if (busy.has(form)) return;
  busy.add(form);
  try {
    headersByForm.set(form, await writeHeaders());
    event.detail.issueRequest(true);
  } catch (refusal) {
    busy.delete(form);
    complain(refusal);
  }
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  Object.assign(detail.headers, headersByForm.get(detail.elt));
  headersByForm.delete(detail.elt);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!isWrite(detail.requestConfig.elt) || !detail.isError) return;
  detail.shouldSwap = detail.xhr.getResponseHeader("Content-Type").includes("html");
  detail.isError = false;
  if (!detail.shouldSwap) say(JSON.parse(detail.xhr.responseText).error, { problem: true });
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const form = detail.requestConfig.elt;
  if (!isWrite(form)) return;
  if (detail.xhr.status === 0) say(OFFLINE, { problem: true });
  if (detail.xhr.getResponseHeader("HX-Redirect")) form.dispatchEvent(new Event("saved"));
  else busy.delete(form);
});
