// The adventure under way, with what only the grown-up may know.

import { post } from "../shared/box.js";
import { button, make } from "../shared/dom.js";
import { notify } from "./sending.js";

export function adventurePanel({ adventure, controls: { notes }, step }) {
  if (!adventure) return [];
  const choice = ({ say, picture }, option) => {
    const choose = async () => notify((await post("/choose", { option }, step)).problem || "");
    const leadsTo = notes.next_scenes[option];
    return make("li", "", button("", `${picture} ${say}`.trim(), choose), leadsTo && make("p", "hint", `Then: ${leadsTo}`));
  };
  return [
    make("h2", "", [adventure.title, adventure.ended ? "the end" : adventure.place].filter(Boolean).join(": ")),
    adventure.riddle && make("p", "", adventure.riddle),
    ...notes.riddle_answers.map((answer) => make("span", "secret", answer)),
    make("ul", "", ...adventure.options.map(choice)),
  ];
}
