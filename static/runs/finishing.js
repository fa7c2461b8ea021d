// The operator's own changes to a result: editing a file, uploading one, and leaving one out.
import { on } from "../core/dom.js";
import { refresh } from "../core/page.js";
import { call, post, writeHeaders } from "../core/session.js";
import { complain, say } from "../core/toast.js";

const fileOf = (control) => control.closest(".file-row").querySelector("[data-path]");

on("click", "[data-edit]", async (button) => {
  const file = await call(button.dataset.edit).catch(complain);
  if (!file?.ok) return;
  const dialog = document.getElementById("edit");
  const { path, version, text } = dialog.querySelector("form").elements;
  // If the dialog was closed by mistake, what was typed is still there.
  const isAsLeft = text.value && path.value === fileOf(button).dataset.path && version.value === file.version;
  path.value = dialog.querySelector("[data-shows=path]").textContent = fileOf(button).dataset.path;
  version.value = file.version;
  if (!isAsLeft) text.value = file.text;
  const firstChange = Number(fileOf(button).querySelector(".diff-row.added .new")?.textContent ?? 1);
  const place = text.value.split("\n", firstChange - 1).reduce((length, line) => length + line.length + 1, 0);
  text.setSelectionRange(place, place);
  dialog.showModal();
  text.focus();
});

on("click", "[data-upload]", (button) => button.nextElementSibling.click());
on("change", "[data-upload] + input", async (input) => {
  const button = input.previousElementSibling;
  const [file] = input.files;
  const ending = (name) => name.slice(name.lastIndexOf(".")).toLowerCase();
  try {
    if (!file) return;
    if (input.accept && ending(file.name) !== input.accept) throw new Error(`Choose a ${input.accept} file, as that one is.`);
    button.ariaBusy = true;
    const headers = { ...(await writeHeaders()), "Content-Type": "application/octet-stream" };
    await call(button.dataset.upload, { method: "POST", headers, body: file });
    say("Your version has taken its place.");
  } catch (refusal) {
    complain(refusal);
  } finally {
    button.ariaBusy = null;
    input.value = "";
    refresh();
  }
});

on("change", "[data-tick]", async (box) => {
  const accept = document.getElementById("accept");
  // An Accept that overtook this would take the file along.
  accept?.toggleAttribute("disabled", true);
  await post(box.dataset.tick, { path: fileOf(box).dataset.path, ticked: box.checked }).catch((refusal) => {
    box.checked = !box.checked;
    complain(refusal);
  });
  refresh();
});
