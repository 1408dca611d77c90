import { JOKER, RANKS, SUIT_NAMES, SUITS } from "../lib/cards.js";
import { html } from "../lib/ui.js";
import { Card } from "./card.js";

/** Arrow keys walk the grid as it is drawn: a suit is a column on a phone, and a row on a laptop. */
function walk(event) {
  const cards = [...event.currentTarget.querySelectorAll("button")];
  const from = cards.indexOf(event.target);
  const [along, across] = [1, RANKS.length];
  const [right, down] = cards[0].offsetTop === cards[1].offsetTop ? [along, across] : [across, along];
  const to = cards[from + { ArrowLeft: -right, ArrowRight: right, ArrowUp: -down, ArrowDown: down }[event.key]];
  if (!to) return;
  event.preventDefault();
  to.focus();
}

/** The whole deck, four suits by thirteen ranks. `dress(card)` gives a card's `look` and `note`. */
export function CardGrid({ onPick, dress = () => ({}), jokers = 0 }) {
  const key = (card) => html`<${Card} card=${card} onClick=${() => onPick(card)} ...${dress(card)} />`;
  return html`
    <div class="grid" role="group" aria-label="All cards" onKeyDown=${walk}>
      <div class="suits">
        ${SUITS.map(
          (suit) => html`
            <div class="suit" role="group" aria-label=${SUIT_NAMES[suit]}>${RANKS.map((rank) => key(rank + suit))}</div>
          `,
        )}
      </div>
      ${jokers > 0 && key(JOKER)}
    </div>
  `;
}
