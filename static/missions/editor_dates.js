// The editor's dates: one that is half typed is not sent, and a deadline says which goals are due after it.
import { complain } from "../core/toast.js";

export function showLateGoals(form) {
  const advice = form.querySelector("#late-goals");
  if (!advice) return;
  const deadline = form.elements.deadline.value;
  const late = [...form.querySelectorAll("#editor-goals > *")].flatMap((goal, index) => {
    const isLate = [...goal.querySelectorAll("[type=date]")].some(({ value }) => deadline && value > deadline);
    return isLate ? index + 1 : [];
  });
  const numbers = new Intl.ListFormat("en-GB").format(late.map(String));
  advice.hidden = !late.length;
  advice.lastElementChild.textContent = `${late.length > 1 ? `Goals ${numbers} have dates` : `Goal ${numbers} has a date`} after this deadline.`;
}

// A browser sends a date that lacks a part as no date at all. This listens on the way down, to come before htmx.
document.addEventListener("submit", (event) => {
  const partial = [...event.target.querySelectorAll("[type=date]")].find((field) => field.validity.badInput);
  if (!partial) return;
  event.preventDefault();
  event.stopPropagation();
  partial.focus();
  complain({ message: "A date is not complete. Fill in its day, month and year, or clear all three." });
}, true);
