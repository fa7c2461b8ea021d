// Images by paste, drop or picker. Each is uploaded at once, and the message carries only its id.
import { on } from "../core/dom.js";
import { call, writeHeaders } from "../core/session.js";
import { complain } from "../core/toast.js";

const tray = () => document.getElementById("attached");
const uploads = new Set();
const changed = () => tray().dispatchEvent(new Event("input", { bubbles: true }));

export const attachedIds = () => [...tray().children].map((button) => button.dataset.image);
export const uploadsFinished = () => Promise.all(uploads);

export function showAttached(ids) {
  tray().replaceChildren(...[...new Set(ids)].map((id, index) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button" });
    button.dataset.image = id;
    button.ariaLabel = `Remove image ${index + 1}`;
    button.append(Object.assign(new Image(), { src: `/__hermes_image/${id}`, alt: "" }), "×");
    return button;
  }));
}

async function upload(file) {
  const url = document.getElementById("composer").dataset.upload;
  const { id } = await call(url, { method: "POST", headers: await writeHeaders(), body: file });
  showAttached([...attachedIds(), id]);
  changed();
}

function attach(files, event) {
  if (files.length) event.preventDefault();
  for (const file of files) {
    const done = upload(file).catch(complain).finally(() => uploads.delete(done));
    uploads.add(done);
  }
}

on("click", "[data-pick-image]", () => document.getElementById("picker").click());
on("change", "#picker", (picker, event) => (attach([...picker.files], event), (picker.value = "")));
// Text that is copied from a document often comes with a picture of itself.
on("paste", "#prompt", (box, event) => event.clipboardData.getData("text") || attach([...event.clipboardData.files], event));
on("dragover", "#chat", (chat, event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
on("drop", "#chat", (chat, event) => attach([...event.dataTransfer.files], event));
on("click", "[data-image]", (button) => {
  showAttached(attachedIds().filter((id) => id !== button.dataset.image));
  changed();
  document.getElementById("prompt").focus();
});
