// What both views draw: a fighter's picture, hearts and conditions, and what the box is doing.

import { fill, icon, labelled, make, mark, portrait } from "./dom.js";

const MOST_HEARTS_DRAWN = 10;

const CONDITION_ICONS = new Map(
  Object.entries({
    away: "moon",
    blinded: "no-eye",
    charging: "charge",
    charmed: "charm",
    corrupted: "cloud",
    defending: "shield",
    ethereal: "ghost",
    flying: "wing",
    freed: "heart",
    frozen: "snow",
    helped: "friends",
    hidden: "bush",
    inspired: "star",
    poisoned: "drop",
    "powered up": "up",
    reckless: "flame",
    shadowed: "speck",
    sleepy: "moon",
    speedy: "bolt",
    "stone skinned": "stone",
    stuck: "web",
    stunned: "dizzy",
    swooping: "wing",
    "teamed up": "friends",
    "worn out": "zzz",
  }),
);

const ACTIVITIES = {
  listening: ["microphone", "Listening"],
  speaking: ["speaker", "Talking"],
  waiting: ["button", "Press to talk"],
  muted: ["no-microphone", "Not listening"],
  paused: ["moon", "Asleep"],
  typing: ["keyboard", "Type or tap"],
  lost: ["unplugged", "Looking for the box"],
};

export function showActivity(element, activity) {
  const [picture, label] = ACTIVITIES[activity];
  element.dataset.activity = activity;
  fill(element, activity, () => [icon(picture), make("span", "", label)]);
}

const VERDICTS = { understood: "", refused: "", puzzled: "I didn’t understand", ignored: "Not for me" };

export function showHeard(element, heard) {
  element.dataset.verdict = heard ? heard.verdict : "";
  fill(element, heard, () => {
    if (!heard || !(heard.words || VERDICTS[heard.verdict])) return [];
    const words = heard.words ? make("q", "", heard.words) : make("span", "", "I heard talking.");
    return [icon("microphone"), words, VERDICTS[heard.verdict] && make("b", "", VERDICTS[heard.verdict])];
  });
}

export const isFreed = (fighter) => fighter.conditions.includes("freed");
export const isOut = (fighter) => (!fighter.in_play || fighter.conditions.includes("away")) && !isFreed(fighter);

export function medallion(fighter) {
  const element = make("div", "medallion", portrait(fighter.portrait.drawing));
  element.style.setProperty("--hue", fighter.portrait.hue);
  const isAsleep = isOut(fighter) || (!fighter.health && !isFreed(fighter));
  return mark(element, { asleep: isAsleep, dark: fighter.in_play && fighter.counters.darkness });
}

// One game is drawn one way, so that six hit points never look like more than twenty.
export const usesBars = (fighters) =>
  fighters.filter((one) => one.side === "heroes").every((one) => one.max_health > MOST_HEARTS_DRAWN);

export function health(fighter, asBar) {
  const { health: left, max_health: full } = fighter;
  const element = asBar || full > MOST_HEARTS_DRAWN ? bar(left, full) : hearts(left, full);
  element.append(make("span", "count", icon(left ? "heart" : "lost-heart"), String(left)));
  element.setAttribute("role", "img");
  return labelled(element, `${left} of ${full}`);
}

function hearts(left, full) {
  const each = Array.from({ length: full }, (_, place) => icon(place < left ? "heart" : "lost-heart"));
  const element = make("div", "health hearts", ...each);
  element.style.setProperty("--across", full > 5 ? Math.ceil(full / 2) : full);
  element.classList.toggle("many", full > 3);
  return element;
}

function bar(left, full) {
  const level = make("div", "level");
  level.style.width = `${(100 * left) / full}%`;
  const number = make("span", "number", make("b", "", String(left)), `/${full}`);
  return make("div", "health bar", icon(left ? "heart" : "lost-heart"), make("div", "track", level, number));
}

const COUNTER_ICONS = { darkness: "cloud", hope: "star" };
const MOST_COUNTERS_DRAWN = 4;

function counter([name, count]) {
  const picture = () => icon(COUNTER_ICONS[name] || "sparkle");
  const drawn = Array.from({ length: count > MOST_COUNTERS_DRAWN ? 1 : count }, picture);
  const element = make("span", `counter ${name}`, ...drawn, make("b", "", String(count)));
  element.setAttribute("role", "img");
  return labelled(mark(element, { many: count > MOST_COUNTERS_DRAWN }), `${name} ${count}`);
}

export function conditions(fighter) {
  const chip = (picture, label) => make("span", "condition", icon(picture), make("span", "", label));
  if (isFreed(fighter)) return make("div", "conditions", chip("heart", "freed!"));
  if (!fighter.in_play) return make("div", "conditions", chip("zzz", fighter.side === "heroes" ? "resting" : "out"));
  const counters = Object.entries(fighter.counters).filter(([, count]) => count);
  const names = fighter.conditions.filter((name) => !(name === "corrupted" && fighter.counters.darkness));
  const chips = names.map((name) => chip(CONDITION_ICONS.get(name) || "sparkle", name));
  return make("div", "conditions", ...counters.map(counter), ...chips);
}
