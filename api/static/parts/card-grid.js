import { JOKER, RANKS, SUIT_NAMES, SUITS } from "../lib/cards.js";
import { html } from "../lib/ui.js";
import { Card } from "./card.js";

/** Arrow keys walk the grid as it is drawn, which is folded differently on a phone and on a laptop. */
function walk(event) {
  const cards = [...event.currentTarget.querySelectorAll("button")];
  const from = cards.indexOf(event.target);
  const inLine = (card) => Math.abs(card.offsetLeft - event.target.offsetLeft) < 2;
  const to = {
    ArrowLeft: () => cards[from - 1],
    ArrowRight: () => cards[from + 1],
    ArrowUp: () => cards.slice(0, from).findLast(inLine),
    ArrowDown: () => cards.slice(from + 1).find(inLine),
  }[event.key]?.();
  if (!to) return;
  event.preventDefault();
  to.focus();
}

/** The whole deck, four suits by thirteen ranks. `dress(card)` gives a card's `look`, `badge` and `note`. */
export function CardGrid({ onPick, dress = () => ({}), jokers = 0 }) {
  const key = (card) => html`<${Card} card=${card} onClick=${() => onPick(card)} ...${dress(card)} />`;
  return html`
    <div class="grid" role="group" aria-label="All cards" onKeyDown=${walk}>
      ${SUITS.map(
        (suit) => html`
          <div class="suit" role="group" aria-label=${SUIT_NAMES[suit]}>
            ${RANKS.map((rank) => key(rank + suit))} ${jokers > 0 && suit === SUITS.at(-1) && key(JOKER)}
          </div>
        `,
      )}
    </div>
  `;
}
