// A tick shows at once, and is taken back if the server refuses it.
import { isRepeatClick, on } from "../core/dom.js";
import { holdRefreshes, onRefreshed, urlWith } from "../core/page.js";
import { forget } from "../core/remember.js";
import { post } from "../core/session.js";
import { complain, say } from "../core/toast.js";

// How long a ticked card stays before the rail moves on.
const LINGER_MS = 700;
const SPARKS = 14;
const busy = new Set();
let refocus = false;

function paint(goalId, done) {
  for (const element of document.querySelectorAll("[data-goal]")) {
    if (element.dataset.goal === goalId) element.toggleAttribute("data-done", done);
  }
  const bar = document.querySelector("#progress progress");
  bar.value = document.querySelectorAll(".milestones [data-done]").length;
  document.querySelector("[data-done-count]").textContent = bar.value;
  document.querySelector("[data-done-percent]").textContent = `${Math.round((100 * bar.value) / bar.max)}%`;
}

function celebrate(button) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const { x, y, width, height } = button.getBoundingClientRect();
  for (let index = 0; index < SPARKS; index += 1) {
    const spark = (button.closest("dialog") ?? document.body).appendChild(document.createElement("span"));
    spark.className = "spark";
    spark.style.cssText = `left: ${x + width / 2}px; top: ${y + height / 2}px`;
    const angle = (2 * Math.PI * index) / SPARKS;
    const reach = 48 + 40 * Math.random();
    const end = { translate: `${reach * Math.cos(angle)}px ${reach * Math.sin(angle)}px`, rotate: "200deg", opacity: 0 };
    spark.animate([end], { duration: LINGER_MS, easing: "ease-out" }).onfinish = () => spark.remove();
  }
}

function outcomeIn(form) {
  const fields = new FormData(form);
  return { note: fields.get("note"), attachments: fields.getAll("attachments[]") };
}

/** It was saved, so the form is emptied, unless more was typed meanwhile. */
function spend(form, sent) {
  if (form.elements.note.value === sent.note) {
    forget(form);
    form.reset();
  }
  form.dispatchEvent(new Event("sent", { bubbles: true }));
}

/** `form` holds what came of the goal. */
async function tick(goalId, done, button, form) {
  const outcome = form && outcomeIn(form);
  if (busy.has(goalId)) return;
  busy.add(goalId);
  const { mission: missionId, tick: url } = document.querySelector("[data-mission]").dataset;
  const release = holdRefreshes();
  paint(goalId, done);
  try {
    const { mission } = await post(url, { missionId, goalId, done, ...outcome });
    if (form) spend(form, outcome);
    const { num } = mission.mini_goals.find((goal) => goal.id === goalId);
    if (done) {
      const allDone = mission.mini_goals.every((goal) => goal.status === "done");
      const saved = outcome?.note.trim() || outcome?.attachments.length ? " What came of it is saved." : "";
      say((allDone ? "Every goal is done." : `Goal ${num} is done.`) + saved, { undo: () => tick(goalId, false) });
      celebrate(button);
      // The rail moves on to the next goal.
      if (new URL(location).searchParams.get("focus") === goalId) history.replaceState(null, "", urlWith({ focus: null }));
    } else {
      say(`Goal ${num} is not done.`);
    }
    refocus = document.activeElement === button;
    setTimeout(release, done ? LINGER_MS : 0);
  } catch (refusal) {
    paint(goalId, !done);
    complain({ message: Object.values(refusal.fields ?? {})[0] ?? refusal.message });
    release();
  }
  busy.delete(goalId);
}

on("click", "[data-ticks]", (button, event) => {
  const goal = button.closest("[data-goal]");
  const done = !goal.hasAttribute("data-done");
  // On the operator's own goal the button sends a form, so that what they wrote there is never left behind.
  if (button.form && done && !isRepeatClick(event)) return;
  event.preventDefault();
  if (!isRepeatClick(event)) tick(goal.dataset.goal, done, button);
});

on("submit", "form[data-outcome]", (form, event) => {
  event.preventDefault();
  tick(form.closest("[data-goal]").dataset.goal, true, event.submitter, form);
});

onRefreshed(() => {
  if (refocus && !document.querySelector("dialog[open]")) document.querySelector(".mission:not(:has(.milestones li:not([data-done]))) #verdict-question")?.focus();
  // The card that held the focus has given way to the next one.
  if (refocus && document.activeElement === document.body) {
    document.querySelector(".goal.focused")?.focus({ preventScroll: true });
  }
  refocus = false;
});
