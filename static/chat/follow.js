// Watches running turns over a socket, and keeps the log at its end unless the operator is reading above.
import { on } from "../core/dom.js";
import { morphChildren } from "../core/morph.js";
import { onRefreshed, refresh } from "../core/page.js";
import { announce } from "../core/toast.js";
import { loadOpenFolds } from "./folds.js";

const NEAR_END = 48;
const sockets = new Map();
// A turn whose end the server cannot store yet would otherwise be asked for without pause.
const closings = new WeakMap();
const log = () => document.getElementById("log");
const isAtEnd = () => log().scrollHeight - log().scrollTop - log().clientHeight < NEAR_END;
const shown = () => `${document.getElementById("chat")?.dataset.conversation}/${new URL(location).searchParams.get("back")}`;
let following = true;
let lastTop = 0;
let lastShown = shown();

function keepUp() {
  if (!log() || document.getElementById("opening")) return document.getElementById("jump")?.toggleAttribute("hidden", true);
  const isSelecting = !getSelection().isCollapsed && log().contains(getSelection().anchorNode);
  // The scroll event comes a frame late, so the position is asked too.
  if (log().scrollTop < lastTop && !isAtEnd()) following = false;
  if (following && !isSelecting) log().scrollTop = log().scrollHeight;
  lastTop = log().scrollTop;
  document.getElementById("jump").hidden = isAtEnd();
}

export function jumpToLatest() {
  following = true;
  lastTop = 0;
  getSelection().removeAllRanges();
  keepUp();
}

function watch(outcome) {
  const socket = new WebSocket(`ws://${location.host}${outcome.dataset.live}`);
  sockets.set(outcome, socket);
  let html = "";
  let isDrawn = true;
  const draw = () => {
    const next = new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
    isDrawn = true;
    if (next.querySelector(".request") && !outcome.querySelector(".request")) announce("The agent is waiting for you.");
    if (!next.dataset.live) announce("The reply has ended.");
    morphChildren(outcome, next);
    loadOpenFolds();
    keepUp();
  };
  // While the socket is open it is ahead of any refresh of the page.
  outcome.setAttribute("data-keep", "");
  socket.onmessage = ({ data }) => {
    // A frame lists new text, and stretches of the last HTML to keep (see chat/frames.py).
    html = JSON.parse(data).map((piece) => (typeof piece === "string" ? piece : html.slice(...piece))).join("");
    // A page that lags draws several frames as one.
    if (isDrawn) setTimeout(draw);
    isDrawn = false;
  };
  socket.onclose = () => setTimeout(() => {
    outcome.removeAttribute("data-keep");
    sockets.delete(outcome);
    refresh();
  }, 50 * 2 ** Math.min(6, closings.set(outcome, (closings.get(outcome) ?? -1) + 1).get(outcome)));
}

function sync() {
  for (const [outcome, socket] of sockets) if (!outcome.isConnected) socket.close();
  for (const outcome of document.querySelectorAll("[data-live]")) if (!sockets.has(outcome)) watch(outcome);
  if (lastShown !== shown()) [following, lastTop] = [true, 0];
  lastShown = shown();
  keepUp();
}

document.addEventListener("scroll", ({ target }) => {
  if (target !== log()) return;
  if (isAtEnd()) following = true;
  else if (target.scrollTop < lastTop) following = false;
  lastTop = target.scrollTop;
  document.getElementById("jump").hidden = isAtEnd();
}, true);

// Whoever opens a fold means to read it, so the log stops moving on.
on("click", "#log details:not([open]) > summary", () => (following = false));
on("click", "#jump", () => (jumpToLatest(), log().focus({ preventScroll: true })));
onRefreshed(sync);
sync();
