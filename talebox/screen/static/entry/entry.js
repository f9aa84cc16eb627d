// The pages that ask for the pairing code and for the magic word.

import { post } from "../shared/box.js";
import { byId } from "../shared/dom.js";

const form = document.querySelector("form");
const field = form.querySelector("input");

let tried;

// The same again would only use up another try.
async function enter() {
  if (field.value === tried) return;
  tried = field.value;
  const { problem, status } = await post(form.dataset.path, { [field.name]: field.value });
  if (!problem) return location.reload();
  if (status !== 403) tried = undefined;
  byId("problem").textContent = problem;
  field.select();
}

function takeScannedCode() {
  if (field.name !== "code" || !location.hash) return;
  field.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  // Another site could otherwise use up the tries by sending the browser here with wrong codes.
  if (!document.referrer.startsWith("http")) enter();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  enter();
});
addEventListener("hashchange", takeScannedCode);
takeScannedCode();
