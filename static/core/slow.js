import { on } from "./dom.js";
import { complain } from "./toast.js";

/** For a button whose work takes a while. It is marked as busy meanwhile, takes no second click, and shows a refusal. */
export function onSlowClick(selector, work) {
  on("click", selector, async (button) => {
    if (button.ariaBusy) return;
    button.ariaBusy = true;
    await work(button).catch(complain);
    button.ariaBusy = null;
  });
}
