// The adventure under way, with what only the grown-up may know.

import { post } from "../shared/box.js";
import { button, make } from "../shared/dom.js";
import { answer, notify } from "./sending.js";

function riddleButtons(guess) {
  const ways = { "They got it": { action: "guess", guess }, Hint: { action: "hint" }, "Tell them": { action: "give_up" } };
  return make("div", "buttons", ...Object.entries(ways).map(([label, command]) => button("", label, () => answer(command))));
}

export function adventurePanel({ adventure, controls: { notes }, step }) {
  if (!adventure) return [];
  const choice = ({ words, picture }, option) => {
    const choose = async () => notify((await post("/choose", { option }, step)).problem || "");
    const leadsTo = notes.next_scenes[option];
    return make("li", "", button("", `${picture} ${words}`.trim(), choose), leadsTo && make("p", "hint", `Then: ${leadsTo}`));
  };
  return [
    make("h2", "", [adventure.title, adventure.ended ? "the end" : adventure.place.words].filter(Boolean).join(": ")),
    adventure.riddle && make("p", "", adventure.riddle),
    ...notes.riddle_answers.map((right) => make("span", "secret", right)),
    adventure.riddle && riddleButtons(notes.riddle_answers[0]),
    make("ul", "", ...adventure.options.map(choice)),
  ];
}
