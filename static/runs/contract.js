// Has the agent draft the completion contract, from the prompt as it stands in the form.
import { post } from "../core/session.js";
import { onSlowClick } from "../core/slow.js";
import { say } from "../core/toast.js";

function fill(form, contract) {
  for (const [field, text] of Object.entries(contract)) form.elements[`contract.${field}`].value = text;
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

onSlowClick("[data-draft-contract]", async ({ form, dataset }) => {
  const { contract } = await post(dataset.draftContract, { ...JSON.parse(form.dataset.body), prompt: form.elements.prompt.value });
  const before = Object.fromEntries(Object.keys(contract).map((field) => [field, form.elements[`contract.${field}`].value]));
  fill(form, contract);
  say("Drafted. Read it before you start.", { undo: () => fill(form, before) });
});
