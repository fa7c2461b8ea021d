// Adds, removes and moves goals, and keeps what is typed through a reload.
import { on } from "../core/dom.js";
import { say } from "../core/toast.js";
import "./goal_writer.js";

const form = document.getElementById("editor");
// The same for both agents' pages, so that switching agent keeps the text.
const STORED = `mission-control-editor:${location.pathname.split("/").slice(3).join("/")}${location.search}`;
const list = () => document.getElementById("editor-goals");
const fields = () => [...form.querySelectorAll("[name]")];
const blankGoal = () => document.getElementById("blank-goal").content.firstElementChild.cloneNode(true);
const snapshot = () => ({ goals: list().children.length, values: fields().map((field) => field.value) });
const original = snapshot();
let hadConflict = false;

function renumber() {
  const goals = [...list().children];
  const disable = (button, when) => button.setAttribute("aria-disabled", when);
  goals.forEach((goal, index) => {
    goal.querySelector("[data-position]").textContent = index + 1;
    disable(goal.querySelector('[data-move="-1"]'), index === 0);
    disable(goal.querySelector('[data-move="1"]'), index === goals.length - 1);
    disable(goal.querySelector("[data-remove]"), goals.length === 1);
  });
  disable(form.querySelector("[data-add-goal]"), goals.length >= form.dataset.maxGoals);
}

function changed() {
  renumber();
  const typed = JSON.stringify(snapshot());
  if (typed === JSON.stringify(original)) sessionStorage.removeItem(STORED);
  else sessionStorage.setItem(STORED, typed);
}

function load({ goals, values }) {
  list().replaceChildren(...Array.from({ length: goals }, blankGoal));
  fields().forEach((field, index) => (field.value = values[index] ?? ""));
  for (const box of form.querySelectorAll("[data-checks]")) box.open = Boolean(box.querySelector("textarea").value);
  changed();
}

function onEnabledClick(selector, handle) {
  on("click", selector, (button) => {
    if (button.getAttribute("aria-disabled") === "true") return;
    handle(button, button.closest("fieldset"));
    changed();
  });
}

onEnabledClick("[data-add-goal]", () => list().appendChild(blankGoal()).querySelector("input").focus());

onEnabledClick("[data-move]", (button, goal) => {
  // The neighbour moves, not this goal, so that the button keeps the focus.
  if (button.dataset.move < 0) goal.after(goal.previousElementSibling);
  else goal.before(goal.nextElementSibling);
  button.scrollIntoView({ block: "nearest" });
});

onEnabledClick("[data-remove]", (button, goal) => {
  const position = [...list().children].indexOf(goal);
  (goal.nextElementSibling ?? goal.previousElementSibling).querySelector("input").focus();
  goal.remove();
  const undo = () => (list().insertBefore(goal, list().children[position] ?? null), changed());
  say(`Removed goal ${position + 1}.`, { undo });
});

onEnabledClick("[data-start-over]", () => {
  const typed = snapshot();
  load(original);
  document.getElementById("restored").hidden = true;
  // After a conflict, what the page opened with is out of date.
  if (hadConflict) return location.reload();
  say("Started over.", { undo: () => load(typed) });
});

form.addEventListener("input", changed);
form.addEventListener("saved", () => sessionStorage.removeItem(STORED));
form.addEventListener("htmx:afterSwap", () => {
  changed();
  hadConflict ||= Boolean(document.getElementById("conflict"));
  form.querySelector('#conflict, [aria-invalid="true"]')?.focus();
});

const stored = sessionStorage.getItem(STORED);
if (stored) load(JSON.parse(stored));
document.getElementById("restored").hidden = !stored;
renumber();
