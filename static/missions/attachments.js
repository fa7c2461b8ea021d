// Files for a wish, by picker or drop. Each is uploaded at once, and the form carries only its id.
import { on } from "../core/dom.js";
import { call, writeHeaders } from "../core/session.js";
import { complain, say } from "../core/toast.js";

const STORED = "mission-control-attachments";
const tray = () => document.getElementById("attachments");
const stored = () => JSON.parse(sessionStorage.getItem(STORED)) ?? [];
let uploading = 0;

function show(files) {
  sessionStorage.setItem(STORED, JSON.stringify(files));
  tray().replaceChildren(...files.flatMap(({ id, name }) => [
    Object.assign(document.createElement("input"), { type: "hidden", name: "attachments[]", value: id }),
    Object.assign(document.createElement("button"), { type: "button", className: "button wraps", value: id, textContent: `${name} ×`, ariaLabel: `Remove ${name}` }),
  ]));
  // Their ids are not typing, so the form's memory leaves them to this script.
  for (const field of tray().querySelectorAll("input")) field.dataset.keep = "";
  if (files.length) tray().closest("details").open = true;
}

async function attach(files) {
  uploading += 1;
  for (const file of files) {
    try {
      const url = `${tray().dataset.upload}?${new URLSearchParams({ name: file.name })}`;
      const { id, name } = await call(url, { method: "POST", headers: await writeHeaders(), body: file });
      show([...stored(), { id, name }]);
    } catch (refusal) {
      complain({ message: `${file.name} is not attached. ${refusal.fields?.name ?? refusal.message}` });
    }
  }
  uploading -= 1;
}

on("click", "[data-attach]", () => document.getElementById("attach").click());
on("change", "#attach", (picker) => (attach([...picker.files]), (picker.value = "")));
on("click", "#attachments button", (button) => show(stored().filter(({ id }) => id !== button.value)));
on("dragover", "#wish:has(#attachments)", (form, event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
on("drop", "#wish:has(#attachments)", (form, event) => event.dataTransfer.files.length && (event.preventDefault(), attach([...event.dataTransfer.files])));
on("sent", "#wish", () => sessionStorage.removeItem(STORED));

document.addEventListener("submit", (event) => {
  if (!uploading || event.target.id !== "wish") return;
  event.preventDefault();
  event.stopPropagation();
  say("A file is still on its way. Try again in a moment.");
}, true);

if (tray()) show(stored());
