// What settles an argument about a hand: a knock over the limit, and a layoff or meld that was missed.
import { api } from "../lib/client.js";
import { useAnswer } from "../lib/requests.js";
import { html } from "../lib/ui.js";
import { kindName, whoScores } from "../lib/words.js";
import { SmallCards } from "../parts/card.js";

/** For an `entry` with no score: each whole hand in melds, as `hands`, and the ruling if it is `over_limit`. */
export function useUnscored(entry, rules) {
  const { knocker, defender, knocker_melds, upcard } = entry || {};
  const cards = entry && { knocker, defender, knocker_melds, upcard, rules };
  const { value, fresh } = useAnswer(async () => cards && api.score({ body: cards }), cards);
  return fresh && value?.hands ? value : null;
}

/** The headline of `cards` that have no score. */
export function unscoredWords(unscored, cards) {
  const doubt = cards.some(({ sure, seat }) => sure === false && seat !== null) ? "?" : "";
  const hands = Object.values(unscored?.hands ?? {});
  if (unscored?.over_limit) return `Over the limit${doubt}`;
  const alone = new Set(cards.map(({ seat }) => seat).filter((seat) => seat !== null)).size === 1;
  return alone && hands.length === 1 ? `One hand counts ${hands[0].count}${doubt}` : "No score yet";
}

/** The one whole hand of a photo, small enough to stand above it. `nameOf(side)` heads it. */
export function WaitingHand({ unscored, nameOf }) {
  const [only, other] = Object.entries(unscored?.hands ?? {});
  if (!only || other || unscored.over_limit) return null;
  const [side, hand] = only;
  const piles = [...hand.melds.map(({ cards }) => cards), hand.deadwood.map(({ card }) => card)];
  return html`
    <section class="panel" aria-label="The hand so far">
      <h2 class="eyebrow">${nameOf(side)}</h2>
      <div class="groups">${piles.map((cards) => html`<${SmallCards} cards=${cards} />`)}</div>
      <p><b>Count: ${hand.sum}</b>, with the best melds and no layoffs.</p>
    </section>
  `;
}

/** The melds and the sum that make a knock illegal and, unless it is `settled`, what can happen next. */
export function OverLimit({ unscored, settled, onAgree }) {
  if (!unscored?.over_limit) return null;
  const { why, legal_count: legal, what_next: next } = unscored.over_limit;
  const { melds, deadwood, sum } = unscored.hands.knocker;
  return html`
    <section class="panel" aria-label="The knock is over the limit">
      <h2>${legal === null ? "Even the best melds leave too much" : "As laid, the melds leave too much"}</h2>
      <div class="groups">${melds.map(({ cards }) => html`<${SmallCards} cards=${cards} />`)}</div>
      <div class="notice">
        <${SmallCards} cards=${deadwood.map(({ card }) => card)} />
        <p><b>Deadwood: ${sum}.</b> ${why} ${legal !== null && `Melded another way, the count is ${legal}.`}</p>
      </div>
      ${!settled && html`<h3>What can happen next</h3>${next.map((step) => html`<p>${step}</p>`)}`}
      ${onAgree && html`<button class="button" onClick=${onAgree}>Agree on a score instead</button>`}
    </section>
  `;
}

/** Marks a `play` of the defender's as missed, or takes that back. `onMissed` gets all the cards that are then marked. */
export function MarkMissed({ play, missed = [], onMissed }) {
  if (!play) return null;
  // By place, since two jokers look alike.
  const others = missed.filter((card, place) => !play.cards.includes(card) || place !== missed.indexOf(card));
  return html`
    <button class="button" onClick=${() => onMissed(play.missed ? others : [...missed, ...play.cards])}>
      ${play.missed ? "It was not missed" : `Mark this ${play.name} as missed`}
    </button>
  `;
}

/** The score with what was missed, which stands, beside the score with the best play. */
export function BothScores({ breakdown, names, onBestPlay }) {
  if (!breakdown?.best_defence) return null;
  const score = (label, each) => html`
    <p>
      <span class="eyebrow">${label}</span>
      <b>${whoScores(each, names)}</b>
      <span class="small">${kindName(each.kind)}, ${each.knocker.count} against ${each.defender.count}</span>
    </p>
  `;
  return html`
    <section class="panel" aria-label="Both scores">
      <div class="both-scores">${score("As laid", breakdown)} ${score("With the best play", breakdown.best_defence)}</div>
      ${onBestPlay && html`<button class="button" onClick=${onBestPlay}>Score the best play instead</button>`}
    </section>
  `;
}
