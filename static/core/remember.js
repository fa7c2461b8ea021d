// A form marked data-remember keeps what is typed in it, through live updates and reloads, until it is sent.
import { on } from "./dom.js";
import { onRefreshed } from "./page.js";

const keyOf = (form) => `mission-control-form:${form.id}`;
// A checkbox on its own grants something, so it starts afresh. One in a list is a choice, and is kept.
const fieldsOf = (form) => [...form.elements].filter((field) => field.name && (field.type !== "checkbox" || field.name.endsWith("[]")));
const stateOf = (field) => (field.type === "checkbox" ? "checked" : "value");

function keep(form) {
  // Its hidden fields say what the typing was based on, so they must not move either.
  form.setAttribute("data-keep", "");
  sessionStorage.setItem(keyOf(form), JSON.stringify(fieldsOf(form).map((field) => field[stateOf(field)])));
}

export function forget(form) {
  if (!form.hasAttribute("data-remember")) return;
  form.removeAttribute("data-keep");
  sessionStorage.removeItem(keyOf(form));
}

/** After a conflict: the typed text stays, and the next refresh renews the hidden fields. */
export function rebase(form) {
  if (!form.hasAttribute("data-remember")) return;
  form.removeAttribute("data-keep");
  const typed = fieldsOf(form).map((field) => (field.type === "hidden" ? null : field[stateOf(field)]));
  sessionStorage.setItem(keyOf(form), JSON.stringify(typed));
}

function recall() {
  for (const form of document.querySelectorAll("form[data-remember]:not([data-keep])")) {
    const values = JSON.parse(sessionStorage.getItem(keyOf(form)));
    if (!values) continue;
    fieldsOf(form).forEach((field, index) => (field[stateOf(field)] = values[index] ?? field[stateOf(field)]));
    form.closest("details")?.toggleAttribute("open", true);
    keep(form);
  }
}

on("input", "form[data-remember]", keep);
onRefreshed(recall);
recall();
