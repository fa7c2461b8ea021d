// The folder field's Browse button (core/_folder_picker.html). One click on a folder both opens it and puts it in
// the field, so the form can be sent with no further click. Cancel puts back what the field held.
import { isRepeatClick, on } from "./dom.js";
import { choose, fieldOf, fill, inputOf } from "./folder.js";
import { call, post } from "./session.js";
import { onSlowClick } from "./slow.js";
import { complain } from "./toast.js";

// Each open picker's state: what the field held before, the trail that is shown, the chosen path and the latest request.
const states = new WeakMap();
const pickerOf = (element) => fieldOf(element).querySelector(".picker");
const browseButtonOf = (element) => fieldOf(element).querySelector("[data-browse]");
const copyOf = (element, template) => fieldOf(element).querySelector(template).content.firstElementChild.cloneNode(true);
const rowsOf = (picker) => [...picker.querySelectorAll(".picker-folders button")];
const shownPath = (picker) => states.get(picker).trail.at(-1).path;
const list = (element, path) => call(`${browseButtonOf(element).dataset.browse}?${new URLSearchParams({ path })}`);

function itemFor({ name, path }) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
  button.dataset.folder = path;
  const item = document.createElement("li");
  item.append(button);
  return item;
}

function remarkOn({ readable, folders, hasMore, files, fileCount }) {
  if (!readable) return "You are not allowed to look in this folder.";
  if (hasMore) return "There are more folders. Type the start of a name in the field to find one.";
  if (!fileCount) return folders.length ? "" : "This folder is empty.";
  const rest = fileCount > files.length ? ` and ${fileCount - files.length} more` : "";
  return `Files here: ${files.join(", ")}${rest}`;
}

function showProblem(picker, problem) {
  Object.assign(picker.querySelector(".error"), { textContent: problem, hidden: !problem });
}

/** Only one row is a stop for Tab, or a long list would stand between the keyboard and the buttons. */
function focusRow(picker, row) {
  for (const one of rowsOf(picker)) one.tabIndex = one === row ? 0 : -1;
  row.focus();
}

function show(picker, listing) {
  const cameFrom = states.get(picker).trail.map(({ path }) => path);
  states.get(picker).trail = listing.trail;
  for (const part of ["places", "trail", "folders"]) picker.querySelector(`.picker-${part}`).replaceChildren(...listing[part].map(itemFor));
  picker.querySelector(".picker-trail > :last-child button").ariaCurrent = "location";
  picker.querySelector(".picker-remark").textContent = remarkOn(listing);
  picker.querySelector("[data-picker-use]").textContent = `Use “${listing.trail.at(-1).name}”`;
  picker.querySelector("[data-picker-naming]").hidden = true;
  picker.querySelector(".picker-contents").scrollTop = 0;
  showProblem(picker, "");
  const rows = rowsOf(picker);
  for (const row of rows) row.prepend(copyOf(picker, "[data-picker-icon]"));
  if (rows.length) focusRow(picker, rows.find((row) => cameFrom.includes(row.dataset.folder)) ?? rows[0]);
  else picker.querySelector("[data-picker-use]").focus();
}

async function enter(picker, path) {
  const state = states.get(picker);
  const asking = (state.asking = Symbol());
  // The field is filled first, since the form may be sent before the listing has come.
  choose(inputOf(picker), path);
  state.chosen = path;
  const listing = await list(picker, path).catch((refusal) => showProblem(picker, refusal.message));
  if (listing && state.asking === asking && picker.isConnected) show(picker, listing);
}

async function open(button) {
  const before = inputOf(button).value;
  const listing = await list(button, before);
  if (pickerOf(button)) return;
  const picker = copyOf(button, "[data-picker-template]");
  states.set(picker, { before, trail: [], chosen: listing.trail.at(-1).path });
  fieldOf(button).querySelector("[data-picker-holder]").append(picker);
  button.ariaExpanded = true;
  show(picker, listing);
  picker.scrollIntoView({ block: "nearest" });
}

function close(picker) {
  const button = browseButtonOf(picker);
  if (picker.contains(document.activeElement)) button.focus();
  button.ariaExpanded = false;
  picker.remove();
}

function cancel(picker) {
  const { before } = states.get(picker);
  if (inputOf(picker).value !== before) fill(inputOf(picker), before);
  close(picker);
}

/** The row that a key leads to. A letter leads to the next name that starts with it. */
function rowAfter(key, row, rows) {
  const index = rows.indexOf(row);
  if (key.length > 1) return { ArrowDown: rows[index + 1] ?? row, ArrowUp: rows[index - 1] ?? row, Home: rows[0], End: rows.at(-1) }[key];
  const following = [...rows.slice(index + 1), ...rows];
  return key.trim() && following.find((one) => one.textContent.toLowerCase().startsWith(key.toLowerCase()));
}

// People open a folder with a double click, whose second half would land on whatever has taken the folder's place.
on("click", "[data-browse]", (button, event) => {
  if (isRepeatClick(event)) return;
  if (pickerOf(button)) close(pickerOf(button));
  else open(button).catch(complain);
});
on("click", ".picker [data-folder]", (button, event) => isRepeatClick(event) || enter(pickerOf(button), button.dataset.folder));

on("click", "[data-picker-cancel]", (button) => cancel(pickerOf(button)));
on("click", "[data-picker-use]", (button) => {
  const picker = pickerOf(button);
  choose(inputOf(picker), states.get(picker).chosen);
  close(picker);
});

on("click", "[data-picker-new]", (button) => {
  const naming = pickerOf(button).querySelector("[data-picker-naming]");
  naming.hidden = false;
  naming.querySelector("input").select();
  naming.querySelector("input").focus();
});

onSlowClick("[data-picker-create]", async (button) => {
  const picker = pickerOf(button);
  const name = picker.querySelector("input").value.trim();
  if (!name || name.includes("/") || name.startsWith(".")) return showProblem(picker, "Give a name that has no slash, and does not start with a dot.");
  const path = `${shownPath(picker)}${name}/`;
  await post(fieldOf(picker).dataset.folders, { path }).then(
    () => picker.isConnected && enter(picker, path),
    (refusal) => showProblem(picker, refusal.fields?.path ?? refusal.message),
  );
});

on("keydown", ".picker", (picker, event) => {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const { key, target } = event;
  const rows = rowsOf(picker);
  const row = rows.includes(target) && rowAfter(key, target, rows);
  const above = states.get(picker).trail.at(-2);
  if (key === "Escape") cancel(picker);
  else if (row) focusRow(picker, row);
  else if (key === "Enter" && target.matches("input")) picker.querySelector("[data-picker-create]").click();
  else if (key === "Backspace" && !target.matches("input") && above) enter(picker, above.path);
  else return;
  event.preventDefault();
  // On the board, a digit would also open a goal.
  event.stopImmediatePropagation();
});

// Typing a path takes over from the picker, and so does a click elsewhere. The choice stays.
for (const type of ["click", "input"]) {
  document.addEventListener(type, (event) => {
    for (const picker of document.querySelectorAll(".picker")) {
      const isElsewhere = type === "click" && !event.composedPath().includes(fieldOf(picker));
      if (isElsewhere || document.activeElement === inputOf(picker)) close(picker);
    }
  });
}
