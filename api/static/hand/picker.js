// Both hands tapped in on the grid.
import { JOKER, USUAL_HAND } from "../lib/cards.js";
import { html } from "../lib/ui.js";
import { capitalised } from "../lib/words.js";
import { HandBuilder, Tray } from "../parts/hand-builder.js";
import { Icon } from "../parts/icon.js";
import { Screen } from "../parts/screen.js";
import { Undo } from "./review.js";

const SIDES = ["knocker", "defender"];

export const heldAt = (cards, seat) => cards.filter((each) => each.seat === seat).map(({ card }) => card);

/** `work.cards` are `{card, seat}`, the knocker's in seat 0, and `work.seat` is the hand being filled. */
export function Picker({ title, work, edit, undo }) {
  const { cards, seat } = work;
  const copiesOf = (card) => cards.filter((each) => each.card === card);

  function fill(next) {
    const filled = heldAt(next, seat).length >= USUAL_HAND && heldAt(cards, seat).length < USUAL_HAND;
    const both = filled && heldAt(next, 1 - seat).length >= USUAL_HAND;
    work.change({ cards: next, seat: filled && !both ? 1 - seat : seat, picking: !both });
  }
  function toggle(card) {
    const copies = copiesOf(card);
    const spare = copies.length < (card === JOKER ? work.rules.jokers : 1);
    const own = copies.filter((each) => each.seat === seat);
    const without = (gone) => cards.filter((each) => !gone.includes(each));
    if (!spare && own.length) return work.change({ cards: without(own) });
    // A card that the other hand holds changes hands.
    fill([...without(spare ? [] : copies.slice(0, 1)), { card, seat }]);
  }
  // Typing takes nothing from the other hand: a card typed into both is for the players to sort out.
  function addTyped(typed) {
    const added = typed.filter((card) => card === JOKER || !heldAt(cards, seat).includes(card));
    fill([...cards, ...added.map((card) => ({ card, seat }))]);
  }
  function dress(card) {
    const seats = copiesOf(card).map((each) => each.seat);
    if (!seats.length) return {};
    return {
      look: seats.includes(seat) ? "chosen" : "taken",
      note: seats.map((at) => `the ${SIDES[at]}'s`).join(" and "),
    };
  }

  const done = html`
    <button
      class="button primary"
      disabled=${SIDES.some((_, at) => !heldAt(cards, at).length)}
      onClick=${() => work.change({ picking: false })}
    >
      Score
    </button>
  `;
  const clear = html`
    <button class="round" aria-label="Clear both hands" onClick=${() => edit({ cards: [], melds: null, otherMelds: null, seat: 0 })}>
      <${Icon} name="bin" />
    </button>
  `;
  return html`
    <${Screen} look="building" title=${title} back=${work.origin} action=${cards.length > 0 ? clear : html`<${Undo} onUndo=${undo} />`} wide>
      <${HandBuilder}
        whose="the ${SIDES[seat]}'s cards"
        jokers=${work.rules.jokers}
        onPick=${toggle}
        onTyped=${addTyped}
        ...${{ dress, done }}
      >
        ${SIDES.map(
          (side, at) => html`
            <${Tray}
              name=${capitalised(side)}
              cards=${heldAt(cards, at)}
              active=${at === seat}
              onChoose=${() => work.change({ seat: at })}
            />
          `,
        )}
      <//>
    <//>
  `;
}
