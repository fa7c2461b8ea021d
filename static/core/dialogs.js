import { on } from "./dom.js";

on("click", "[data-open]", (button) => document.getElementById(button.dataset.open).showModal());
on("click", "[data-close]", (button) => button.closest("dialog").close());

// The Demo switch is a link, and a switch must answer to the space bar.
on("keydown", "a[role=switch]", (link, event) => {
  if (event.key !== " ") return;
  event.preventDefault();
  link.click();
});

// A menu closes when the operator turns to anything else.
const openMenu = () => document.querySelector("details.menu[open]");
for (const type of ["click", "focusin"]) addEventListener(type, ({ target }) => openMenu()?.contains(target) || openMenu()?.removeAttribute("open"));
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !openMenu()) return;
  openMenu().querySelector("summary").focus();
  openMenu().open = false;
});
