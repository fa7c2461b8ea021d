// Says what is worth knowing about the run's folder before Start: that it is busy, or too large to copy.
import { on } from "../core/dom.js";

const facts = document.querySelector("[data-facts]");
const PAUSE_MS = 600;
let timer;

async function describeFolder() {
  const field = facts.closest("form").elements.workspace;
  const workspace = field.value;
  const response = await fetch(`${facts.dataset.facts}?${new URLSearchParams({ workspace })}`).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (field.value === workspace) facts.innerHTML = html.trim();
}

if (facts) {
  describeFolder();
  on("input", "[name=workspace]", () => {
    clearTimeout(timer);
    timer = setTimeout(describeFolder, PAUSE_MS);
  });
}

// A browser cannot point at a field that is folded away, and would then refuse to send the form without a word.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.toggleAttribute("open", true), true);
