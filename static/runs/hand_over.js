// Takes what is typed in the chat's box, and the chat's folder, along to the box for a task. It starts nothing.
import { on } from "../core/dom.js";
import { typeAhead } from "../core/remember.js";

on("click", "#as-task", (link) => {
  const { prompt, workspace } = link.closest("form").elements;
  const typed = { text: prompt.value, workspace: link.dataset.folder || workspace?.value };
  typeAhead("task", Object.fromEntries(Object.entries(typed).filter(([, value]) => value)));
});
