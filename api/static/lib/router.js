// Every screen has an address after the #, so Back works and a reload returns to the same place.
import { cell } from "./cell.js";

const current = () => location.hash.slice(1) || "/";

export const path = cell(current());

// Each entry of the history holds its `trail`: the addresses of the entries before it, with null for a dialog's.
// Dialogs share one entry in the history, on top of their screen's, so that Back closes them. The entry stays when a
// dialog is closed by a tap, because going back takes a moment, in which the player may already have gone on.
const dialogs = [];
let here = { address: current(), trail: [], ...history.state };
/** The address that `replace` is going back to, until the history has followed. */
let returningTo = null;

history.scrollRestoration = "manual";
history.replaceState(here, "");

/** The trail of an entry that has just been added. A browser drops old entries, and all when its history is cleared. */
const onward = () => [...here.trail, here.dialog ? null : here.address].slice(1 - history.length);

function rewrite(entry) {
  here = entry;
  history.replaceState(here, "", `#${here.address}`);
}

function push(entry) {
  history.pushState(null, "");
  rewrite({ ...entry, trail: onward() });
}

function addDialogEntry() {
  if (!here.dialog && !returningTo) push({ address: here.address, dialog: true });
}

function returned() {
  rewrite({ address: returningTo, trail: here.trail });
  if (path.get() !== returningTo) push({ address: path.get() });
  returningTo = null;
  if (dialogs.length) addDialogEntry();
}

addEventListener("popstate", ({ state }) => {
  const [left, address] = [here, current()];
  if (!state) {
    // A link has made this entry, or has taken the place of one with the same address.
    returningTo = null;
    rewrite(address === left.address ? left : { address, trail: onward() });
    return path.set(address);
  }
  here = { address, trail: [], ...state };
  if (returningTo) returned();
  else if (address !== path.get()) path.set(address);
  else if (left.dialog && !here.dialog) {
    if (!dialogs.length) return history.back();
    dialogs.at(-1)();
    if (dialogs.length > 1) addDialogEntry();
  }
});

// A link that is followed while the history is still going back would be overtaken by it.
addEventListener("click", (event) => {
  const link = returningTo && !event.defaultPrevented && event.target.closest?.("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  go(link.hash.slice(1));
});

/** Let the browser's Back call `close` instead of leaving the screen, until the returned function is called. */
export function closeOnBack(close) {
  dialogs.push(close);
  addDialogEntry();
  return () => dialogs.splice(dialogs.indexOf(close), 1);
}

export function go(to) {
  if (returningTo) path.set(to);
  else location.hash = to;
}

/**
 * Go on without leaving the screen in the history: Back must not return to a hand that is saved. If the players came
 * from `to`, the history goes back there, so that it does not grow by a step with each hand.
 */
export function replace(to) {
  if (returningTo) returningTo = to;
  else {
    const { trail, dialog } = here;
    const back = trail.includes(to) ? trail.length - trail.lastIndexOf(to) : Number(Boolean(dialog));
    rewrite({ ...here, address: to });
    if (back > 0 && back < history.length) {
      returningTo = to;
      history.go(-back);
    }
  }
  path.set(to);
}

/** The `onClick` of a link that leads back. */
export function goBack(event) {
  event.preventDefault();
  replace(event.currentTarget.hash.slice(1));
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
