// Adds, removes and moves goals, and keeps what is typed through a reload. What was not typed follows the server.
import { isRepeatClick, on } from "../core/dom.js";
import { onRefreshing } from "../core/page.js";
import { say } from "../core/toast.js";
import { showLateGoals } from "./editor_dates.js";
import { isEdited, merged } from "./editor_merge.js";
import { idOf, rearrange, showOrder, unlink } from "./editor_order.js";
import "./goal_writer.js";

const form = document.getElementById("editor");
// The same for both agents' pages, so that switching agent keeps the text.
const STORED = `mission-control-editor:${location.pathname.split("/").slice(3).join("/")}${location.search}`;
const list = () => document.getElementById("editor-goals");
const blankGoal = () => document.getElementById("blank-goal").content.firstElementChild.cloneNode(true);
const valuesOf = (fields) => Object.fromEntries([...fields].map(({ name, value }) => [name, value]));
// Something may have been typed before this script arrived, and must not pass for what the server sent.
const untouched = form.cloneNode(true);
untouched.reset();
let served = planIn(untouched);
let hadConflict = false;
let isSending = false;
let isSaved = false;

function planIn(root) {
  const { version, base, ...frame } = valuesOf(root.querySelectorAll("[name]:not(#editor-goals *)"));
  const goals = [...root.querySelector("#editor-goals").children].map((goal) => ({ key: idOf(goal), fields: valuesOf(goal.querySelectorAll("[name]")) }));
  return { frame, goals, version, base };
}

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
  showOrder([...list().children]);
  showLateGoals(form);
  const mine = planIn(form);
  if (isEdited(served, mine)) sessionStorage.setItem(STORED, JSON.stringify({ before: served, mine }));
  else sessionStorage.removeItem(STORED);
}

function fill(root, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = root.querySelector(`[name="${name}"]`);
    if (!field || field.value === value) continue;
    field.value = value;
    if (value) field.closest("[data-opens-when-filled]")?.setAttribute("open", "");
  }
}

/** It has its id from the start, so a save that is sent twice adds it once. */
function newGoal() {
  const goal = blankGoal();
  goal.querySelector("[name=goal_id]").value = `g-${crypto.randomUUID().slice(-12)}`;
  return goal;
}

/** Changes only what differs, so that the focus and the caret stay. */
function load({ frame, goals, version, base }) {
  const focused = document.activeElement;
  const shown = new Map([...list().children].map((goal) => [idOf(goal), goal]));
  for (const [key, goal] of shown) if (!goals.some((one) => one.key === key)) goal.remove();
  goals.forEach(({ key, fields }, index) => {
    const goal = shown.get(key) ?? newGoal();
    if (list().children[index] !== goal) list().insertBefore(goal, list().children[index] ?? null);
    fill(goal, fields);
  });
  fill(form, { ...frame, version, base });
  if (document.activeElement !== focused) focused.focus({ preventScroll: true });
  changed();
}

function onEnabledClick(selector, handle) {
  on("click", selector, (button, event) => {
    if (button.getAttribute("aria-disabled") === "true") return;
    handle(button, button.closest("fieldset"), event);
    changed();
  });
}

onEnabledClick("[data-add-goal]", () => list().appendChild(newGoal()).querySelector("input").focus());

onEnabledClick("[data-move]", (button, goal) => {
  // The neighbour moves, not this goal, so that the button keeps the focus.
  rearrange(list(), () => (button.dataset.move < 0 ? goal.after(goal.previousElementSibling) : goal.before(goal.nextElementSibling)));
  button.scrollIntoView({ block: "nearest" });
});

onEnabledClick("[data-remove]", (button, goal, event) => {
  // The second click of a double click lands on the next goal's button.
  if (isRepeatClick(event)) return;
  const position = [...list().children].indexOf(goal);
  const relink = unlink(goal, [...list().children]);
  (goal.nextElementSibling ?? goal.previousElementSibling).querySelector("input").focus();
  goal.remove();
  const undo = () => (list().insertBefore(goal, list().children[position] ?? null), relink(), changed());
  const loss = JSON.parse(form.dataset.losses)[idOf(goal)];
  say(`Removed goal ${position + 1}. ${loss ?? ""}`.trim(), { undo });
});

onEnabledClick("[data-start-over]", () => {
  const [before, typed] = [served, planIn(form)];
  load(served);
  document.getElementById("restored").hidden = true;
  // After a conflict, what the page opened with is out of date.
  if (hadConflict) return location.reload();
  say("Started over.", { undo: () => load(merged(before, typed, served)) });
});

form.addEventListener("input", changed);
form.addEventListener("htmx:beforeSend", ({ detail }) => {
  isSending = true;
  detail.xhr.addEventListener("loadend", () => (isSending = false));
});
form.addEventListener("saved", () => {
  isSaved = true;
  sessionStorage.removeItem(STORED);
});
form.addEventListener("htmx:afterSwap", () => {
  changed();
  hadConflict ||= Boolean(document.getElementById("conflict"));
  form.querySelector('#conflict, [aria-invalid="true"]')?.focus();
});

onRefreshing((html) => {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("editor");
  // While a save is under way, the news may be of that very save.
  if (!fresh || isSaved || isSending) return;
  const [before, theirs] = [served, planIn(fresh)];
  if (JSON.stringify(before) === JSON.stringify(theirs)) return;
  served = theirs;
  load(merged(before, planIn(form), theirs));
});

const { before, mine } = JSON.parse(sessionStorage.getItem(STORED)) ?? {};
if (mine) load(merged(before, mine, served));
document.getElementById("restored").hidden = !isEdited(served, planIn(form));
changed();
