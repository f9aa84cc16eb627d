// Sending taps one after another, each naming the step of the game that it was made at.

import { post } from "../shared/box.js";
import { byId } from "../shared/dom.js";

const NOTICE_MS = 6000;
const STEPS_KEPT = 100;

let queue = Promise.resolve();
const ledTo = new Map(); // The steps that this page's own taps have led to, which it may not have been shown yet.
let noticeTimer;

export function notify(words) {
  byId("notice").textContent = words;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").textContent = ""), NOTICE_MS);
}

const stepShown = () => document.body.dataset.step;

// True if the box did it, or asked about it.
async function deliver(command, step) {
  const { reply, problem, step: next } = await post("/grown-up/command", command, step);
  if (next && next !== step) ledTo.set(step, next);
  if (ledTo.size > STEPS_KEPT) ledTo.delete(ledTo.keys().next().value);
  const isIgnored = reply && reply.outcome === "ignored";
  notify(problem || (isIgnored ? "That is not a command. Try “what can I say”." : ""));
  return Boolean(reply) && !isIgnored && reply.outcome !== "refused";
}

// For an answer or a go, which means nothing at any step but the one on show.
export function answer(command) {
  const step = stepShown();
  return (queue = queue.then(() => deliver(command, step)));
}

// For a change that still holds after this page's earlier taps, such as another heart.
export function send(command) {
  let step = stepShown();
  return (queue = queue.then(() => {
    while (ledTo.has(step)) step = ledTo.get(step);
    return deliver(command, step);
  }));
}
