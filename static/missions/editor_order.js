// The editor's "Comes after" boxes. A goal's hidden field holds the ids that it comes after, or nothing for the goal before it.
// The server saves those fields as they are, so whatever a move or a removal does to the links is done here, in sight.

const fieldOf = (goal, name) => goal.querySelector(`[name=goal_${name}]`);
export const idOf = (goal) => fieldOf(goal, "id").value;

function afterOf(goal) {
  const { value } = fieldOf(goal, "after");
  if (value) return JSON.parse(value);
  return goal.previousElementSibling ? [idOf(goal.previousElementSibling)] : [];
}

function newChoice(id) {
  const choice = Object.assign(document.createElement("label"), { className: "toggle" });
  choice.append(Object.assign(document.createElement("input"), { type: "checkbox", value: id }), document.createElement("span"));
  return choice;
}

export function showOrder(goals) {
  for (const goal of goals) {
    const [box, after] = [goal.querySelector("[data-comes-after]"), afterOf(goal)];
    const others = goals.filter((other) => other !== goal);
    const shown = [...box.querySelectorAll("input")].map((input) => input.value);
    // They are built anew only if the goals have changed, so that a box keeps the focus.
    if (String(shown) !== String(others.map(idOf))) box.replaceChildren(...others.map(idOf).map(newChoice));
    others.forEach((other, index) => {
      const [choice, number] = [box.children[index], goals.indexOf(other) + 1];
      choice.title = choice.control.ariaLabel = `Goal ${number} ${fieldOf(other, "title").value}`.trim();
      choice.lastChild.textContent = number;
      choice.control.checked = after.includes(idOf(other));
    });
  }
}

/** Whatever came after this goal now comes after what it did. Call the result to put that back. */
export function unlink(goal, goals) {
  const followers = goals.filter((other) => other !== goal && afterOf(other).includes(idOf(goal)));
  const values = followers.map((other) => fieldOf(other, "after").value);
  for (const other of followers) {
    if (!fieldOf(other, "after").value && !fieldOf(goal, "after").value) continue;
    const after = afterOf(other).flatMap((id) => (id === idOf(goal) ? afterOf(goal) : id));
    fieldOf(other, "after").value = JSON.stringify([...new Set(after)].filter((id) => id !== idOf(other)));
  }
  return () => followers.forEach((other, index) => (fieldOf(other, "after").value = values[index]));
}

/** Whatever a goal comes after, directly or not. */
function allBefore(goal, goals) {
  const found = new Set(afterOf(goal));
  for (const id of found) {
    const other = goals.find((one) => idOf(one) === id);
    if (other) afterOf(other).forEach((earlier) => found.add(earlier));
  }
  return found;
}

/** Calls `move`. A goal that it leaves behind one that waits for it then follows the nearest free one. */
export function rearrange(list, move) {
  const followed = new Map([...list.children].map((goal) => [goal, goal.previousElementSibling]));
  move();
  const goals = [...list.children];
  goals.forEach((goal, index) => {
    const isDisplaced = !fieldOf(goal, "after").value && followed.get(goal) !== goal.previousElementSibling;
    if (!isDisplaced || !allBefore(goal, goals).has(idOf(goal))) return;
    const free = goals.slice(0, index).filter((other) => !allBefore(other, goals).has(idOf(goal)));
    fieldOf(goal, "after").value = JSON.stringify(free.slice(-1).map(idOf));
  });
}

// This listens on the way down, so that the hidden field is up to date when the editor hears of the change.
document.addEventListener("input", ({ target }) => {
  const box = target.closest("[data-comes-after]");
  if (box) fieldOf(box.closest("fieldset"), "after").value = JSON.stringify([...box.querySelectorAll(":checked")].map((input) => input.value));
}, true);
