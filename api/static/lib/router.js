// Every screen has an address after the #, so Back works and a reload returns to the same place.
import { cell } from "./cell.js";

const current = () => location.hash.slice(1) || "/";

export const path = cell(current());

// Dialogs share one entry in the history, on top of their screen's, so that Back closes them. The entry stays when a
// dialog is closed by a tap, because going back takes a moment, in which the player may already have gone on.
const onDialogEntry = () => Boolean(history.state?.dialog);
const dialogs = [];
let wasOnDialogEntry = onDialogEntry();
let replacing = false;

function addDialogEntry() {
  if (onDialogEntry() || replacing) return;
  history.pushState({ dialog: true }, "");
  wasOnDialogEntry = true;
}

function arrived() {
  const leftDialogEntry = wasOnDialogEntry && !onDialogEntry();
  wasOnDialogEntry = onDialogEntry();
  if (replacing) {
    replacing = false;
    history.replaceState(null, "", `#${path.get()}`);
  } else if (current() !== path.get()) path.set(current());
  else if (leftDialogEntry && !dialogs.length) history.back();
  else if (leftDialogEntry) {
    dialogs.at(-1)();
    if (dialogs.length > 1) addDialogEntry();
  }
}
addEventListener("popstate", arrived);
addEventListener("hashchange", arrived);

/** Let the browser's Back call `close` instead of leaving the screen, until the returned function is called. */
export function closeOnBack(close) {
  dialogs.push(close);
  addDialogEntry();
  return () => dialogs.splice(dialogs.indexOf(close), 1);
}

export function go(to) {
  if (replacing) path.set(to);
  else location.hash = to;
}

/** Go on without leaving the screen in the history: Back must not return to a hand that is saved. */
export function replace(to) {
  if (!onDialogEntry()) history.replaceState(null, "", `#${to}`);
  else if (!replacing) {
    replacing = true;
    history.back();
  }
  path.set(to);
}

/** The address of a screen inside a game, or of the same screen for a hand scored without one. */
export const within = (gameId, rest = "") => (gameId ? `/game/${gameId}${rest}` : rest || "/");

/** The values of a pattern's `:ids` and `*texts`, or null if the address is another screen's. */
export function match(pattern, address) {
  const groups = pattern.replace(/:(\w+)/g, "(?<$1>[\\w-]+)").replace(/\*(\w+)/g, "(?<$1>[^/]+)");
  const found = address.match(new RegExp(`^${groups}$`));
  try {
    return (
      found &&
      Object.fromEntries(Object.entries(found.groups ?? {}).map(([name, text]) => [name, decodeURIComponent(text)]))
    );
  } catch {
    // A % that stands for no letter.
    return null;
  }
}
