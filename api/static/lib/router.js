// Every screen has an address after the #, so Back works and a reload returns to the same place.
import { cell } from "./cell.js";

const current = () => location.hash.slice(1) || "/";

export const path = cell(current());
addEventListener("hashchange", () => path.set(current()));

export function go(to) {
  location.hash = to;
}

/** Go on without leaving the screen in the history: Back must not return to a hand that is saved. */
export function replace(to) {
  location.replace(`#${to}`);
}

/** The address of a screen inside a game, or of the same screen for a hand scored without one. */
export const within = (gameId, rest = "") => (gameId ? `/game/${gameId}${rest}` : rest || "/");

/** The values of the `:names` in a pattern, or null if the address is another screen's. */
export function match(pattern, address) {
  const found = address.match(new RegExp(`^${pattern.replace(/:(\w+)/g, "(?<$1>[\\w-]+)")}$`));
  return found && { ...found.groups };
}
