// Follows the output of the operator's command, and the app's log, for as long as each runs.
import { morphChildren } from "../core/morph.js";

const EVERY_MS = 700;

async function follow(box) {
  // A command's own request lasts until it has ended.
  if (!box.querySelector("[data-is-running]") && !box.previousElementSibling.ariaBusy) return;
  const response = await fetch(box.dataset.watches).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => null) : null;
  if (html !== null) morphChildren(box, new DOMParser().parseFromString(html, "text/html").body);
}

async function followAll() {
  if (!document.hidden) await Promise.all([...document.querySelectorAll("[data-watches]")].map(follow));
  setTimeout(followAll, EVERY_MS);
}

followAll();
