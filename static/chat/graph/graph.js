// Keeps the page with the project that was last chosen, and Back from leaving its conversation.
import { go, onRefreshed, urlWith } from "../../core/page.js";
import "./picture.js";

const LAST = "mission-control-project";
const inUrl = (name) => new URL(location).searchParams.get(name);
const listed = () => [...document.querySelectorAll("[data-project]")];
const shown = () => listed().find((link) => link.ariaCurrent === "true")?.dataset.project;

function note() {
  if (!shown() || inUrl("demo")) return;
  if (inUrl("project")) localStorage.setItem(LAST, shown());
  else history.replaceState(null, "", urlWith({ project: shown() }));
}

addEventListener("popstate", () => {
  const { conversation } = document.getElementById("chat").dataset;
  if (conversation && !inUrl("c") && inUrl("project") === shown()) go(urlWith({ c: conversation }), { replace: true });
});

const last = listed().find((link) => link.dataset.project === localStorage.getItem(LAST));
if (last && !inUrl("project")) go(urlWith({ project: last.dataset.project }), { replace: true });
else note();
onRefreshed(note);
