// Pans and zooms the picture: by drag, pinch, Ctrl and the wheel, the buttons or the keyboard.
import { on } from "../../core/dom.js";
import { onRefreshed } from "../../core/page.js";

const STEPS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8, 0: 0 };
// Labels are never smaller than this share of their size, so a phone starts zoomed in.
const LEGIBLE = 0.75;
const pointers = new Map();
const picture = () => document.querySelector(".picture");
const pixelsPerUnit = () => picture().getScreenCTM().a;
const middle = () => ({ x: picture().viewBox.baseVal.width / 2, y: picture().viewBox.baseVal.height / 2 });
const inUnits = (x, y) => new DOMPoint(x, y).matrixTransform(picture().getScreenCTM().inverse());
let view, shown, dragged;

function draw() {
  picture().querySelector(".scene").style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
}

function pan(x, y) {
  view = { ...view, x: view.x + x / pixelsPerUnit(), y: view.y + y / pixelsPerUnit() };
  draw();
}

/** A factor of 0 resets it. */
function zoom(factor, about = middle()) {
  const legible = picture().matches(".whole") ? 1 : Math.max(1, LEGIBLE / pixelsPerUnit());
  if (!factor) [view, factor] = [{ x: 0, y: 0, scale: 1 }, legible];
  const change = Math.min(8, Math.max(0.5, view.scale * factor)) / view.scale;
  view = { x: about.x + (view.x - about.x) * change, y: about.y + (view.y - about.y) * change, scale: view.scale * change };
  draw();
}

function sync() {
  if (picture()?.id === shown) return;
  // The link that was followed has gone with the old picture.
  if (shown && picture() && document.activeElement.matches("body, .node-list a, .trail a")) document.getElementById("picture-title").focus();
  shown = picture()?.id;
  if (shown) zoom(0);
}

on("click", "[data-zoom]", (button) => zoom(Number(button.dataset.zoom)));
on("keydown", ".picture", (svg, event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in STEPS || event.key in ZOOMS)) return;
  event.preventDefault();
  if (event.key in STEPS) pan(...STEPS[event.key]);
  else zoom(ZOOMS[event.key]);
});
on("focusin", ".picture a:focus-visible", (link) => {
  const [box, frame] = [link.getBoundingClientRect(), picture().getBoundingClientRect()];
  const into = (start, end) => Math.max(0, frame[start] - box[start]) + Math.min(0, frame[end] - box[end]);
  pan(into("left", "right"), into("top", "bottom"));
});

on("pointerdown", ".picture", (svg, event) => (pointers.set(event.pointerId, event), (dragged = 0)));
on("dragstart", ".picture", (svg, event) => event.preventDefault());
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => pointers.delete(event.pointerId));
addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last || !picture()) return;
  const other = [...pointers.values()].find((one) => one !== last);
  const apart = (one, two) => Math.hypot(one.clientX - two.clientX, one.clientY - two.clientY);
  pointers.set(event.pointerId, event);
  dragged += apart(event, last);
  if (other) zoom(apart(event, other) / apart(last, other) || 1, inUnits(other.clientX, other.clientY));
  else pan(event.clientX - last.clientX, event.clientY - last.clientY);
});
addEventListener("click", (event) => {
  if (!(dragged > 5 && event.detail && event.target.closest(".picture"))) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
addEventListener("wheel", (event) => {
  // The wheel alone still scrolls the page.
  if (!(event.ctrlKey || event.metaKey) || !event.target.closest(".picture")) return;
  event.preventDefault();
  zoom(Math.exp(-event.deltaY / 200), inUnits(event.clientX, event.clientY));
}, { passive: false });

onRefreshed(sync);
sync();
