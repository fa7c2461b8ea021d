/** Listens on the document, so that it also serves elements that a refresh brings in. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export const isRepeatClick = (event) => event.detail > 1;
