// Opens the comment dialog for a file, a line, a cell, a slide or a selection, and keeps Accept from dropping what was typed.
import { on } from "../core/dom.js";

const LONGEST_QUOTE = 300;
const WITH_COMMENTS = "#review[data-takes-comments]";

function selectionInAFile() {
  const selection = getSelection();
  const holder = selection.anchorNode?.parentElement?.closest(`${WITH_COMMENTS} .review-file > div *`);
  const words = selection.toString().trim().replace(/\s+/g, " ");
  return holder && words ? { holder, words } : null;
}

function commentOn(element, quoted) {
  const dialog = document.getElementById("comment");
  const { path, line, spot, quote, text } = dialog.querySelector("form").elements;
  const cell = element.closest("[data-spot]")?.dataset.spot;
  path.value = dialog.querySelector("[data-shows=path]").textContent = element.closest("[data-path]").dataset.path;
  quote.value = dialog.querySelector("[data-shows=quote]").textContent = quoted.slice(0, LONGEST_QUOTE);
  line.value = element.closest(".diff-row")?.querySelector(".new").textContent ?? "";
  spot.value = [element.closest("[data-section]")?.dataset.section, cell && `cell ${cell}`].filter(Boolean).join(", ");
  const hasLines = !element.closest("[data-path]").querySelector(".doc-section");
  line.closest("label").hidden = !hasLines;
  spot.closest("label").hidden = hasLines;
  text.value = "";
  dialog.showModal();
  text.focus();
}

/** As the file has it now. The agent would not find the words that are struck out. */
function textOf(element) {
  const now = element.cloneNode(true);
  if (now.querySelector("ins")) now.querySelectorAll("del, .doc-label").forEach((gone) => gone.remove());
  const pieces = now.matches("tr") ? [...now.cells] : [now];
  return pieces.map((piece) => piece.textContent.trim().replace(/\s+/g, " ")).join(" | ");
}

on("click", `${WITH_COMMENTS} [data-comment]`, (button) => commentOn(button, ""));
on("click", `${WITH_COMMENTS} .diff-row > .gutter`, (gutter) => commentOn(gutter, gutter.parentElement.lastElementChild.textContent));
on("click", `${WITH_COMMENTS} :is([data-spot], .doc-table:not(.doc-grid) tr)`, (cell) => selectionInAFile() || commentOn(cell, textOf(cell)));

let selected;
document.addEventListener("selectionchange", () => {
  const button = document.getElementById("comment-on-selection");
  const found = selectionInAFile();
  selected = found ?? selected;
  // On a touch screen the selection goes just before the tap on the button arrives.
  if (button) setTimeout(() => (button.hidden = !selectionInAFile()), found ? 0 : 400);
});
on("click", "#comment-on-selection", () => {
  const { holder, words } = selected;
  commentOn(holder, holder.closest("del") ? words : withoutStruckWords(words, holder));
});

function withoutStruckWords(words, holder) {
  const block = holder.closest("p, tr");
  return block?.querySelector("del") && block.querySelector("ins") ? textOf(block) : words;
}

// The quoted line no longer fits once another number is typed.
on("input", "#comment [name=line]", ({ form }) => {
  form.elements.quote.value = form.querySelector("[data-shows=quote]").textContent = "";
});

on("click", "#accept:not([data-open])", (button, event) => {
  if (!document.querySelector("#run-state .inline-form [name=text]").value.trim()) return;
  event.preventDefault();
  document.getElementById("accept-anyway").showModal();
});
