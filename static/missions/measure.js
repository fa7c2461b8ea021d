// The buttons beside a measure count on at once, and the form then sends the newest number, so no quick click is lost.
import { on } from "../core/dom.js";
import { complain } from "../core/toast.js";

const RETRY_MS = 50;
// Thousands as the pages write them, or set apart by spaces. The server reads a count in the same way.
const GROUPED = /^[1-9]\d{0,2}([,\s]\d{3})+(\.\d+)?$/;
let timer;

const countIn = (text) => Number(GROUPED.test(text) ? text.replace(/[,\s]/g, "") : text);

function send(form) {
  clearTimeout(timer);
  if (form.ariaBusy) timer = setTimeout(send, RETRY_MS, form);
  else form.requestSubmit();
}

on("click", "[data-counts]", ({ form, dataset }) => {
  const { current } = form.elements;
  const count = countIn(current.value.trim() || current.defaultValue);
  if (!(Number.isFinite(count) && count >= 0)) return complain({ message: "Write the number like 1,250 or 12.5." });
  current.value = Number(Math.max(0, count + Number(dataset.counts)).toFixed(9));
  current.dispatchEvent(new Event("input", { bubbles: true }));
  send(form);
});

// A form is reset once it is sent, and the old number must not show until the page has been refreshed.
on("reset", ".measure", ({ elements: { current } }) => (current.defaultValue = current.value));
