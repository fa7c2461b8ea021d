// Fills an element marked data-load from that address, once every fold around it is open, and again when the address changes.
import { morphChildren } from "../core/morph.js";
import { onRefreshed } from "../core/page.js";

const loaded = new WeakMap();
const loading = new WeakSet();

async function load(container) {
  const address = container.dataset.load;
  loading.add(container);
  const response = await fetch(address).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => null) : null;
  loading.delete(container);
  if (html === null) {
    if (!container.children.length) container.textContent = "This could not be loaded. Close it and open it to try again.";
    return;
  }
  loaded.set(container, address);
  if (container.dataset.load) morphChildren(container, new DOMParser().parseFromString(html, "text/html").body);
  loadOpenFolds();
}

export function loadOpenFolds() {
  // Each group arrives open, as the newest. One that nobody looked at is closed once a newer one follows it.
  for (const group of document.querySelectorAll("details:not([open]) > .group[open]:not(:last-child)")) {
    if (!loaded.has(group.lastElementChild)) group.open = false;
  }
  for (const container of document.querySelectorAll("[data-load]:not(details:not([open]) *)")) {
    if (!loading.has(container) && loaded.get(container) !== container.dataset.load) load(container);
  }
}

// This event does not bubble.
document.addEventListener("toggle", loadOpenFolds, true);
onRefreshed(loadOpenFolds);
loadOpenFolds();
