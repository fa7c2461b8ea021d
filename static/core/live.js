// The socket says only that something changed. A WebSocket, because six event streams stall a browser.
import { refresh } from "./page.js";
import { acceptKey, checkKey } from "./session.js";

const RETRY_MS = 1000;
const root = document.documentElement;

function connect() {
  const socket = new WebSocket(`ws://${location.host}/__live`);
  socket.onopen = async () => {
    await checkKey();
    if (socket.readyState === WebSocket.OPEN) root.dataset.connection = "live";
    // Whatever changed before the socket opened was announced to nobody.
    refresh();
  };
  socket.onmessage = refresh;
  socket.onclose = () => {
    root.dataset.connection = "offline";
    // The first refresh after this enables them again.
    for (const button of document.querySelectorAll("[data-needs-server]")) Object.assign(button, { disabled: true, title: "The server is not answering" });
    setTimeout(connect, RETRY_MS);
  };
}

function refreshAtMidnight() {
  const wait = new Date().setHours(24, 0, 1, 0) - Date.now();
  setTimeout(() => (refresh(), refreshAtMidnight()), wait);
}

acceptKey().then(connect);
refreshAtMidnight();
// Timers stand still while a laptop sleeps.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
// Another tab was unlocked.
addEventListener("storage", () => checkKey().then(refresh));
