// Files for a form (missions/_attach.html), by picker or drop. Each is uploaded at once, and the form carries only its id.
import { on } from "../core/dom.js";
import { onRefreshed } from "../core/page.js";
import { call, writeHeaders } from "../core/session.js";
import { complain, say } from "../core/toast.js";

const FIELD = "[data-attach-to]";
const FORM = `form:has(${FIELD})`;
const keyOf = (field) => `mission-control-attachments:${field.id}`;
const storedFor = (field) => JSON.parse(sessionStorage.getItem(keyOf(field))) ?? [];
const fieldIn = (form) => form.querySelector(FIELD);
let uploading = 0;

function show(field, files) {
  sessionStorage.setItem(keyOf(field), JSON.stringify(files));
  const tray = field.querySelector(".attached");
  tray.replaceChildren(...files.flatMap(({ id, name }) => [
    Object.assign(document.createElement("input"), { type: "hidden", name: "attachments[]", value: id }),
    Object.assign(document.createElement("button"), { type: "button", className: "button wraps", value: id, textContent: `${name} ×`, ariaLabel: `Remove ${name}` }),
  ]));
  // Their ids are not typing, so the form's memory leaves them to this script.
  for (const input of tray.querySelectorAll("input")) input.dataset.keep = "";
  if (files.length) field.closest("details")?.toggleAttribute("open", true);
}

async function attach(field, files) {
  uploading += 1;
  for (const file of files) {
    try {
      const url = `${field.dataset.attachTo}?${new URLSearchParams({ name: file.name })}`;
      const { id, name } = await call(url, { method: "POST", headers: await writeHeaders(), body: file });
      show(field, [...storedFor(field), { id, name }]);
    } catch (refusal) {
      complain({ message: `${file.name} is not attached. ${refusal.fields?.name ?? refusal.message}` });
    }
  }
  uploading -= 1;
}

function showStored() {
  for (const field of document.querySelectorAll(`${FIELD}:not(:has(.attached *))`)) {
    if (storedFor(field).length) show(field, storedFor(field));
  }
}

on("click", "[data-attach]", (button) => button.nextElementSibling.click());
on("change", `${FIELD} [type=file]`, (picker) => {
  attach(picker.closest(FIELD), [...picker.files]);
  picker.value = "";
});
on("click", ".attached button", (button) => {
  const field = button.closest(FIELD);
  show(field, storedFor(field).filter(({ id }) => id !== button.value));
});
on("dragover", FORM, (form, event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
on("drop", FORM, (form, event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  attach(fieldIn(form), [...event.dataTransfer.files]);
});
on("sent", FORM, (form) => show(fieldIn(form), []));

document.addEventListener("submit", (event) => {
  if (!uploading || !event.target.matches(FORM)) return;
  event.preventDefault();
  event.stopPropagation();
  say("A file is still on its way. Try again in a moment.");
}, true);

onRefreshed(showStored);
showStored();
