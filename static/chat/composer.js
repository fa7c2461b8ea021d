// Sends a message. Any script can fill the box:
// dispatchEvent(new CustomEvent("hermes-chat-prefill", { detail: { text } })) replaces the draft, and never sends.
import { on } from "../core/dom.js";
import { go, onRefreshed, urlWith } from "../core/page.js";
import { OFFLINE, Refused, writeHeaders } from "../core/session.js";
import { complain, say } from "../core/toast.js";
import { attachedIds, showAttached, uploadsFinished } from "./attachments.js";
import { OPTIONS, conversation, followConversation, form, moveTo, remember, valueOf } from "./drafts.js";
import { jumpToLatest } from "./follow.js";

const box = () => document.getElementById("prompt");
let sending = false;

function message() {
  const { agent, context, contextLabel } = form().dataset;
  const fields = Object.fromEntries(["prompt", ...OPTIONS, "workspace", "persona", "graphId", "graphNode", "graphCommunity"].map((name) => [name, valueOf(name)]));
  const { yolo, edits, ...switches } = Object.fromEntries([...form().querySelectorAll("[type=checkbox]")].map((one) => [one.name, one.checked]));
  const place = conversation() ? { sessionId: conversation() } : { hiddenContext: context, contextLabel };
  return { ...fields, ...switches, ...place, permissions: yolo ? "all" : edits ? "edits" : "ask", agent, images: attachedIds(), detach: true };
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
  if (!button) return say("Wait for this reply to end, or stop it. Your text stays here.");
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
    moveTo(conversationId);
    go(urlWith({ c: conversationId, back: null, persona: null }), { replace: true });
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

function fill(text) {
  box().value = text;
  box().focus();
  remember();
}

addEventListener("hermes-chat-prefill", ({ detail }) => fill(typeof detail === "string" ? detail : detail.text));

// A button adds its text and images to the draft, and takes nothing away from it.
on("click", "[data-prefill]", ({ dataset: { prefill, images = "", fresh } }) => {
  const draft = box().value;
  showAttached([...images.split(" ").filter(Boolean), ...attachedIds()]);
  fill(draft.startsWith(prefill) ? draft : [prefill, draft].filter((text) => text.trim()).join("\n\n"));
  if (fresh === undefined) return;
  moveTo("");
  go(urlWith({ c: null, back: null }));
});
on("keydown", "#prompt", (textarea, event) => {
  // An input method confirms a word with Enter, which Safari reports only as key code 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  send();
});
on("keydown", "#options input", (input, event) => {
  // The folder field may have used this key to choose from its list.
  if (event.key !== "Enter" || event.defaultPrevented) return;
  event.preventDefault();
  input.closest("[popover]").togglePopover(false);
});
on("click", "#folder", () => setTimeout(() => form().elements.workspace.focus()));
on("submit", "#composer", (composer, event) => (event.preventDefault(), send()));
on("input", "#composer", remember);

onRefreshed(followConversation);
followConversation();
