// Fills an element marked data-load from that address, once every fold around it is open, and again when the address changes.
import { morphChildren } from "../core/morph.js";
import { onRefreshed } from "../core/page.js";

const loaded = new WeakMap();
const loading = new WeakSet();

async function load(slot) {
  const address = slot.dataset.load;
  loading.add(slot);
  const response = await fetch(address).catch(() => null);
  const html = response?.ok ? await response.text().catch(() => null) : null;
  loading.delete(slot);
  if (html === null) {
    if (!slot.children.length) slot.textContent = "This could not be loaded. Close it and open it to try again.";
    return;
  }
  loaded.set(slot, address);
  if (slot.dataset.load) morphChildren(slot, new DOMParser().parseFromString(html, "text/html").body);
  loadOpenFolds();
}

export function loadOpenFolds() {
  // Each group arrives open, as the newest. One that nobody looked at is closed once a newer one follows it.
  for (const group of document.querySelectorAll("details:not([open]) > .group[open]:not(:last-child)")) {
    if (!loaded.has(group.lastElementChild)) group.open = false;
  }
  for (const slot of document.querySelectorAll("[data-load]:not(details:not([open]) *)")) {
    if (!loading.has(slot) && loaded.get(slot) !== slot.dataset.load) load(slot);
  }
}

// This event does not bubble.
document.addEventListener("toggle", loadOpenFolds, true);
onRefreshed(loadOpenFolds);
loadOpenFolds();
