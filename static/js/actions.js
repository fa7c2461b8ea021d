// Buttons and forms that post to a REST route: data-post, data-body, then data-said, and perhaps data-then
// (a page to go to) or data-follow (go to the answer's url).
import { isRepeatClick, on } from "./dom.js";
import { holdRefreshes } from "./page.js";
import { forget, rebase } from "./remember.js";
import { post } from "./session.js";
import { complain, say, sayOnNextPage } from "./toast.js";

const busy = new WeakSet();

/** `name[]` makes a list, a checkbox a boolean, and an empty number nothing. */
export function fieldsOf(form) {
  const fields = {};
  for (const { name, type, value, checked, dataset } of form.elements) {
    if (!name || (type === "number" && !value)) continue;
    if (name.endsWith("[]")) (fields[name.slice(0, -2)] ??= []).push(value);
    else if ("lines" in dataset) fields[name] = value.split(/\n(?!\t)/).filter((line) => line.trim()).map((line) => line.replaceAll("\n\t", "\n"));
    else fields[name] = type === "checkbox" ? checked : value;
  }
  return fields;
}

function pointAtField(form, refusal) {
  const [path, problem] = Object.entries(refusal.fields ?? {})[0] ?? [""];
  const [name, index] = path.split(".");
  const field = form.elements?.[path] ?? form.elements?.[`${name}[]`]?.[index] ?? form.elements?.[name];
  if (!field?.willValidate) return;
  field.closest("details")?.toggleAttribute("open", true);
  field.setCustomValidity(problem);
  field.reportValidity();
  field.setCustomValidity("");
}

async function act(element, fields = {}) {
  if (busy.has(element)) return;
  busy.add(element);
  const { post: url, body, then, said, method } = element.dataset;
  element.ariaBusy = true;
  const release = holdRefreshes();
  try {
    const answer = await post(url, { ...JSON.parse(body), ...fields }, method);
    forget(element);
    if (then || "follow" in element.dataset) {
      if (said) sayOnNextPage(said);
      // It stays busy, and the page stays still, until the next one has loaded.
      return location.assign(then ?? answer.url);
    }
    const dialog = element.closest("dialog.modal");
    dialog?.close();
    // The button that opened it is about to go.
    if (dialog) document.getElementById("main").focus({ preventScroll: true });
    element.reset?.();
    element.closest("details[data-folds-after]")?.removeAttribute("open");
    if (said) say(said);
  } catch (refusal) {
    if (refusal.code === "conflict") rebase(element);
    pointAtField(element, refusal);
    complain(refusal);
  }
  element.ariaBusy = null;
  busy.delete(element);
  release();
}

on("click", "button[data-post]", (button, event) => isRepeatClick(event) || act(button));
on("submit", "form[data-post]", (form, event) => {
  event.preventDefault();
  act(form, { ...fieldsOf(form), ...JSON.parse(event.submitter?.dataset.body ?? "{}") });
});
on("keydown", "form[data-post] textarea", (box, event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.form.querySelector(".primary")?.click();
});
