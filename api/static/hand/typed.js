// A hand entered as cards without a photo, or the cards of a saved hand being corrected.
import { api } from "../lib/client.js";
import { playedAs } from "../lib/game.js";
import { useAnswer } from "../lib/requests.js";
import { path } from "../lib/router.js";
import { html, useState } from "../lib/ui.js";
import { handName, sideNames } from "../lib/words.js";
import { dropWork, keptWork, useWork } from "../lib/work.js";
import { Card, SmallCards } from "../parts/card.js";
import { Photos } from "../parts/photo.js";
import { OverruleWarning } from "./agreed.js";
import { heldAt, Picker } from "./picker.js";
import { Arrangement } from "./rearrange.js";
import { Review } from "./review.js";
import { located, useSavedDraft } from "./saved-photos.js";

const seated = ({ knocker = [], defender = [] }) => [
  ...knocker.map((card) => ({ card, seat: 0 })),
  ...defender.map((card) => ({ card, seat: 1 })),
];

/** Why these cards have no score, with the ways out that the server offers. */
const Fault = ({ answer, declared, names, onDiscard, onDeclare }) => html`
  <section class="notice question">
    <h2>${answer.problem.message}</h2>
    ${
      answer.discards?.length > 0 &&
      html`
        <div class="fan" role="group" aria-label="Possible discards">
          ${answer.discards.map((card) => html`<${Card} card=${card} onClick=${() => onDiscard(card)} />`)}
        </div>
      `
    }
    ${declared && html`<button class="button" onClick=${() => onDeclare(null)}>Take the best melds instead</button>`}
    ${answer.choices?.map(
      (choice) => html`
        <div class="candidate">
          <${SmallCards} cards=${choice.knocker.deadwood} />
          <${Arrangement} label="This deadwood" breakdown=${choice} names=${names} onPick=${onDeclare} />
        </div>
      `,
    )}
  </section>
`;

function Scored({ title, work, rearranging }) {
  const draft = useSavedDraft(work.hand);
  const cardsAt = (seat) => heldAt(work.cards, seat);
  const entry = {
    knocker: cardsAt(0),
    defender: cardsAt(1),
    knocker_melds: work.melds ?? undefined,
    // A card that has since been changed or moved is no longer marked.
    missed: (work.missed ?? []).filter((card) => cardsAt(1).includes(card)),
    upcard: work.upcard ?? undefined,
  };
  const asked = { ...entry, rules: work.rules };
  const { value: answer, problem, fresh } = useAnswer(() => api.score({ body: asked }), asked);

  const { cards, melds, missed, knockedBy, earlier } = work;
  const edit = (fields) => work.change({ ...fields, earlier: [...earlier, { cards, melds, missed, knockedBy }] });
  /** The melds stay as they were laid, with `card` in the place of one of the knocker's, or with that one gone. */
  function meldsWith({ card: old, seat }, card) {
    const laid = seat === 0 && melds?.find((meld) => meld.includes(old));
    if (!laid) return melds;
    const changed = laid.flatMap((each, place) => (place === laid.indexOf(old) ? (card ?? []) : each));
    return melds.map((meld) => (meld === laid ? changed : meld)).filter((meld) => meld.length > 0);
  }
  const amended = (id, fields) => work.cards.map((each, index) => (index === id ? { ...each, ...fields } : each));
  const table = {
    draft,
    cards: work.cards.map((each, id) => located({ ...each, id }, draft)),
    knockerSeat: 0,
    entry,
    // While the laptop is away, the last score it gave may be of other cards.
    breakdown: answer && !answer.problem && (fresh || !problem) ? answer : null,
    busy: !fresh,
    problem,
    change(record, card) {
      const { id, photo, box } = record;
      edit({ cards: amended(id, { card, photo, box }), melds: meldsWith(record, card) });
    },
    move: (record, to) =>
      edit({ cards: amended(record.id, { seat: to }).filter((each) => each.seat !== null), melds: meldsWith(record) }),
    add: (seat, card) => edit({ cards: [...cards, { card, seat }] }),
    declare: (laid) => edit({ melds: laid }),
    miss: (marked) => edit({ missed: marked }),
    name: (player) => player !== knockedBy && edit({ knockedBy: player }),
    // The cards stay with their players, so the other player becomes the knocker.
    swap: () =>
      edit({
        cards: cards.map((each) => ({ ...each, seat: 1 - each.seat })),
        melds: null,
        missed: [],
        knockedBy: knockedBy === null ? null : 1 - knockedBy,
      }),
    undo: earlier.length > 0 && (() => work.change({ ...earlier.at(-1), earlier: earlier.slice(0, -1) })),
  };
  const discard = (card) =>
    table.move(
      table.cards.find((each) => each.card === card && each.seat === table.knockerSeat),
      null,
    );
  const names = sideNames(work.game?.sheet.players, work.knockedBy);
  const ask = () => html`
    <${OverruleWarning} hand=${work.hand} />
    ${
      answer?.problem &&
      html`<${Fault} answer=${answer} declared=${melds} names=${names} onDiscard=${discard} onDeclare=${table.declare} />`
    }
  `;

  return html`
    <${Review}
      title=${title}
      work=${work}
      table=${table}
      rearranging=${rearranging}
      photos=${draft && html`<div class="panel snug"><${Photos} draft=${draft} unmarked /></div>`}
      tools=${html`<button class="button" onClick=${() => work.change({ picking: true })}>Back to the grid</button>`}
      ask=${ask}
    />
  `;
}

/** A correction may begin with `marked`, the cards to be marked as missed, joined by dashes. */
export function Typed({ game, hand, rearranging, marked }) {
  // A grid that was left empty is no hand in progress, and must not bring back what the sheet held then.
  useState(() => keptWork(path.get())?.cards.length === 0 && dropWork(path.get()));
  const played = hand ? playedAs(hand) : {};
  const cards = seated(played);
  const work = useWork(
    { game, hand },
    {
      cards,
      melds: played.knocker_melds ?? null,
      missed: marked?.split("-").filter(Boolean) ?? played.missed ?? [],
      earlier: [],
      seat: 0,
      picking: !cards.length,
    },
    { keep: true },
  );
  const title = hand ? `Correct ${handName(hand)}` : "Enter the cards";
  return html`<${work.picking ? Picker : Scored} title=${title} work=${work} rearranging=${rearranging} />`;
}
