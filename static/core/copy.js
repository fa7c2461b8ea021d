import { on } from "./dom.js";
import { post } from "./session.js";
import { say } from "./toast.js";

const COPIED = "Copied";

/** Says whether the text reached the clipboard. Where it did not, it is selected for the operator. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const dialog = document.getElementById("copy-by-hand");
    const box = dialog.querySelector("textarea");
    box.value = text;
    dialog.showModal();
    box.select();
    box.scrollTop = 0;
    return false;
  }
}

async function textFor(button) {
  const { copy: text, copyFrom, agent, said } = button.dataset;
  if ("copyCode" in button.dataset) return { text: button.closest(".code").querySelector("code").textContent.replace(/\n$/, "") };
  if (!copyFrom) return { text, said };
  try {
    return { text: (await post(copyFrom, { agent })).prompt, said };
  } catch {
    return { text, said: "Copied, but with no token: the agent will print its plan for you to paste." };
  }
}

function showCopied(label) {
  const resting = label.textContent;
  if (resting === COPIED) return;
  label.style.cssText = `display: inline-block; min-width: ${label.offsetWidth}px`;
  label.textContent = COPIED;
  setTimeout(() => {
    if (label.textContent === COPIED) label.textContent = resting;
    label.style.cssText = "";
  }, 1500);
}

on("click", "[data-copy], [data-copy-code]", async (button) => {
  const { text, said } = await textFor(button);
  if (!(await copy(text))) return;
  showCopied(button.querySelector("[data-label]"));
  if (said) say(said);
});
