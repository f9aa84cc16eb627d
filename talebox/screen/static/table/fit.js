// Making things as big as the screen allows. Everything on the stage is sized in ems.

const TRIAL_EM = 10;
const LARGEST_SHARE = 1 / 22; // Of the screen's shorter side.
const MOST_ABREAST = 12;
const HALVINGS = 6;

const shorterSide = () => Math.min(innerWidth, innerHeight);
const smallestText = () => Math.max(12, shorterSide() / 75);
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

// Gives false if it does not fit even at the smallest.
function largestThatFits(element, smallest, largest, fits) {
  const fitsAt = (size) => {
    element.style.fontSize = `${size}px`;
    return fits();
  };
  if (fitsAt(largest)) return true;
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (smallest + largest) / 2;
    if (fitsAt(middle)) smallest = middle;
    else largest = middle;
  }
  return fitsAt(smallest);
}

// Tries each number of cards abreast, and keeps the one that gives the biggest cards.
// On an upright screen the sides face each other up and down, unless they come out bigger side by side.
function fitRows(arena, stage) {
  const rows = [...stage.querySelectorAll(".cards")];
  const cards = stage.querySelectorAll(".card").length;
  const arrange = ({ abreast, upright }) => {
    stage.classList.toggle("upright", upright);
    stage.style.setProperty("--abreast", abreast);
    for (const row of rows) {
      const count = row.children.length;
      const lines = Math.ceil(count / abreast);
      row.style.setProperty("--across", upright ? Math.ceil(count / lines) : lines);
    }
  };
  const room = { width: arena.offsetWidth * 0.97, height: arena.offsetHeight * 0.97 };
  let best = { abreast: 1, upright: false, em: 0 };
  stage.style.fontSize = `${TRIAL_EM}px`;
  for (const upright of innerHeight > innerWidth ? [true, false] : [false]) {
    for (let abreast = 1; abreast <= Math.min(cards, MOST_ABREAST); abreast++) {
      arrange({ abreast, upright });
      const scale = Math.min(room.width / stage.offsetWidth, room.height / stage.offsetHeight);
      const em = Math.min(shorterSide() * LARGEST_SHARE, TRIAL_EM * scale);
      if (em > best.em) best = { abreast, upright, em };
    }
  }
  arrange(best);
  stage.style.fontSize = `${best.em}px`;
}

function isReadable(stage) {
  const texts = [...stage.querySelectorAll(".name, .player, .condition, .number")];
  return texts.every((text) => parseFloat(getComputedStyle(text).fontSize) >= smallestText());
}

export function fitStage(arena, stage) {
  if (!stage.matches(".tale")) {
    stage.classList.remove("crowded");
    fitRows(arena, stage);
    if (isReadable(stage)) return;
  }
  stage.classList.remove("upright");
  stage.classList.add("crowded");
  const fits = () => ![stage, ...stage.children].some(overflows);
  largestThatFits(stage, smallestText(), Math.max(shorterSide() / 32, 24), fits);
}

// The words shrink, then their box grows, and only then does it scroll.
export function fitCaption(footer, box) {
  footer.classList.remove("tall");
  box.style.fontSize = "";
  const usual = parseFloat(getComputedStyle(box).fontSize);
  const fits = largestThatFits(box, Math.max(13, usual * 0.55), usual, () => !overflows(box));
  footer.classList.toggle("tall", !fits);
  box.scrollTop = 0;
}
