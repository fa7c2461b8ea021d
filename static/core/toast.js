const CARRIED = "mission-control-toast";
const toast = document.getElementById("toast");
let timer;

/** Shows a message briefly. `undo`, or another `action` with its `label`, adds a button that calls it. */
export function say(message, { problem = false, undo, action = undo, label = "Undo" } = {}) {
  toast.textContent = message;
  toast.classList.toggle("problem", problem);
  // Behind a modal dialog the button could not be pressed.
  if (action && !document.querySelector("dialog[open]")) {
    const button = toast.appendChild(document.createElement("button"));
    button.textContent = label;
    button.onclick = () => (toast.togglePopover(false), action());
  }
  // Shown anew, so that it lies above any dialog that opened since.
  toast.togglePopover(false);
  toast.togglePopover(true);
  announce(message);
  clearTimeout(timer);
  timer = setTimeout(() => toast.togglePopover(false), problem || action ? 8000 : 3500);
}

/** Says it to screen readers alone. */
export function announce(message) {
  const announcer = "[data-announcer]";
  (document.querySelector(`dialog[open] ${announcer}`) ?? document.querySelector(`body > ${announcer}`)).textContent = message;
}

export const complain = (refusal) => say(refusal.message, { problem: true });

export const sayOnNextPage = (message) => sessionStorage.setItem(CARRIED, message);

const carried = sessionStorage.getItem(CARRIED);
sessionStorage.removeItem(CARRIED);
if (carried) say(carried);
