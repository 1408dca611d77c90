// A player's name where there may be no room for all of it.
import { classes, html } from "../lib/ui.js";

// A shorter start takes no more room than its first letter and an ellipsis would.
const SHORTEST_CUT = 3;

/** @param {string} name */
const lettersOf = (name) => name.match(/\P{M}\p{M}*/gu) ?? [];

/**
 * @param {string[]} letters
 * @param {string} other
 */
function sharedWith(letters, other) {
  const theirs = lettersOf(other);
  const differs = letters.findIndex((letter, at) => letter.toLowerCase() !== theirs[at]?.toLowerCase());
  return differs < 0 ? letters.length : differs;
}

/**
 * If it begins like another of `among`, the letters that they share are cut first, so that Alexander and Alexandra
 * become "Al…er" and "Al…ra". It belongs in a `.clip`, and `after` are any words that follow it there.
 * @param {{name: string, among: string[], after?: string}} props
 */
export function Name({ name, among, after = "" }) {
  const letters = lettersOf(name);
  const shared = Math.max(0, ...among.map((other) => (other === name ? 0 : sharedWith(letters, other))));
  if (!shared) return name + after;
  return html`<span class="told-apart" dir="auto"
    ><span class="unseen">${name + after}</span
    ><span
      class=${classes(shared >= SHORTEST_CUT && "cut-first")}
      aria-hidden="true"
      data-shared=${letters.slice(0, shared).join("")}
      data-rest=${letters.slice(shared).join("") + after}
    ></span
  ></span>`;
}
