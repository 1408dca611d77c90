// The second of the two taps that change a card.
import { spoken } from "../lib/cards.js";
import { html } from "../lib/ui.js";
import { capitalised, UNNAMED } from "../lib/words.js";
import { Card } from "../parts/card.js";
import { CardGrid } from "../parts/card-grid.js";
import { Dialog } from "../parts/dialog.js";
import { Crop } from "../parts/photo.js";
import { MarkMissed } from "./rulings.js";

/** A card beside its place in the photo, and why it is melded, laid off or deadwood. */
const CardFacts = ({ tableCard, draft, children }) => html`
  <div class="card-facts">
    ${draft && tableCard.box ? html`<${Crop} draft=${draft} ...${tableCard} />` : html`<${Card} card=${tableCard.card} />`}
    <div class="stack grow">${tableCard.why && html`<p class="small">${tableCard.why}</p>`}${children}</div>
  </div>
`;

/** Marks the cards that are already in a hand. They can still be picked, since either reading may be the wrong one. */
const marking = (table, own) => (card) => {
  if (card === own) return { look: "chosen", note: "as it is now" };
  return table.cards.some((each) => each.card === card && each.seat != null)
    ? { look: "taken", note: "in a hand" }
    : {};
};

/** A side's player by name, or as "the knocker" while nobody has said who that is. */
const holder = (names, side) => (names === UNNAMED ? `the ${side}` : names[side]);

export function CardEditor({ table, names, tableCard, jokers, onClose }) {
  const then = (act) => () => {
    onClose();
    act();
  };
  const pick = (card) => then(() => table.change(tableCard, card))();
  const move = (seat, words) =>
    tableCard.seat !== seat &&
    html`<button class="button" onClick=${then(() => table.move(tableCard, seat))}>${words}</button>`;
  const alternatives = (tableCard.alternatives ?? []).filter((card) => card !== tableCard.card);
  const offered = tableCard.sure === false ? [tableCard.card, ...alternatives] : alternatives;
  return html`
    <${Dialog} title=${capitalised(spoken(tableCard.card))} onClose=${onClose}>
      <${CardFacts} tableCard=${tableCard.sure === false ? { ...tableCard, why: null } : tableCard} draft=${table.draft}>
        ${
          offered.length > 0 &&
          html`
            <div class="fan" role="group" aria-label="Likely cards">
              ${offered.map((card) => html`<${Card} card=${card} onClick=${() => pick(card)} />`)}
            </div>
          `
        }
      <//>
      <${MarkMissed} play=${tableCard.play} missed=${table.entry.missed} onMissed=${(cards) => then(() => table.miss(cards))()} />
      <div class="buttons moves">
        ${move(table.knockerSeat, `To ${holder(names, "knocker")}`)} ${move(1 - table.knockerSeat, `To ${holder(names, "defender")}`)}
        ${move(null, tableCard.box && table.keepsIgnored ? "Remove to ignored" : "Remove")}
      </div>
      <p class="soft small">If it is another card, tap the right one.</p>
      <${CardGrid} jokers=${jokers} onPick=${pick} dress=${marking(table, tableCard.card)} />
    <//>
  `;
}

export function CardAdder({ table, names, seat, jokers, onClose }) {
  function pick(card) {
    onClose();
    table.add(seat, card);
  }
  return html`
    <${Dialog} title="Add to ${holder(names, seat === table.knockerSeat ? "knocker" : "defender")}'s hand" onClose=${onClose}>
      <${CardGrid} jokers=${jokers} onPick=${pick} dress=${marking(table)} />
    <//>
  `;
}

/** The same card on a saved hand, where it is only looked at. */
export const CardViewer = ({ tableCard, draft, onClose, children }) => html`
  <${Dialog} title=${capitalised(spoken(tableCard.card))} onClose=${onClose}>
    <${CardFacts} tableCard=${tableCard} draft=${draft} />
    ${children}
  <//>
`;
