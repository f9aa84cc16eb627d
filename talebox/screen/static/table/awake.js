// Browsers keep a screen awake only for a page on the box itself. Anywhere else, say so once.

import { byId } from "../shared/dom.js";

const TOLD = "told-of-sleep";

function warn() {
  byId("dozy").hidden = Boolean(localStorage.getItem(TOLD));
}

function holdLock() {
  if (!navigator.wakeLock) warn();
  else if (!document.hidden) navigator.wakeLock.request("screen").catch(() => null);
}

export function stayAwake() {
  byId("dozy").addEventListener("click", () => {
    byId("dozy").hidden = true;
    localStorage.setItem(TOLD, "yes");
  });
  document.addEventListener("visibilitychange", holdLock);
  holdLock();
}
