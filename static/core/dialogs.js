import { on } from "./dom.js";

on("click", "[data-open]", (button) => document.getElementById(button.dataset.open).showModal());
on("click", "[data-close]", (button) => button.closest("dialog").close());

// The Demo switch is a link, and a switch must answer to the space bar.
on("keydown", "a[role=switch]", (link, event) => {
  if (event.key !== " ") return;
  event.preventDefault();
  link.click();
});
