// The children's view. It draws the frame that the voice has reached, and not the game as it is now.

import { follow, post } from "../shared/box.js";
import { byId, fill, icon, make, mark } from "../shared/dom.js";
import { showActivity, showHeard } from "../shared/pieces.js";
import { dropDoubleTaps } from "../shared/taps.js";
import { optionButtons } from "./adventure.js";
import { stayAwake } from "./awake.js";
import { rollOf } from "./dice.js";
import { offerFaces } from "./faces.js";
import { fitCaption, fitStage } from "./fit.js";
import { isTale, stageOf } from "./stage.js";

const CONFETTI = 24;

const [arena, stage, caption] = ["arena", "stage", "caption"].map(byId);
const footer = document.querySelector("footer");
let scene;
let finished; // The last reply that was said to its end.

function confetti() {
  return Array.from({ length: CONFETTI }, (_, place) => {
    const piece = icon(["star", "heart", "sparkle"][place % 3]);
    piece.style.left = `${(100 * place) / CONFETTI}%`;
    piece.style.animationDelay = `${Math.random() * 1.5}s`;
    return piece;
  });
}

function invitationOf({ address, code, qr }) {
  if (!code) return [make("p", "", "Too many wrong codes were tried. Ask “what is the screen code” for a new one.")];
  const picture = Object.assign(make("img", ""), { src: qr, alt: "QR code" });
  return [picture, make("p", "", `Scan this, or open ${address} and give the code`), make("b", "code", code)];
}

function showCaption({ reply, sentences, saying, beat }) {
  const { die } = beat;
  const isNewDie = fill(byId("roll"), die, () => (die ? rollOf(die) : []));
  const spans = () => sentences.flatMap((sentence, place) => [place && " ", make("span", "", sentence)]);
  if (fill(caption, sentences, () => [make("p", "", ...spans())]) || isNewDie) fitCaption(footer, caption);
  if (saying === null || (saying === sentences.length - 1 && scene.activity !== "speaking")) finished = reply;
  const isTalking = reply !== finished;
  caption.querySelectorAll("span").forEach((span, place) => {
    const isNow = isTalking && place === saying;
    mark(span, { said: isTalking && place < saying, saying: isNow, "to-come": isTalking && place > saying });
    if (isNow) caption.scrollTop = span.offsetTop + span.offsetHeight - caption.clientHeight * 0.9;
  });
}

function showOptions(beat) {
  const { adventure, step } = beat.board;
  const options = adventure ? adventure.options : [];
  const choose = (option) => post("/choose", { option }, step);
  mark(byId("options"), { brief: !isTale(beat) });
  fill(byId("options"), [options, step], () => optionButtons(options, choose));
}

function showStage(beat, before) {
  const names = Object.keys(beat.badges);
  const fresh = new Set(names.filter((name) => before && before.badges[name] !== beat.badges[name]));
  const chooseFace = (hero) => offerFaces(hero, scene.faces, () => scene.step);
  mark(stage, { tale: isTale(beat) });
  if (fill(stage, { ...beat, die: null }, () => stageOf({ beat, fresh, chooseFace }))) refitStage();
}

function refitStage() {
  fitStage(arena, stage);
  const inView = stage.querySelector(".fresh") || stage.querySelector(".acting, .up");
  if (inView) inView.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function show(latest) {
  const before = scene && scene.frame.beat;
  scene = latest;
  const { frame, invitation } = scene;
  const { board } = frame.beat;
  document.body.dataset.game = board.game;
  document.body.classList.remove("lost");
  byId("title").textContent = board.adventure ? board.adventure.title : board.encounter || board.title;
  showActivity(byId("activity"), scene.activity);
  showHeard(byId("heard"), scene.heard);
  byId("invite").hidden = !invitation;
  fill(byId("invitation"), invitation, () => (invitation ? invitationOf(invitation) : []));
  const isParty = isTale(frame.beat) ? board.adventure.ended : board.ending === "won";
  fill(byId("confetti"), isParty, () => (isParty ? confetti() : []));
  showCaption(frame);
  showOptions(frame.beat);
  showStage(frame.beat, before);
}

function lost() {
  finished = undefined;
  document.body.classList.add("lost");
  showActivity(byId("activity"), "lost");
}

addEventListener("resize", () => fitCaption(footer, caption));
new ResizeObserver(refitStage).observe(arena, { box: "border-box" });
dropDoubleTaps();
stayAwake();
history.replaceState(null, "", location.pathname);
follow("/events", show, lost);
