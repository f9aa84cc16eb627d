// The last roll.

import { icon, make } from "../shared/dom.js";

const MOST_DICE_DRAWN = 3;
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const RESULTS = { hit: "Hit!", miss: "Miss", passed: "Yes!", failed: "Not quite" };

function die(face, sides) {
  if (sides === 6 && face <= 6) {
    const places = Array.from({ length: 9 }, (_, place) => make("i", PIPS[face - 1].includes(place) ? "pip" : ""));
    return make("div", "die pips", ...places);
  }
  const number = make("b", "", String(face));
  return sides === 20 ? make("div", "die d20", icon("d20"), number) : make("div", "die plain", number);
}

export function rollOf(roll) {
  const sum = roll.faces.reduce((total, face) => total + face, 0);
  const drawn =
    roll.faces.length > MOST_DICE_DRAWN ? [die(sum, 0)] : roll.faces.map((face, place) => die(face, roll.each_sides[place]));
  const dice = make("div", "dice", ...drawn);
  dice.setAttribute("role", "img");
  dice.setAttribute("aria-label", `Rolled ${roll.faces.join(" and ")}`);
  const working = roll.bonus && `${sum} ${roll.bonus > 0 ? "+" : "−"} ${Math.abs(roll.bonus)} = ${sum + roll.bonus}`;
  const wentWell = roll.result === "hit" || roll.result === "passed";
  const verdict = make(
    "div",
    "verdict",
    roll.by && make("span", "by", roll.by),
    roll.result && make("strong", "", wentWell && icon("star"), RESULTS[roll.result]),
    working && make("span", "working", working),
  );
  return [dice, verdict];
}
