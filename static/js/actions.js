// Buttons and forms that post to a REST route: data-post, data-body, then data-said and perhaps data-then.
import { isRepeatClick, on } from "./dom.js";
import { holdRefreshes } from "./page.js";
import { post } from "./session.js";
import { complain, say, sayOnNextPage } from "./toast.js";

const busy = new WeakSet();

async function act(element, fields = {}) {
  if (busy.has(element)) return;
  busy.add(element);
  const { post: url, body, then, said } = element.dataset;
  element.ariaBusy = true;
  const release = holdRefreshes();
  try {
    await post(url, { ...JSON.parse(body), ...fields });
    if (then) {
      if (said) sayOnNextPage(said);
      // It stays busy, and the page stays still, until the next one has loaded.
      return location.assign(then);
    }
    const dialog = element.closest("dialog.modal");
    dialog?.close();
    // The button that opened it is about to go.
    if (dialog) document.getElementById("main").focus({ preventScroll: true });
    element.reset?.();
    if (said) say(said);
  } catch (refusal) {
    complain(refusal);
  }
  element.ariaBusy = null;
  busy.delete(element);
  release();
}

on("click", "button[data-post]", (button, event) => isRepeatClick(event) || act(button));
on("submit", "form[data-post]", (form, event) => {
  event.preventDefault();
  act(form, Object.fromEntries(new FormData(form)));
});
