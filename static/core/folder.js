// The folder field (core/_folder_field.html) completes a path, says what is there, and offers to create it.
// Once a folder has been chosen or created, its input gets a bubbling change event.
import { on } from "./dom.js";
import { onRefreshed } from "./page.js";
// What was typed must be back in the field before it is looked up.
import "./remember.js";
import { call, post } from "./session.js";
import { onSlowClick } from "./slow.js";
import { announce } from "./toast.js";

const INPUT = "[data-folders] [role=combobox]";
const PAUSE_MS = 120;
const NOTES = {
  missing: "This folder is not there yet.",
  proposed: "This folder will be created.",
  created: "The folder is created.",
  file: "That is a file. Choose a folder.",
  partial: "Give a full path, which starts with / or ~.",
};
const NOTES_FOR_READING = { ...NOTES, missing: "Nothing is there.", file: "" };

// Each input's state: the text that was looked up, the answer, and whether the list is wanted and where in it the keys are.
const states = new WeakMap();
export const fieldOf = (element) => element.closest(".folder-field");
export const inputOf = (element) => fieldOf(element).querySelector("[role=combobox]");
const listOf = (input) => fieldOf(input).querySelector("[role=listbox]");
const stateOf = (input) => states.get(input) ?? states.set(input, { completions: [], active: -1 }).get(input);

function showNote(input) {
  const { found, problem } = stateOf(input);
  const [note, creates] = ["[role=status]", "[name=createFolder]"].map((selector) => fieldOf(input).querySelector(selector));
  // A proposal counts as missing until the answer has come, so that the form can be sent at once.
  const isProposed = Boolean(creates) && input.value === input.defaultValue && (found ?? "missing") === "missing";
  const kind = input.value.trim() && (isProposed ? "proposed" : found);
  const notes = "readFrom" in fieldOf(input).dataset ? NOTES_FOR_READING : NOTES;
  const text = problem ?? notes[kind] ?? "";
  if (note.textContent !== text) note.textContent = text;
  note.dataset.kind = problem ? "problem" : (kind ?? "");
  if (creates) creates.checked = kind === "proposed";
}

function showList(input) {
  const { completions, isOpen, active } = stateOf(input);
  const list = listOf(input);
  list.hidden = !(isOpen && completions.length);
  input.setAttribute("aria-expanded", !list.hidden);
  const options = [...list.querySelectorAll("[data-path]")];
  options.forEach((option, index) => option.setAttribute("aria-selected", index === active));
  if (list.hidden || active < 0) input.removeAttribute("aria-activedescendant");
  else input.setAttribute("aria-activedescendant", options[active].id);
}

function fillList(input, completions, hasMore) {
  const list = listOf(input);
  const option = (textContent) => Object.assign(document.createElement("li"), { textContent, role: "option" });
  list.replaceChildren(...completions.map((path, index) => {
    const item = Object.assign(option(path.split("/").at(-2)), { id: `${list.id}-${index}`, title: path });
    item.dataset.path = path;
    return item;
  }));
  if (hasMore) list.append(Object.assign(option("Type more to see the rest"), { ariaDisabled: "true" }));
  Object.assign(stateOf(input), { completions, active: -1 });
}

function show(input, changes) {
  Object.assign(stateOf(input), changes);
  showNote(input);
  showList(input);
}

async function lookUp(input) {
  const state = stateOf(input);
  const text = (state.text = input.value);
  const asking = (state.asking = Symbol());
  // With no answer it is a plain field, and sending the form says what is wrong.
  const answer = await call(`${fieldOf(input).dataset.folders}?${new URLSearchParams({ path: text })}`).catch(() => ({}));
  if (state.asking !== asking || !input.isConnected) return;
  const { found, completions = [], hasMore } = answer;
  const isComplete = completions.length === 1 && completions[0] === `${text}/`;
  fillList(input, isComplete ? [] : completions, hasMore);
  show(input, { found });
}

/** Drops what was known about an earlier text, and looks this one up once the typing pauses. */
function follow(input) {
  const state = stateOf(input);
  if (state.text === input.value) return show(input);
  clearTimeout(state.timer);
  state.timer = setTimeout(() => input.matches(INPUT) && lookUp(input), PAUSE_MS);
  show(input, { text: input.value, asking: null, found: null, problem: null, active: -1 });
}

function followAll() {
  for (const input of document.querySelectorAll(INPUT)) if (input.value || states.has(input)) follow(input);
}

function close(input) {
  show(input, { isOpen: false, active: -1 });
}

export function fill(input, path) {
  input.value = path;
  input.scrollLeft = input.scrollWidth;
  fillList(input, []);
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}

export function choose(input, path) {
  fill(input, path);
  announce(`Chose ${path}`);
}

function move(input, by) {
  const { completions, active } = stateOf(input);
  // The field itself is one of the stops, at -1.
  const stops = completions.length + 1;
  show(input, { isOpen: true, active: ((active + 1 + by + stops) % stops) - 1 });
  listOf(input).querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
}

on("input", INPUT, (input) => {
  // The picker fills the field too, and has a list of its own.
  stateOf(input).isOpen = input === document.activeElement;
  follow(input);
});

on("click", INPUT, (input) => {
  stateOf(input).isOpen = true;
  lookUp(input);
});

on("keydown", INPUT, (input, event) => {
  if (event.isComposing) return;
  const { completions, active } = stateOf(input);
  const isListed = !listOf(input).hidden;
  if (event.key === "Tab") return close(input);
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    if (!completions.length) lookUp(input);
    move(input, event.key === "ArrowDown" ? 1 : -1);
  } else if (event.key === "Enter" && isListed && active >= 0) choose(input, completions[active]);
  else if (event.key === "Escape" && isListed) close(input);
  else return;
  event.preventDefault();
});

// The focus stays in the field, which also keeps a phone's keyboard up.
on("mousedown", ".completions", (list, event) => event.preventDefault());
on("click", ".completions [data-path]", (option) => choose(inputOf(option), option.dataset.path));

on("click", "[data-browse]", (button) => close(inputOf(button)));

// The list closes after a click elsewhere, and not when the focus leaves: the page would shift under the pointer.
document.addEventListener("click", (event) => {
  for (const input of document.querySelectorAll(INPUT)) {
    if (stateOf(input).isOpen && !event.composedPath().includes(fieldOf(input))) close(input);
  }
});

onSlowClick("[data-create-folder]", async (button) => {
  const input = inputOf(button);
  const path = input.value;
  const outcome = await post(fieldOf(input).dataset.folders, { path }).then(
    () => ({ found: "created" }),
    (refusal) => ({ problem: refusal.fields?.path ?? refusal.message }),
  );
  if (input.value !== path) return;
  input.focus();
  show(input, { ...outcome, isOpen: false, asking: null });
  if (outcome.found) input.dispatchEvent(new Event("change", { bubbles: true }));
});

// A script may have filled in a field while it was out of sight. The toggle event does not bubble.
document.addEventListener("toggle", followAll, true);
onRefreshed(followAll);
followAll();
