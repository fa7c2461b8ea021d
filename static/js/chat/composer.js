// Sends a message, and keeps what is typed through a reload. Any script can fill the box:
// dispatchEvent(new CustomEvent("hermes-chat-prefill", { detail: { text } })) replaces the draft, and never sends.
import { on } from "../dom.js";
import { go, onRefreshed, urlWith } from "../page.js";
import { OFFLINE, Refused, writeHeaders } from "../session.js";
import { complain, say } from "../toast.js";
import { attachedIds, showAttached, uploadsFinished } from "./attachments.js";
import { jumpToLatest } from "./follow.js";

// Yolo is not among these: after a reload it is off again.
const KEPT = ["prompt", "model", "provider", "toolsets"];
const STORED = `mission-control-composer:${location.pathname}`;
const form = () => document.getElementById("composer");
const box = () => document.getElementById("prompt");
const valueOf = (name) => form().elements[name]?.value.trim() || undefined;
const conversation = () => document.getElementById("chat")?.dataset.conversation;
let sending = false;
let yoloFor = conversation();

function remember() {
  const values = Object.fromEntries(KEPT.map((name) => [name, form().elements[name]?.value]));
  sessionStorage.setItem(STORED, JSON.stringify({ values, images: attachedIds(), agent: form().dataset.agent }));
  document.getElementById("chosen").textContent = KEPT.slice(1).map(valueOf).filter(Boolean).join(", ");
}

function recall() {
  const { values = {}, images = [], agent } = JSON.parse(sessionStorage.getItem(STORED)) ?? {};
  // One agent's options mean nothing to the other.
  for (const name of agent === form().dataset.agent ? Object.keys(values) : ["prompt"]) form().elements[name].value = values[name] ?? "";
  showAttached(images);
  remember();
}

function message() {
  const { agent, context, contextLabel } = form().dataset;
  const fields = Object.fromEntries([...KEPT, "workspace", "graphId", "graphNode", "graphCommunity"].map((name) => [name, valueOf(name)]));
  const switches = Object.fromEntries([...form().querySelectorAll("[type=checkbox]")].map((one) => [one.name, one.checked]));
  const place = conversation() ? { sessionId: conversation() } : { hiddenContext: context, contextLabel };
  return { ...fields, ...switches, ...place, agent, images: attachedIds(), detach: true };
}

/** Starts the turn and hangs up. The page watches it over a socket, as any other tab would. */
async function startTurn(body) {
  const headers = await writeHeaders();
  const response = await fetch("/__hermes_chat", { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Refused({ error: OFFLINE });
  });
  if (!response.ok) throw new Refused(await response.json());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let read; !text.includes("\n\n") && !(read = await reader.read()).done;) text += read.value;
  reader.cancel();
  return JSON.parse(/^data: (.*)$/m.exec(text)[1]);
}

async function send() {
  const button = document.getElementById("send");
  if (sending || !(valueOf("prompt") || attachedIds().length)) return;
  if (!button) return say("Wait for this turn to end, or stop it. Your text stays here.");
  if (button.disabled) return say(`${button.title}.`, { problem: true });
  if (!valueOf("prompt")) return say("Add a few words to go with the image.");
  sending = true;
  try {
    await uploadsFinished();
    const typed = box().value;
    const { conversationId } = await startTurn(message());
    // Whatever was typed in the meantime stays.
    box().value = box().value.startsWith(typed) ? box().value.slice(typed.length) : box().value;
    showAttached([]);
    remember();
    yoloFor = document.getElementById("chat").dataset.conversation = conversationId;
    go(urlWith({ c: conversationId, back: null }), { replace: true });
    jumpToLatest();
    box().focus();
  } catch (refusal) {
    complain(refusal);
    const field = form().elements[Object.keys(refusal.fields ?? {})[0]];
    field?.closest("[popover]")?.togglePopover(true);
    field?.focus();
  }
  sending = false;
}

addEventListener("hermes-chat-prefill", ({ detail }) => {
  box().value = typeof detail === "string" ? detail : detail.text;
  box().focus();
  remember();
});

on("click", "[data-prefill]", (button) => {
  if ("fresh" in button.dataset) go(urlWith({ c: null, back: null }));
  dispatchEvent(new CustomEvent("hermes-chat-prefill", { detail: { text: button.dataset.prefill } }));
});
on("keydown", "#prompt", (textarea, event) => {
  // An input method confirms a word with Enter, which Safari reports only as key code 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  send();
});
on("keydown", "#options input", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  input.closest("[popover]").togglePopover(false);
});
on("submit", "#composer", (composer, event) => (event.preventDefault(), send()));
on("input", "#composer", remember);

onRefreshed(() => {
  if (form() && yoloFor !== conversation()) form().elements.yolo.checked = false;
  yoloFor = conversation();
});
if (form()) recall();
