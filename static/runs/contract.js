// Has the agent draft the completion contract, from the prompt as it stands in the form.
import { on } from "../core/dom.js";
import { post } from "../core/session.js";
import { complain, say } from "../core/toast.js";

function fill(form, contract) {
  for (const [field, text] of Object.entries(contract)) form.elements[`contract.${field}`].value = text;
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

on("click", "[data-draft-contract]", async (button) => {
  if (button.ariaBusy) return;
  const { form } = button;
  button.ariaBusy = true;
  try {
    const body = { ...JSON.parse(form.dataset.body), prompt: form.elements.prompt.value };
    const { contract } = await post(button.dataset.draftContract, body);
    const before = Object.fromEntries(Object.keys(contract).map((field) => [field, form.elements[`contract.${field}`].value]));
    fill(form, contract);
    say("Drafted. Read it before you start.", { undo: () => fill(form, before) });
  } catch (refusal) {
    complain(refusal);
  }
  button.ariaBusy = null;
});
