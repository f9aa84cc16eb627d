// The second half of a double tap lands on whatever has taken the first one's place, so it is dropped.

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;

let last;

function isSecondHalf(tap) {
  if (!last || tap.timeStamp - last.timeStamp > DOUBLE_TAP_MS) return false;
  const isByKey = !tap.detail;
  return isByKey ? tap.target === last.target : Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER_PX;
}

// Buttons of the class "repeats" are meant to be tapped many times.
export function dropDoubleTaps() {
  const look = (tap) => {
    const button = tap.target.closest("button");
    if (!button) return;
    const repeats = button.matches(".repeats");
    if (!(repeats && last && last.repeats) && isSecondHalf(tap)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      last = { timeStamp: tap.timeStamp, x: tap.x, y: tap.y, target: tap.target, repeats };
    }
  };
  document.addEventListener("click", look, { capture: true });
}
