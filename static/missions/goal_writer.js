// Has the agent write one goal's prompt or briefing, from the plan as it stands in the editor.
import { post } from "../core/session.js";
import { onSlowClick } from "../core/slow.js";
import { say } from "../core/toast.js";

const GOAL_FIELDS = ["title", "actor", "done_when", "full_prompt"];
const fieldOf = (goal, name) => goal.querySelector(`[name="goal_${name}"]`);

function fill(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

onSlowClick("[data-write]", async (button) => {
  const { form } = button;
  const goals = [...form.querySelectorAll("fieldset")];
  const goal = button.closest("fieldset");
  const plan = {
    title: form.elements.title.value,
    binary_outcome: form.elements.binary_outcome.value,
    mini_goals: goals.map((one) => Object.fromEntries(GOAL_FIELDS.map((name) => [name, fieldOf(one, name).value]))),
  };
  if (!fieldOf(goal, "title").value.trim()) return (fieldOf(goal, "title").focus(), say("Give this goal a title first.", { problem: true }));
  const { text } = await post(button.dataset.write, { agent: button.dataset.agent, plan, index: goals.indexOf(goal) });
  const box = fieldOf(goal, "full_prompt");
  const before = box.value;
  fill(box, text);
  say("Written. Read it before you save.", { undo: () => fill(box, before) });
});
