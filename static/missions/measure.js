// The buttons beside a measure count on at once, and the form then sends the newest number, so no quick click is lost.
import { on } from "../core/dom.js";

const RETRY_MS = 50;
let timer;

function send(form) {
  clearTimeout(timer);
  if (form.ariaBusy) timer = setTimeout(send, RETRY_MS, form);
  else form.requestSubmit();
}

on("click", "[data-counts]", ({ form, dataset }) => {
  const { current } = form.elements;
  current.value = Number(Math.max(0, (Number(current.value) || 0) + Number(dataset.counts)).toFixed(9));
  current.dispatchEvent(new Event("input", { bubbles: true }));
  send(form);
});

// A form is reset once it is sent, and the old number must not show until the page has been refreshed.
on("reset", ".measure", ({ elements: { current } }) => (current.defaultValue = current.value));
