// The two sides, with who is to move and how.

import { button, byId, fill, labelled, make } from "../shared/dom.js";
import { conditions, health, isOut, medallion, usesBars } from "../shared/pieces.js";
import { edit } from "./editor.js";
import { named, setOptions } from "./forms.js";
import { answer, send } from "./sending.js";

const HELPS = { quiet_help: "quiet help", spare: "not attacked" };

const [who, how] = ["actor", "move"].map(byId);
let scene;

function isAimedAt(fighter, actor, move) {
  if (!actor || !move || fighter.name === actor.name) return false;
  return move.aims_at === "friend" ? fighter.side === actor.side : fighter.in_play && fighter.side !== actor.side;
}

function row(fighter, details, actor, move) {
  const target = fighter.name;
  const strike = () => answer({ action: move.action, actor: actor.name, target });
  const nudge = (action, sign, label) =>
    labelled(button("round repeats", sign, () => send({ action, target, amount: 1 })), label);
  const secrets = Object.entries(details.secrets).map(([name, value]) => make("span", "secret", `${name} ${value}`));
  const helps = Object.keys(HELPS).map((action) => details.settings[action] === "on" && HELPS[action]);
  const notes = [fighter.player, fighter.row > 1 && `row ${fighter.row}`, ...helps, ...details.items].filter(Boolean);
  const about = make(
    "div",
    "about",
    make("h3", "name", target, " ", target === scene.whose_go && make("span", "go", "to go")),
    health(fighter, usesBars(scene.fighters)),
    conditions(fighter),
    ...secrets,
    notes.length && make("p", "hint", notes.join(" · ")),
  );
  const buttons = make(
    "div",
    "row-buttons",
    isAimedAt(fighter, actor, move) && labelled(button("strike", move.label, strike), `${move.label} ${target}`),
    nudge("hurt", "−", `Take one from ${target}`),
    nudge("heal", "+", `Give one to ${target}`),
    labelled(button("", "Edit", () => edit(target, scene)), `Edit ${target}`),
  );
  return make("li", isOut(fighter) ? "fighter out" : "fighter", medallion(fighter), about, buttons);
}

function showRows() {
  const isFight = scene.phase === "ready" || scene.phase === "fighting";
  const actor = isFight && scene.fighters.find((fighter) => fighter.name === who.value);
  const move = scene.controls.moves.find(({ action }) => action === how.value);
  const alone = scene.controls.moves.filter(({ aims_at, side }) => actor && !aims_at && (!side || side === actor.side));
  const take = ({ action, label }) => button("", label, () => answer({ action, actor: who.value }));
  fill(byId("moves-alone"), alone, () => alone.map(take));
  const pairs = scene.fighters.map((fighter, place) => [fighter, scene.controls.details[place]]);
  for (const side of ["monsters", "heroes"]) {
    const ours = pairs.filter(([fighter]) => fighter.side === side);
    const rows = () => ours.map(([fighter, details]) => row(fighter, details, actor, move));
    fill(byId(side), [ours, actor, move, scene.whose_go], rows);
  }
}

// Who and Move hold for one step of the game, and then follow it again.
export function showFighters(latest) {
  const isNewStep = !scene || scene.step !== latest.step;
  scene = latest;
  const { moves } = scene.controls;
  setOptions(who, named(scene.fighters.filter((fighter) => fighter.in_play).map((fighter) => fighter.name)));
  setOptions(how, moves.filter((move) => move.aims_at).map(({ action, label }) => ({ value: action, label })));
  if (isNewStep && scene.whose_go) [who.value, how.selectedIndex] = [scene.whose_go, 0];
  showRows();
}

who.addEventListener("change", showRows);
how.addEventListener("change", showRows);
