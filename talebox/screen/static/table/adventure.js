// An adventure: where the party is, who is speaking, and the choices. Its pictures are emoji, shown as text.

import { button, icon, make } from "../shared/dom.js";

const SHAPES = ["star", "heart", "moon", "bolt", "drop", "crown"];

const picture = (emoji, otherwise) => make("div", "picture", emoji || icon(otherwise));

export function tableau({ board, speaker }) {
  const { place, ended, riddle, keepsakes, coins } = board.adventure;
  const name = ended ? "The End" : place.words;
  const where = make("figure", "place", picture(place.picture, ended ? "trophy" : "tent"), name && make("figcaption", "", name));
  const who = speaker && make("figure", "speaker", picture(speaker.picture, "speaker"), make("figcaption", "", speaker.words));
  const things = [...keepsakes, coins && `${coins} ${coins === 1 ? "coin" : "coins"}`].filter(Boolean);
  return make(
    "section",
    "tableau",
    make("div", "figures", where, who),
    riddle && make("p", "riddle", riddle),
    things.length && make("p", "keepsakes", ...things.map((thing) => make("span", "", thing))),
  );
}

export function optionButtons(options, choose) {
  return options.map(({ words, picture: emoji }, place) => {
    const element = button("option", picture(emoji, SHAPES[place % SHAPES.length]), () => choose(place));
    element.append(make("span", "", words));
    element.style.setProperty("--hue", (45 + place * 145) % 360);
    return element;
  });
}
