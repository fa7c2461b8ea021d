// Reads and sets the values of a form's fields under keys that do not depend on where the fields stand.

/** The fields under each key. Radio buttons share one, and other fields that share a name are told apart. */
export function byKey(fields) {
  const groups = new Map();
  const counts = new Map();
  for (const field of fields) {
    const { name, type, value } = field;
    const count = counts.set(name, (counts.get(name) ?? 0) + 1).get(name);
    const key = `${name} ${{ radio: "radio", checkbox: `=${value}` }[type] ?? count}`;
    groups.set(key, [...(groups.get(key) ?? []), field]);
  }
  return groups;
}

function valueOf(group) {
  const [field] = group;
  if (field.type === "radio") return group.find((one) => one.checked)?.value ?? null;
  return field.type === "checkbox" ? field.checked : field.value;
}

export const valuesOf = (fields) => Object.fromEntries([...byKey(fields)].map(([key, group]) => [key, valueOf(group)]));

/** The values as the server sent them. Resetting copies lets the browser apply its own rule for each kind of field. */
export function serverValuesOf(fields) {
  const form = document.createElement("form");
  form.append(...fields.map((field) => field.cloneNode(true)));
  form.reset();
  return valuesOf([...form.children]);
}

/** Says whether the field took the value. One that has it already is not touched, so its caret stays. */
export function setValue(group, value) {
  const [field] = group;
  const hasIt = () => JSON.stringify(valueOf(group)) === JSON.stringify(value);
  if (hasIt()) return true;
  if (field.type === "radio") for (const one of group) one.checked = one.value === value;
  else field[field.type === "checkbox" ? "checked" : "value"] = value;
  return hasIt();
}
