// Says what is worth knowing about the run's folder before Start: whether it is busy, in git or too large, and what a copy will lack.
import { on } from "../core/dom.js";

const facts = document.querySelector("[data-facts]");
const PAUSE_MS = 600;
let timer;

async function describeFolder() {
  const field = facts.closest("form").elements.workspace;
  const workspace = field.value;
  const response = await fetch(`${facts.dataset.facts}?${new URLSearchParams({ workspace })}`).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (field.value !== workspace) return;
  const answer = new DOMParser().parseFromString(html, "text/html");
  for (const id of ["folder-facts", "lacking"]) document.getElementById(id).innerHTML = answer.getElementById(id)?.innerHTML.trim() ?? "";
}

if (facts) {
  describeFolder();
  on("input", "[name=workspace]", () => {
    clearTimeout(timer);
    // Its ticks are for the folder that was there before.
    document.getElementById("lacking").replaceChildren();
    timer = setTimeout(describeFolder, PAUSE_MS);
  });
}

// A browser cannot point at a field that is folded away, and would then refuse to send the form without a word.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.toggleAttribute("open", true), true);

// Commands that will not be confined must be in plain sight.
function showUnconfinedCommands() {
  if (document.querySelector("[name=permissions]")?.value !== "all") return;
  for (const fold of document.querySelectorAll("[data-opens-unconfined]:not([open])")) fold.open = true;
}
on("change", "[name=permissions]", showUnconfinedCommands);
document.addEventListener("toggle", showUnconfinedCommands, true);
addEventListener("pageshow", showUnconfinedCommands);
