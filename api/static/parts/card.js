import { isRed, JOKER, rankLabel, spoken } from "../lib/cards.js";
import { classes, html } from "../lib/ui.js";

// Drawn, because phones turn the suit characters into emoji of their own size and colour.
const PIPS = {
  S: "M10 0C7.5 4 1 7.5 1 12a4.2 4.2 0 007.8 2.2C8.6 17 8 18.5 6.5 20h7c-1.5-1.5-2.1-3-2.3-5.8A4.2 4.2 0 0019 12c0-4.5-6.5-8-9-12z",
  H: "M10 19.5C7.5 15 .5 11.5.5 6A4.9 4.9 0 0110 4.5 4.9 4.9 0 0119.5 6c0 5.5-7 9-9.5 13.5z",
  C: "M10 0a4.3 4.3 0 00-2.9 7.5 4.5 4.5 0 101.9 6C8.8 17 8 18.5 6.5 20h7c-1.5-1.5-2.3-3-2.5-6.5a4.5 4.5 0 101.9-6A4.3 4.3 0 0010 0z",
  D: "M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10 4.5-4.5 8-10z",
  star: "M10 .5l2.8 6.4 6.9.7-5.2 4.6 1.5 6.8-6-3.5-6 3.5 1.5-6.8L.3 7.6l6.9-.7z",
};

/** The outline of a card's suit, as a path on a 20 by 20 square. */
export const pipOf = (card) => PIPS[card === JOKER ? "star" : card[1]];

function Face({ card }) {
  const joker = card === JOKER;
  return html`
    <span class=${joker ? "rank word" : "rank"} aria-hidden="true">${joker ? "Joker" : rankLabel(card[0])}</span>
    <svg class="pip" viewBox="0 0 20 20" aria-hidden="true"><path d=${pipOf(card)} /></svg>
  `;
}

/**
 * A playing card, which is a button when it has an `onClick`.
 * `badge` is a few characters on its corner, and `note` says the same to a screen reader.
 */
export function Card({ card, badge, note, look, onClick, ...rest }) {
  const Tag = onClick ? "button" : "span";
  return html`
    <${Tag}
      class=${classes("card", isRed(card) && "red", look)}
      type=${onClick && "button"}
      role=${onClick ? undefined : "img"}
      aria-label=${note ? `${spoken(card)}, ${note}` : spoken(card)}
      data-card=${card}
      onClick=${onClick}
      ...${rest}
    >
      <${Face} card=${card} />
      ${badge != null && html`<span class="badge" aria-hidden="true">${badge}</span>`}
    <//>
  `;
}

/** Cards side by side that are only looked at. */
export const SmallCards = ({ cards }) =>
  html`<div class="fan tight">${cards.map((card) => html`<${Card} card=${card} />`)}</div>`;
