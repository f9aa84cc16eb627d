// Choosing a hero's face.

import { post } from "../shared/box.js";
import { button, byId, labelled, make } from "../shared/dom.js";
import { medallion } from "../shared/pieces.js";

export function offerFaces(hero, faces, stepNow) {
  const dialog = byId("faces");
  const choice = (face) => {
    const wearing = { ...hero, in_play: true, health: 1, portrait: { ...hero.portrait, drawing: face } };
    const element = button("face", medallion(wearing), () => {
      dialog.close();
      post("/face", { hero: hero.name, face }, stepNow());
    });
    element.setAttribute("aria-pressed", face === hero.portrait.drawing);
    return labelled(element, face.replace("-", " with "));
  };
  const title = make("h2", "", `Pick a face, ${hero.player || hero.name}!`);
  dialog.replaceChildren(title, ...faces.map(choice), button("close", "Keep mine", () => dialog.close()));
  dialog.showModal();
}
