// Firefox shows a page before its modules have run. A click on a button until then is held, and made again after them.
// This is a classic script, so that it runs before anything can be clicked.
{
  let held;
  const hold = (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    held = button;
  };
  addEventListener("click", hold, true);
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, true);
    held?.click();
  });
}
