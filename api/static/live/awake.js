// Keeping the screen on while the camera watches, since a locked phone pauses its camera.
import { cell } from "../lib/cell.js";

/** True while the screen should stay on, and the browser will not see to it. */
export const maySleep = cell(false);
let wanted = false;
let lock = null;

async function ask() {
  if (!wanted || document.hidden || lock) return;
  lock = navigator.wakeLock?.request("screen").catch(() => null);
  const granted = await lock;
  maySleep.set(wanted && !granted);
  if (granted) granted.onrelease = () => (lock = null);
  else lock = null;
}
// WebKit grants it only just after a tap, and every browser takes it back when the page is hidden.
addEventListener("click", ask, true);
document.addEventListener("visibilitychange", ask);

export function stayAwake() {
  wanted = true;
  ask();
}

export function allowSleep() {
  wanted = false;
  maySleep.set(false);
  lock?.then((granted) => !wanted && granted?.release());
}
