// Both hands tapped in on the grid.
import { JOKER } from "../lib/cards.js";
import { html } from "../lib/ui.js";
import { CardGrid } from "../parts/card-grid.js";
import { Choice } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { Screen } from "../parts/screen.js";

// Only to move on by itself at the usual moment: how many cards may be held is for the server to say.
const USUAL_HAND = 10;
const SIDES = ["knocker", "defender"];

/** `work.cards` are `{card, seat}`, the knocker's in seat 0, and `work.seat` is the hand being filled. */
export function Picker({ title, work }) {
  const { cards, seat } = work;
  const size = (among, at) => among.filter((each) => each.seat === at).length;

  function toggle(card) {
    const copies = cards.filter((each) => each.card === card);
    const spare = copies.length < (card === JOKER ? work.rules.jokers : 1);
    const own = copies.filter((each) => each.seat === seat);
    const without = (gone) => cards.filter((each) => !gone.includes(each));
    if (!spare && own.length) return work.change({ cards: without(own), melds: null });
    // A card that the other hand holds changes hands.
    const next = [...without(spare ? [] : copies.slice(0, 1)), { card, seat }];
    const filled = size(next, seat) === USUAL_HAND;
    const both = filled && size(next, 1 - seat) >= USUAL_HAND;
    work.change({ cards: next, melds: null, seat: filled && !both ? 1 - seat : seat, picking: !both });
  }
  function dress(card) {
    const seats = cards.filter((each) => each.card === card).map((each) => each.seat);
    if (!seats.length) return {};
    return {
      look: seats.includes(seat) ? "chosen" : "taken",
      badge: seats.map((at) => SIDES[at][0].toUpperCase()).join(""),
      note: seats.map((at) => `the ${SIDES[at]}'s`).join(" and "),
    };
  }

  const dock = html`<div class="spread whose">
    <${Choice}
      label="Whose cards"
      options=${[[0, `Knocker · ${size(cards, 0)}`], [1, `Defender · ${size(cards, 1)}`]]}
      value=${seat}
      onChange=${(at) => work.change({ seat: at })}
    />
    <button
      class="button"
      disabled=${!size(cards, 0) || !size(cards, 1)}
      onClick=${() => work.change({ picking: false })}
    >
      Score
    </button>
  </div>`;
  const clear = html`
    <button
      class="round"
      aria-label="Clear both hands"
      onClick=${() => work.change({ cards: [], melds: null, seat: 0 })}
    >
      <${Icon} name="bin" />
    </button>
  `;
  return html`
    <${Screen} title=${title} back=${work.origin} action=${cards.length > 0 && clear} dock=${dock} wide>
      <div class="picker">
        <p role="status"><b>Tap the ${SIDES[seat]}'s cards</b></p>
        <${CardGrid} jokers=${work.rules.jokers} onPick=${toggle} dress=${dress} />
      </div>
    <//>
  `;
}
