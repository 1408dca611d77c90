// Both hands as cards in melds, or as loose cards while they cannot be scored.
import { byRank, JOKER, printed, spoken } from "../lib/cards.js";
import { classes, html } from "../lib/ui.js";
import { counted } from "../lib/words.js";
import { Card } from "../parts/card.js";
import { Icon } from "../parts/icon.js";

/** One side of a breakdown as `{title, colour, cards: [{card, badge, note, why}]}` groups. */
export function groupsOf(breakdown, side) {
  const { melds, labels, layoffs = [], why } = breakdown[side];
  const laidOff = ({ card, onto }) => {
    const { mark, name } = breakdown.knocker.labels[onto];
    return { card, badge: `→${mark}`, note: `laid off on ${name.toLowerCase()} ${mark}` };
  };
  function melded(meld, index) {
    const jokers = breakdown.jokers.filter((joker) => joker.side === side && joker.meld === index);
    return meld.map((card) => {
      const face = card === JOKER && jokers.shift().stands_for;
      return face ? { card, badge: printed(face), note: `as the ${spoken(face)}` } : { card };
    });
  }
  return [
    ...melds.map((meld, index) => ({
      title: `${labels[index].name} ${labels[index].mark}`,
      colour: labels[index].colour,
      cards: melded(meld, index),
    })),
    { title: "Laid off", cards: layoffs.map(laidOff) },
    {
      title: "Deadwood",
      cards: why.map(({ card, value, text }) => ({ card, badge: value, note: `deadwood ${value}`, why: text })),
    },
  ].filter((group) => group.cards.length > 0);
}

export const Group = ({ title, colour, children }) => html`
  <div class=${classes("group", !colour && "loose")} role="group" aria-label=${title} style=${{ "--meld": colour }}>
    ${title && html`<span class="eyebrow" aria-hidden="true">${title}</span>`}
    <div class="fan">${children}</div>
  </div>
`;

/** Draws `groups`, matching each card to one of `held`, the records that `onCard` is called with. */
function Groups({ groups, held, onCard }) {
  const unplaced = [...held];
  function draw({ card, badge, note, why }) {
    const index = unplaced.findIndex((each) => each.card === card);
    // For a moment after a change, the score is still that of the cards before it.
    if (index < 0) return html`<${Card} card=${card} />`;
    const [record] = unplaced.splice(index, 1);
    const doubt = record.sure === false && { look: "unsure", badge: "?", note: note ? `${note}, unsure` : "unsure" };
    const open = () => onCard({ ...record, why });
    return html`<${Card} key=${record.id} card=${card} badge=${badge} note=${note} ...${doubt} onClick=${open} />`;
  }
  return html`
    <div class="groups">
      ${groups.map(({ title, colour, cards }) => html`<${Group} title=${title} colour=${colour}>${cards.map(draw)}<//>`)}
    </div>
  `;
}

const loose = (held) => [
  { cards: [...held].sort((one, other) => byRank(one.card, other.card)).map(({ card }) => ({ card })) },
];

/** `held` are this side's cards as `{id, card, sure}`. With `onAdd` the hand can be added to. */
export function Hand({ side, name, where, breakdown, held, onCard, onAdd, children }) {
  const facts = [name.toLowerCase() !== side && side, where, !breakdown && counted(held.length, "card")].filter(
    Boolean,
  );
  return html`
    <section class="panel hand" aria-label="The ${side}'s hand">
      <div class="spread">
        <div class="grow">
          <h2 class="clip">${name}</h2>
          <p class="soft small">${facts.join(" · ")}</p>
        </div>
        ${breakdown && html`<p class="count"><span class="eyebrow">Count</span> ${breakdown[side].count}</p>`}
        ${
          onAdd &&
          html`<button class="round button" aria-label="Add a card to the ${side}'s hand" onClick=${onAdd}>
            <${Icon} name="plus" />
          </button>`
        }
      </div>
      <${Groups} groups=${breakdown ? groupsOf(breakdown, side) : loose(held)} held=${held} onCard=${onCard} />
      ${children}
    </section>
  `;
}

/** Cards in the photo that are nobody's, such as the discard pile. */
export const Ignored = ({ held, onCard }) =>
  held.length > 0 &&
  html`
    <section class="panel" aria-label="Ignored cards">
      <h2 class="eyebrow">Ignored: in neither hand</h2>
      <${Groups} groups=${loose(held)} held=${held} onCard=${onCard} />
    </section>
  `;
