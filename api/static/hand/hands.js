// Both hands as cards in melds, or as loose cards while they cannot be scored.
import { byRank, JOKER, printed, spoken } from "../lib/cards.js";
import { classes, html } from "../lib/ui.js";
import { counted } from "../lib/words.js";
import { Card } from "../parts/card.js";
import { Icon } from "../parts/icon.js";

const asJoker = (face) => ({ badge: printed(face), note: `as the ${spoken(face)}` });
const deadwoodGroup = (cards) => ({
  title: "Deadwood",
  cards: cards.map(({ card, value, text }) => ({ card, badge: value, note: `deadwood ${value ?? ""}`, why: text })),
});

/**
 * One side of a breakdown as `{title, colour, cards: [{card, badge, note, why, play}]}` groups.
 * A `play` is what the defender could have missed: its `name`, its `cards`, and whether it is marked as `missed`.
 */
export function groupsOf(breakdown, side) {
  const { melds, labels, layoffs = [], why, why_melded: whyMelded, why_laid_off: whyLaidOff } = breakdown[side];
  const laidOff = ({ card, onto }, place) => {
    const { mark, name } = breakdown.knocker.labels[onto];
    const play = { name: "layoff", cards: [card] };
    return { card, badge: `→${mark}`, note: `laid off on ${name.toLowerCase()} ${mark}`, why: whyLaidOff[place], play };
  };
  function melded(meld, index) {
    const jokers = breakdown.jokers.filter((joker) => joker.side === side && joker.meld === index);
    return meld.map((card, place) => ({
      card,
      why: whyMelded[index][place],
      play: side === "defender" && { name: "meld", cards: meld },
      ...(card === JOKER && asJoker(jokers.shift().stands_for)),
    }));
  }
  const missed = (breakdown[side].missed ?? []).flatMap((cards) => cards.map((card) => ({ card, cards })));
  const deadwood = deadwoodGroup(why).cards.map((each) => {
    const place = missed.findIndex(({ card }) => card === each.card);
    return place < 0 ? each : { ...each, play: { missed: true, cards: missed.splice(place, 1)[0].cards } };
  });
  return [
    ...melds.map((meld, index) => ({
      title: `${labels[index].name} ${labels[index].mark}`,
      colour: labels[index].colour,
      cards: melded(meld, index),
    })),
    { title: "Laid off", cards: layoffs.map(laidOff) },
    { title: "Missed", cards: deadwood.filter(({ play }) => play) },
    { title: "Deadwood", cards: deadwood.filter(({ play }) => !play) },
  ].filter((group) => group.cards.length > 0);
}

/** The same for a hand that the server has arranged on its own. */
export const groupsAlone = ({ melds, deadwood }) =>
  [
    ...melds.map(({ name, cards, faces, why }) => ({
      title: name,
      colour: "var(--accent)",
      cards: cards.map((card, place) => ({ card, why: why[place], ...(card === JOKER && asJoker(faces[place])) })),
    })),
    deadwoodGroup(deadwood),
  ].filter((group) => group.cards.length > 0);

export const Group = ({ title, colour, children }) => html`
  <div class=${classes("group", !colour && "loose")} role="group" aria-label=${title} style=${{ "--meld": colour }}>
    ${title && html`<span class="eyebrow" aria-hidden="true">${title}</span>`}
    <div class="fan">${children}</div>
  </div>
`;

/** Draws `groups`, matching each card to one of `held`, the cards that `onCard` is called with. */
export function Groups({ groups, held, onCard }) {
  const unplaced = [...held];
  function draw({ card, badge, note, why, play }) {
    const index = unplaced.findIndex((each) => each.card === card);
    // For a moment after a change, the score is still that of the cards before it.
    if (index < 0) return html`<${Card} card=${card} />`;
    const [tableCard] = unplaced.splice(index, 1);
    const doubt = tableCard.sure === false && { look: "unsure", badge: "?", note: note ? `${note}, unsure` : "unsure" };
    const open = () => onCard({ ...tableCard, why, play });
    return html`<${Card} key=${tableCard.id} card=${card} badge=${badge} note=${note} ...${doubt} onClick=${open} />`;
  }
  return html`
    <div class="groups">
      ${groups.map(({ title, colour, cards }) => html`<${Group} title=${title} colour=${colour}>${cards.map(draw)}<//>`)}
    </div>
  `;
}

export const loose = (held) => [
  { cards: [...held].sort((one, other) => byRank(one.card, other.card)).map(({ card }) => ({ card })) },
];

/**
 * `held` are this side's cards as `{id, card, sure}`. Until there is a `breakdown`, they may be `arranged` on their own.
 * With `onAdd` the hand can be added to.
 */
export function Hand({ side, name, where, breakdown, arranged, held, onCard, onAdd, children }) {
  const facts = [name.toLowerCase() !== side && side, where, !breakdown && counted(held.length, "card")].filter(
    Boolean,
  );
  const counts = breakdown?.[side] ?? arranged;
  const groups = breakdown ? groupsOf(breakdown, side) : arranged ? groupsAlone(arranged) : loose(held);
  return html`
    <section class="panel hand" aria-label="The ${side}'s hand">
      <div class="spread">
        <div class="grow">
          <h2 class="clip">${name}</h2>
          <p class="soft small">${facts.join(" · ")}</p>
        </div>
        ${counts && html`<p class="count"><span class="eyebrow">Count</span> ${counts.count}</p>`}
        ${
          onAdd &&
          html`<button class="round button" aria-label="Add a card to the ${side}'s hand" onClick=${onAdd}>
            <${Icon} name="plus" />
          </button>`
        }
      </div>
      <${Groups} groups=${groups} held=${held} onCard=${onCard} />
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
