// All that a page shows follows from its URL, so every update is one step: fetch it again, and morph.
import { on } from "./dom.js";
import { morph } from "./morph.js";
import { say } from "./toast.js";

export const page = document.getElementById("page");
let holds = 0;
let queued = false;
let loading = false;
let focused;
let actedAt = 0;
const JUST_NOW_MS = 3000;

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morph(target, fragment.firstElementChild);
    htmx.process(target);
    return [];
  },
});

/** Fetches the page again, after any fetch under way: a stream of changes must not starve it. */
export function refresh() {
  queued = holds > 0 || loading;
  if (!queued) htmx.trigger(page, "refresh");
}

/** Keeps refreshes back while a write is under way. Call the result to let them through. */
export function holdRefreshes() {
  holds += 1;
  htmx.trigger(page, "htmx:abort");
  return () => {
    holds -= 1;
    refresh();
  };
}

export function go(url, { replace = false } = {}) {
  if (document.documentElement.dataset.connection === "offline") return say("That needs the server.", { problem: true });
  history[replace ? "replaceState" : "pushState"](null, "", url);
  show();
}

export function urlWith(parameters) {
  const url = new URL(location);
  for (const [name, value] of Object.entries(parameters)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url;
}

/** Calls `handle` with the new page's HTML, just before the page is updated from it. */
export function onRefreshing(handle) {
  page.addEventListener("htmx:beforeSwap", ({ target, detail }) => target === page && detail.shouldSwap && handle(detail.serverResponse));
}

export function onRefreshed(handle) {
  page.addEventListener("htmx:afterSwap", (event) => event.target === page && handle());
}

function show() {
  htmx.trigger(page, "htmx:abort");
  htmx.trigger(page, "refresh");
}

page.addEventListener("htmx:beforeSend", ({ target, detail }) => {
  if (target !== page) return;
  loading = true;
  detail.xhr.addEventListener("loadend", () => {
    loading = false;
    if (queued) refresh();
  });
});

page.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target !== page || !detail.isError) return;
  // An error is a page too, but never at the price of what is being typed.
  const isPage = detail.xhr.getResponseHeader("Content-Type")?.includes("html");
  detail.shouldSwap = isPage && !document.querySelector("[data-holds-typing], dialog[open] textarea[name]:not([data-remember] *)");
  detail.isError = false;
});

on("click", "a[data-stay]", (link, event) => {
  if (event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  // A link in a picture has no plain href property.
  const { href } = new URL(link.getAttribute("href"), location);
  go(href, { replace: href === location.href });
});

on("input", "form[data-search]", (form, { target }) => {
  go(urlWith({ [target.name]: target.value, page: null }), { replace: true });
});
on("submit", "form[data-search]", (form, event) => event.preventDefault());

// A page whose work is over leads on, and leaves no step in the history.
function leadOn() {
  const link = document.querySelector("a[data-go-to]");
  if (link) location.replace(link.href);
}

// When the control that had the focus has gone, the focus moves to whatever the page marks as next.
function keepFocus() {
  if (focused?.isConnected === false && document.activeElement === document.body) {
    document.querySelector("[data-next]")?.focus({ preventScroll: Date.now() - actedAt > JUST_NOW_MS });
  }
}

document.addEventListener("focusin", ({ target }) => (focused = target));
document.addEventListener("click", () => (actedAt = Date.now()), true);
onRefreshed(keepFocus);
onRefreshed(leadOn);
addEventListener("popstate", show);
addEventListener("pageshow", (event) => event.persisted && location.reload());
