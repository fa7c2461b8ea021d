// Opens the comment dialog for a file or for one of its lines, and keeps Accept from dropping what was typed.
// That script fetches a large file when its fold is opened.
import "../chat/folds.js";
import { on } from "../core/dom.js";

const LONGEST_QUOTE = 300;

on("click", "#review[data-takes-comments] :is([data-comment], .diff-row > .gutter)", (control) => {
  const dialog = document.getElementById("comment");
  const { path, line, quote, text } = dialog.querySelector("form").elements;
  const row = control.closest(".diff-row");
  path.value = dialog.querySelector("[data-shows=path]").textContent = control.closest("[data-path]").dataset.path;
  quote.value = dialog.querySelector("[data-shows=quote]").textContent = row?.lastElementChild.textContent.slice(0, LONGEST_QUOTE) ?? "";
  line.value = row?.querySelector(".new").textContent ?? "";
  text.value = "";
  dialog.showModal();
  text.focus();
});

// The quoted line no longer fits once another number is typed.
on("input", "#comment [name=line]", ({ form }) => {
  form.elements.quote.value = form.querySelector("[data-shows=quote]").textContent = "";
});

on("click", "#accept:not([data-open])", (button, event) => {
  if (!document.querySelector("#run-state .inline-form [name=text]").value.trim()) return;
  event.preventDefault();
  document.getElementById("accept-anyway").showModal();
});
