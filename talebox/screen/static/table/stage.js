// The fighters, and what stands in for the monsters between fights.

import { button, icon, labelled, make, mark } from "../shared/dom.js";
import { conditions, health, isFreed, isOut, medallion, usesBars } from "../shared/pieces.js";
import { tableau } from "./adventure.js";

const CARD_LETTERS = 13.5; // How many wide letters of one em fit across a card.

const INTERVALS = {
  none: ["tent", "Ready?", "Say “start a fight”"],
  won: ["trophy", "Hooray!", "Say “start a fight”"],
  escaped: ["charge", "We got away!", "Say “return to the fight”"],
  lost: ["tent", "Safe and snug", "They won this time. Say “return to the fight”"],
};

// A name shrinks until its longest word fits, and is never broken.
function nameplate(tag, className, name, largest) {
  const [, start, numbered] = /^(.*?)(\S+ \d+)?$/s.exec(name);
  const element = make(tag, className, start, numbered && make("span", "numbered", numbered));
  const longest = Math.max(...[...start.split(" "), numbered || ""].map((word) => [...word].length));
  const size = Math.min(name.length > 9 ? 1.25 : largest, largest, CARD_LETTERS / longest);
  element.style.setProperty("--name-size", `${size}em`);
  return element;
}

function badge(change) {
  return make("div", "change", change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : "miss");
}

function card(fighter, { beat, fresh, chooseFace }) {
  const { name, side } = fighter;
  const isUp = name === beat.board.whose_go;
  const change = new Map(Object.entries(beat.badges)).get(name);
  const element = make(
    "article",
    "card",
    isUp && make("div", "go", side === "heroes" ? "Your go!" : "My go!"),
    medallion(fighter),
    fighter.boss && icon("crown"),
    nameplate("h3", "name", name, 1.55),
    fighter.player && fighter.player !== name && nameplate("div", "player", fighter.player, 1.15),
    health(fighter, usesBars(beat.board.fighters)),
    conditions(fighter),
    change !== undefined && !isFreed(fighter) && badge(change),
    side === "heroes" && labelled(button("choose", "", () => chooseFace(fighter)), `Choose a face for ${name}`),
  );
  const state = { up: isUp, acting: name === beat.acting, out: isOut(fighter), freed: isFreed(fighter) };
  return mark(element, { ...state, hurt: change < 0, healed: change > 0, missed: change === 0, fresh: fresh.has(name) });
}

function side(name, fighters, look) {
  const numbers = [...new Set(fighters.map((fighter) => fighter.row))].sort();
  const rows = numbers.map((number) => {
    const cards = fighters.filter((fighter) => fighter.row === number).map((fighter) => card(fighter, look));
    const label = numbers.length > 1 && make("h2", "row-label", `Row ${number}`);
    return make("div", "row", label, make("div", "cards", ...cards));
  });
  const element = make("section", `side ${name}`, ...rows);
  element.style.setProperty("--count", fighters.length);
  return labelled(element, name);
}

function invention({ name, portrait }) {
  const picture = portrait ? medallion({ portrait, in_play: true, health: 1, conditions: [], counters: {} }) : icon("sparkle");
  return make("figure", "invention", picture, make("b", "", name));
}

function interval({ ending, adventure, inventions }) {
  const [picture, words, hint] = INTERVALS[ending || "none"];
  const parts = [icon(picture), make("h2", "", words), !adventure && make("p", "", hint)];
  if (!adventure && inventions.length) parts.push(labelled(make("div", "inventions", ...inventions.map(invention)), "Made up by us"));
  return make("section", `interval ${ending || ""}`, ...parts);
}

const isFight = (board) => board.phase === "ready" || board.phase === "fighting";
export const isTale = ({ board, is_ending }) => Boolean(board.adventure) && !isFight(board) && !is_ending;

// `look` holds the beat, the names whose badges are `fresh`, and what to call to choose a face.
export function stageOf(look) {
  const { board } = look.beat;
  const on = (name) => board.fighters.filter((fighter) => fighter.side === name);
  const heroes = side("heroes", on("heroes"), look);
  if (isTale(look.beat)) return [heroes, tableau(look.beat)];
  if (isFight(board)) return [heroes, make("div", "versus", icon("swords")), side("monsters", on("monsters"), look)];
  const friends = board.ending === "won" ? on("monsters").filter(isFreed) : [];
  return [heroes, interval(board), friends.length && side("monsters", friends, look)];
}
