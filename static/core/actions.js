// Buttons and forms that post to a REST route: data-post, data-body, then data-said, and perhaps data-then
// (a page to go to) or data-follow (go to the answer's url). A form's button can add a data-body, or post data-to another route,
// whose own names for some of the fields are then in data-renames.
import { isRepeatClick, on } from "./dom.js";
import { holdRefreshes } from "./page.js";
import { forget, rebase } from "./remember.js";
import { post } from "./session.js";
import { complain, say, sayOnNextPage } from "./toast.js";

const busy = new WeakMap();

/** One item to a line. An item's further lines start with a tab. */
const linesOf = (text) => text.split(/\n(?!\t)/).filter((line) => line.trim()).map((line) => line.replaceAll("\n\t", "\n"));

function valueIn({ type, value, checked, dataset }) {
  if ("lines" in dataset) return linesOf(value);
  return type === "number" && value === "" ? undefined : { checkbox: checked, number: Number(value) }[type] ?? value;
}

/**
 * `name[]` makes a list (of checkboxes, the ticked ones), `outer.inner` an object, and `outer.0.inner` a list of objects.
 * A fieldset whose data-includes box is not ticked is left out.
 */
function fieldsOf(form) {
  const fields = {};
  for (const field of form.elements) {
    const { name, type, value, checked } = field;
    const [outer, inner, innermost] = name.split(".");
    if (!name || field.closest("fieldset:has([data-includes]:not(:checked))")) continue;
    if (name.endsWith("[]")) (fields[name.slice(0, -2)] ??= []).push(...(type === "checkbox" && !checked ? [] : [value]));
    else if (innermost) ((fields[outer] ??= [])[inner] ??= {})[innermost] = valueIn(field);
    else if (inner) (fields[outer] ??= {})[inner] = value;
    else fields[name] = valueIn(field);
  }
  // `flat` drops the gaps that left-out fieldsets leave in a list.
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, Array.isArray(value) ? value.flat() : value]));
}

/** A button beside a form can take that form's attached files along. */
function filesFor({ dataset: { filesOf } }) {
  return filesOf ? { attachments: fieldsOf(document.getElementById(filesOf)).attachments } : {};
}

/** Gives the problem, if it is with one of this form's fields. */
function pointAtField(form, refusal) {
  const [path, problem] = Object.entries(refusal.fields ?? {})[0] ?? [""];
  const [name, index] = path.split(".");
  const field = form.elements?.[path] ?? form.elements?.[`${name}[]`]?.[index] ?? form.elements?.[name];
  if (!field?.willValidate) return;
  field.closest("details")?.toggleAttribute("open", true);
  field.setCustomValidity(problem);
  field.reportValidity();
  field.setCustomValidity("");
  return problem;
}

/** A page that both agents share names its agent in the query. */
function onThisAgentsPage(address) {
  const [url, agent] = [new URL(address, location), new URL(location).searchParams.get("agent")];
  if (agent) url.searchParams.set("agent", agent);
  return url;
}

async function act(element, fields = {}, url = element.dataset.post) {
  const typed = () => (element.elements ? JSON.stringify(fieldsOf(element)) : "");
  if (busy.has(element)) return typed() !== busy.get(element) && say("The last one is still being sent. Your text stays here.");
  busy.set(element, typed());
  const { body, then, said, method } = element.dataset;
  element.ariaBusy = true;
  const release = holdRefreshes();
  try {
    const answer = await post(url, { ...JSON.parse(body), ...fields }, method);
    // What was typed meanwhile is not what was sent.
    const isSpent = typed() === busy.get(element);
    if (isSpent) forget(element);
    else rebase(element);
    element.dispatchEvent(new Event("sent", { bubbles: true }));
    if (then || "follow" in element.dataset) {
      if (said) sayOnNextPage(said);
      // It stays busy, and the page stays still, until the next one has loaded.
      return location.assign(then ?? onThisAgentsPage(answer.url));
    }
    const dialog = element.closest("dialog.modal");
    dialog?.close();
    // Closing gives the focus back to the button that opened it, which in most cases is about to go.
    if (dialog && !("openerStays" in dialog.dataset)) document.getElementById("main").focus({ preventScroll: true });
    if (isSpent && !("staysTyped" in element.dataset)) element.reset?.();
    element.closest("details[data-folds-after]")?.removeAttribute("open");
    if (said) say(said);
  } catch (refusal) {
    if (refusal.code === "conflict") rebase(element);
    complain({ message: pointAtField(element, refusal) ?? Object.values(refusal.fields ?? {})[0] ?? refusal.message });
  }
  element.ariaBusy = null;
  busy.delete(element);
  release();
}

on("click", "button[data-post]", (button, event) => isRepeatClick(event) || act(button, filesFor(button)));
on("submit", "form[data-post]", (form, event) => {
  event.preventDefault();
  const { body = "{}", renames = "{}", to } = event.submitter?.dataset ?? {};
  const fields = Object.entries(fieldsOf(form)).map(([name, value]) => [JSON.parse(renames)[name] ?? name, value]);
  act(form, { ...Object.fromEntries(fields), ...JSON.parse(body) }, to);
});
on("keydown", "form[data-post] textarea", (box, event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.form.querySelector(".primary")?.click();
});
