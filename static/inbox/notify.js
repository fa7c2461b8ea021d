// A desktop notification for each new thing that needs the operator, if they have asked for that.
import { on } from "../core/dom.js";
import { onRefreshed } from "../core/page.js";
import { say } from "../core/toast.js";

const WANTED = "mission-control-notify";
const isOn = () => localStorage.getItem(WANTED) && window.Notification?.permission === "granted";
const needs = () => JSON.parse(document.getElementById("needs-you")?.dataset.needs ?? "[]");
let known = new Set(needs().map(([id]) => id));

onRefreshed(() => {
  const arrived = needs().filter(([id]) => !known.has(id));
  known = new Set(needs().map(([id]) => id));
  if (!isOn() || document.hasFocus()) return;
  for (const [id, kind, body, url] of arrived) {
    // The tag makes one notification of those that several tabs raise.
    new Notification(kind, { body, tag: id }).onclick = () => (window.focus(), location.assign(url));
  }
});

on("change", "#notify", async (box) => {
  if (box.checked && (await window.Notification?.requestPermission()) !== "granted") {
    box.checked = false;
    say("The browser does not allow notifications from this page. Allow them in its site settings.", { problem: true });
  }
  localStorage.setItem(WANTED, box.checked ? "1" : "");
});

const box = document.getElementById("notify");
if (box) box.checked = isOn();
