// The grown-up's view. It shows the game as it is now, without waiting for the voice.

import { follow, post } from "../shared/box.js";
import { byId, fill, make } from "../shared/dom.js";
import { showActivity, showHeard } from "../shared/pieces.js";
import { dropDoubleTaps } from "../shared/taps.js";
import { adventurePanel } from "./adventure.js";
import { showDevices } from "./devices.js";
import { showEditor } from "./editor.js";
import { showFighters } from "./fighters.js";
import { showForms } from "./forms.js";
import { questionPanel } from "./question.js";
import { answer, notify, send } from "./sending.js";

const holders = new Map();

function showPanels(panels) {
  for (const [title, forms] of Object.entries(panels)) {
    if (!holders.has(title)) {
      holders.set(title, make("div", "forms"));
      byId("panels").append(make("details", "panel", make("summary", "", title), holders.get(title)));
    }
    holders.get(title).parentElement.hidden = !forms.length;
    showForms(holders.get(title), forms, send);
  }
}

function show(scene) {
  const { question, panels, has_magic_word } = scene.controls;
  document.body.dataset.step = scene.step;
  byId("title").textContent = scene.title;
  byId("lock").hidden = !has_magic_word;
  showActivity(byId("activity"), scene.activity);
  showHeard(byId("heard"), scene.heard);
  fill(byId("caption"), scene.caption, () => [make("p", "", scene.caption)]);
  const asked = () => (question ? questionPanel(question, answer) : []);
  if (fill(byId("question"), [question, scene.step], asked) && question) scrollTo(0, 0);
  fill(byId("adventure"), [scene.adventure, scene.controls.notes, scene.step], () => adventurePanel(scene));
  for (const part of document.querySelectorAll("[data-phases]")) {
    const isInTheWay = part.matches(".own-fights") && scene.adventure && !scene.adventure.ended;
    part.hidden = isInTheWay || !part.dataset.phases.includes(scene.phase);
  }
  showFighters(scene);
  showEditor(scene);
  showPanels(panels);
  showDevices(scene.devices);
}

dropDoubleTaps();
for (const plain of document.querySelectorAll("button[data-action]")) {
  plain.addEventListener("click", () => send({ action: plain.dataset.action }));
}
byId("typing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = event.target.elements.text;
  const text = field.value;
  field.value = "";
  if (!(await send({ text })) && !field.value && byId("lock").hidden) field.value = text;
});
byId("lock").addEventListener("click", async () => {
  const { problem } = await post("/grown-up/lock", {});
  if (problem) notify(problem);
  else location.replace("/");
});
follow("/grown-up/events", show, () => showActivity(byId("activity"), "lost"));
