// The drawer is open exactly when the URL names a goal.
import { on } from "../core/dom.js";
import { go, onRefreshed, urlWith } from "../core/page.js";

const drawer = () => document.getElementById("drawer");
const goals = () => [...document.querySelectorAll(".milestones [data-goal]")].map((item) => item.dataset);
const wantedGoal = () => new URL(location).searchParams.get("goal");
let shownGoal;

function sync() {
  const goal = document.getElementById("drawer-frame")?.dataset.goal;
  if (!goal) return drawer()?.close();
  if (!drawer().open && wantedGoal()) drawer().showModal();
  if (goal !== shownGoal) document.getElementById("drawer-body").scrollTop = 0;
  shownGoal = goal;
}

function open(goal) {
  if (goal) go(urlWith({ goal: goal.goal }), { replace: Boolean(wantedGoal()) });
}

function step(by) {
  open(goals()[goals().findIndex(({ goal }) => goal === wantedGoal()) + by]);
}

function leave() {
  if (wantedGoal()) go(urlWith({ goal: null }), { replace: true });
}

// A dialog returns the focus by itself, unless a key or a link opened it from nowhere.
function returnFocus() {
  if (document.activeElement !== document.body && !drawer().contains(document.activeElement)) return;
  const links = [...document.querySelectorAll("[data-opens-drawer]")];
  const own = links.find((link) => link.closest("[data-goal]").dataset.goal === shownGoal);
  (own ?? links[0])?.focus({ preventScroll: true });
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input, textarea, select");
  if (isTyping || event.metaKey || event.ctrlKey || event.altKey || document.querySelector(".modal[open]")) return;
  if (/^\d$/.test(event.key)) open(goals().find(({ num }) => num === (event.key === "0" ? "10" : event.key)));
  else if (wantedGoal() && event.key === "ArrowLeft") step(-1);
  else if (wantedGoal() && event.key === "ArrowRight") step(1);
  else if (event.key === "Escape") leave();
});

// close does not bubble, and it comes late: by then a digit may have asked for another goal.
document.addEventListener("close", ({ target }) => {
  if (target !== drawer() || target.open) return;
  if (wantedGoal() === shownGoal) leave();
  returnFocus();
}, true);

on("click", "[data-step]", (button) => step(Number(button.dataset.step)));
on("mousedown", "#drawer", (dialog, event) => event.target === dialog && dialog.close());
onRefreshed(sync);
sync();
