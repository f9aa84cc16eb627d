// The open question, with a button for each answer or a number pad for a roll.

import { button, make } from "../shared/dom.js";

const MOST_FACES_LISTED = 20;

// With one die, a tap on its face is the whole answer. With more, each is tapped in turn.
function facePad([count, sides], answer) {
  let faces = [];
  const sofar = make("output", "so-far");
  const tap = (face) => {
    faces.push(face);
    sofar.textContent = `${faces.join(" and ")} and …`;
    if (faces.length < count) return;
    answer(faces);
    clear();
  };
  const clear = () => {
    faces = [];
    sofar.textContent = count > 1 ? `Tap each of the ${count} dice` : "";
  };
  clear();
  const keys = Array.from({ length: sides }, (_, place) => button("", String(place + 1), () => tap(place + 1)));
  return [sofar, make("div", `pad pad-${sides}`, ...keys), count > 1 && button("", "Start again", clear)];
}

function digitPad(answer) {
  const sofar = make("output", "so-far");
  const press = (digit) => () => (sofar.textContent = (sofar.textContent + digit).slice(0, 3));
  const keys = [..."1234567890"].map((digit) => button("repeats", digit, press(digit)));
  const clear = button("", "Clear", () => (sofar.textContent = ""));
  const done = button("main", "OK", () => sofar.textContent && answer([Number(sofar.textContent)]));
  return [sofar, make("div", "pad", ...keys), clear, done];
}

export function questionPanel(question, send) {
  const answer = (value) => send({ action: "answer", value });
  const { choices, dice } = question;
  let ways = choices.map(({ value, label }) => button("main", label, () => answer(value)));
  if (question.wants_numbers) ways = dice && dice[1] <= MOST_FACES_LISTED ? facePad(dice, answer) : digitPad(answer);
  if (dice) ways.push(button("", "Roll it for us", () => send({ action: "roll_dice" })));
  if (!ways.length) ways = [make("p", "hint", "Say the answer, or type it below.")];
  const cancel = button("", "Never mind", () => send({ action: "cancel" }));
  return [make("h2", "", question.words), make("div", "buttons", ...ways, cancel)];
}
