// Updates the page in place, so that focus, selection, scroll and typed text all stay.
// Elements are paired by id, else by order, and a field only with one of its name. Anything marked data-keep is left alone,
// and so is the content of an element marked data-load, which comes from another address. A fold opens when it gains data-unfolded.

export function morph(current, next) {
  if (current.nodeType !== Node.ELEMENT_NODE) {
    // Appending keeps a selection within the text, which setting it would not.
    if (!next.data.startsWith(current.data)) current.data = next.data;
    else if (next.length > current.length) current.appendData(next.data.slice(current.length));
  } else if (!current.hasAttribute("data-keep") && !current.isEqualNode(next)) {
    morphAttributes(current, next);
    if (!next.hasAttribute("data-load")) morphChildren(current, next);
  }
}

function morphAttributes(current, next) {
  if (next.hasAttribute("data-unfolded") && !current.hasAttribute("data-unfolded")) current.open = true;
  for (const name of new Set([...current.getAttributeNames(), ...next.getAttributeNames()])) {
    // Whether a dialog or a fold is open, and how big a box was dragged, is the operator's doing.
    // Only the script that is waiting for an answer knows whether its button is still busy.
    if (["open", "style", "aria-busy"].includes(name)) continue;
    const value = next.getAttribute(name);
    if (value === null) current.removeAttribute(name);
    else if (value !== current.getAttribute(name)) current.setAttribute(name, value);
  }
}

export function morphChildren(parent, next) {
  const wantedIds = new Set([...next.children].map((child) => child.id));
  for (const child of [...parent.children]) if (child.id && !wantedIds.has(child.id)) child.remove();
  let cursor = parent.firstChild;
  for (const wanted of [...next.childNodes]) {
    const match = findMatch(cursor, wanted);
    if (!match) {
      parent.insertBefore(wanted, cursor);
      continue;
    }
    while (cursor !== match && !cursor.id) cursor = removeAndStep(cursor);
    if (cursor === match) cursor = cursor.nextSibling;
    // Inserting a node again takes away its focus and scroll position. Moving it does not, but only newer browsers can.
    else if (parent.moveBefore) parent.moveBefore(match, cursor);
    else parent.insertBefore(match, cursor);
    morph(match, wanted);
  }
  while (cursor) cursor = removeAndStep(cursor);
}

function findMatch(cursor, wanted) {
  for (let node = cursor; node; node = node.nextSibling) {
    if (node.nodeName === wanted.nodeName && node.id === wanted.id && fieldIn(node) === fieldIn(wanted)) return node;
    if (!wanted.id && (node.id || wanted.nodeType !== Node.ELEMENT_NODE)) return null;
  }
  return null;
}

/** Which field this is, or is the label around. What was typed or ticked in one must never pass to another. */
function fieldIn(node) {
  const field = node.nodeName === "LABEL" ? node.querySelector("input, select, textarea") : node;
  if (!["INPUT", "SELECT", "TEXTAREA"].includes(field?.nodeName)) return "";
  return [field.type, field.name, ["checkbox", "radio"].includes(field.type) && field.value].join();
}

function removeAndStep(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}
