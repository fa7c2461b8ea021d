// A form marked data-remember keeps what is typed in it, through live updates and reloads, until it is sent.
// Every other field follows the server, and so does the rest of the form. Its hidden fields say what the typing was
// based on, so they stand still for as long as anything is typed. A field marked data-keep is left to its own script.
import { on } from "./dom.js";
import { byKey, serverValuesOf, setValue, valuesOf } from "./fields.js";
import { onRefreshed, onRefreshing } from "./page.js";

// What is typed in the demo stays there.
const PLACE = new URL(location).searchParams.get("demo") === "1" ? "demo-form" : "form";
const keyOf = (form) => `mission-control-${PLACE}:${form.id}`;
const forms = () => [...document.querySelectorAll("form[data-remember]")];
const fieldsOf = (form) => [...form.elements].filter((field) => field.matches(":is(input, select, textarea)[name]:not([type=file], [data-keep])"));
const isHidden = (field) => field.type === "hidden";
// A checkbox on its own grants something, so a reload starts it afresh. One in a list is a choice, and is stored.
const isSwitch = (field) => field.type === "checkbox" && !field.name.endsWith("[]");
const isStored = (field) => !isHidden(field) && !isSwitch(field);
const basisOf = (form) => valuesOf(fieldsOf(form).filter(isHidden));

const unfolded = new WeakSet();
let switchesById = {};
let caret;

function read(form) {
  const memory = JSON.parse(sessionStorage.getItem(keyOf(form)));
  return memory?.typed ? memory : null;
}

const write = (form, memory) => sessionStorage.setItem(keyOf(form), JSON.stringify(memory));

/** The values that differ from the server's. */
function changesIn(fields) {
  const served = serverValuesOf(fields);
  return Object.fromEntries(Object.entries(valuesOf(fields)).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(served[key])));
}

function note(form) {
  const fields = fieldsOf(form).filter(isStored);
  const { typed: earlier = {}, basis = basisOf(form) } = read(form) ?? {};
  // A field that the form has lost may come back.
  const present = valuesOf(fields);
  const absent = Object.entries(earlier).filter(([key]) => !(key in present));
  const typed = { ...Object.fromEntries(absent), ...changesIn(fields) };
  unfolded.add(form);
  if (Object.keys(typed).length) write(form, { typed, basis });
  else forget(form);
}

/** For the form with this id on the next page. The texts are given by their fields' names. */
export function typeAhead(id, texts) {
  write({ id }, { typed: valuesOf(Object.entries(texts).map(([name, value]) => ({ name, value }))) });
}

export function forget(form) {
  if (form.hasAttribute("data-remember")) sessionStorage.removeItem(keyOf(form));
}

/** The typed text stays, and the next refresh renews the hidden fields. */
export function rebase(form) {
  const memory = form.hasAttribute("data-remember") && read(form);
  if (memory) write(form, { ...memory, basis: null });
}

function recall(form) {
  const memory = read(form);
  const fields = fieldsOf(form).filter((field) => !isHidden(field));
  const served = serverValuesOf(fields);
  const wanted = { ...served, ...memory?.typed, ...switchesById[form.id] };
  // A choice that is no longer on offer gives way to the server's.
  for (const [key, group] of byKey(fields)) if (!setValue(group, wanted[key])) setValue(group, served[key]);
  if (!memory) return;
  for (const [key, group] of byKey(fieldsOf(form).filter(isHidden))) if (key in (memory.basis ?? {})) setValue(group, memory.basis[key]);
  write(form, { ...memory, basis: basisOf(form) });
  if (!unfolded.has(form)) for (const [key, [field]] of byKey(fields)) if (key in memory.typed) unfold(field);
  unfolded.add(form);
}

function unfold(field) {
  for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

function noteCaret() {
  const field = document.activeElement;
  const form = forms().find((one) => one === field?.form);
  const [key] = (form && [...byKey(fieldsOf(form))].find(([, group]) => group.includes(field))) ?? [];
  caret = key && { field, key, formId: form.id, range: [field.selectionStart, field.selectionEnd, field.selectionDirection], top: field.scrollTop };
}

/** A field is built anew when what is around it changes enough. */
function restoreCaret() {
  const form = caret && document.activeElement !== caret.field && document.getElementById(caret.formId);
  const group = form && byKey(fieldsOf(form)).get(caret.key);
  if (!group) return;
  const field = group.find((one) => one.checked) ?? group[0];
  unfold(field);
  field.focus({ preventScroll: true });
  if (typeof field.selectionStart === "number") field.setSelectionRange(...caret.range);
  field.scrollTop = caret.top;
}

on("input", "form[data-remember]", note);

onRefreshing(() => {
  switchesById = Object.fromEntries(forms().map((form) => [form.id, changesIn(fieldsOf(form).filter(isSwitch))]));
  noteCaret();
});

onRefreshed(() => {
  forms().forEach(recall);
  restoreCaret();
});

for (const form of forms()) if (read(form)) recall(form);
