// What is typed, attached and chosen in the composer belongs to one conversation, and outlasts a reload.
import { setValue } from "../core/fields.js";
import { urlWith } from "../core/page.js";
import { attachedIds, showAttached } from "./attachments.js";

export const OPTIONS = ["model", "provider", "toolsets"];
// Permissions are not among these: after a reload, and in another conversation, the agent asks again.
const KEPT = ["prompt", "workspace", "persona", ...OPTIONS];

const served = (field) => field.defaultValue ?? field.querySelector("[selected]")?.value ?? "";

export const form = () => document.getElementById("composer");
export const conversation = () => document.getElementById("chat")?.dataset.conversation;
export const valueOf = (name) => form().elements[name]?.value.trim() || undefined;

/** A fresh conversation has no id yet, so it is known by its page and by what it is about. */
function currentKey() {
  const { agent, contextLabel } = form().dataset;
  return `mission-control-composer:${agent}:${conversation() || `${location.pathname}:${contextLabel}`}`;
}

let shownKey;
let shownLabel;

function resetPermissions() {
  for (const name of ["yolo", "edits"]) form().elements[name].checked = false;
}

function describe() {
  document.getElementById("chosen").textContent = [...OPTIONS.map(valueOf), form().elements.edits.checked && "works freely"].filter(Boolean).join(", ");
  const folder = document.getElementById("folder-name");
  if (folder) folder.textContent = valueOf("workspace") ?? "your home folder";
}

export function remember() {
  const changed = KEPT.map((name) => form().elements[name]).filter((field) => field && field.value !== served(field));
  const values = Object.fromEntries(changed.map((field) => [field.name, field.value]));
  sessionStorage.setItem(shownKey, JSON.stringify({ values, images: attachedIds() }));
  describe();
}

/** A field that was not typed in follows the server. */
function showTyped() {
  const { values = {} } = JSON.parse(sessionStorage.getItem(shownKey)) ?? {};
  for (const field of KEPT.map((name) => form().elements[name]).filter(Boolean)) setValue([field], values[field.name] ?? served(field));
  describe();
}

/** A persona that a link names replaces the draft's. It leaves the address, or a reload would undo a later choice. */
function takeLinkedPersona() {
  const linked = new URL(location).searchParams.get("persona");
  const option = [...(form().elements.persona?.options ?? [])].find(({ value }) => value === linked);
  if (!option) return;
  option.selected = true;
  remember();
  history.replaceState(null, "", urlWith({ persona: null }));
}

/** Shows the draft of the conversation that the page now shows. */
export function followConversation() {
  if (!form()) return;
  if (shownKey === currentKey()) return showTyped();
  // Choosing another graph starts a fresh conversation, and the question being typed is meant for that one.
  const hasNewSubject = shownKey && !conversation() && shownLabel !== form().dataset.contextLabel;
  shownLabel = form().dataset.contextLabel;
  const { values = {}, images = [] } = JSON.parse(sessionStorage.getItem(currentKey())) ?? {};
  if (hasNewSubject && valueOf("prompt") && !values.prompt) return moveTo("");
  shownKey = currentKey();
  resetPermissions();
  showAttached(images);
  showTyped();
  takeLinkedPersona();
}

/** The conversation goes on under this id, and takes what is in the composer along. An empty id makes it a fresh one. */
export function moveTo(conversationId) {
  sessionStorage.removeItem(shownKey);
  document.getElementById("chat").dataset.conversation = conversationId;
  if (!conversationId) resetPermissions();
  shownKey = currentKey();
  remember();
}
