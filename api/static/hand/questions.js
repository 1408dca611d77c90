// What the referee needs to know, each beside its part of the photo.

import { byRank } from "../lib/cards.js";
import { html, useState } from "../lib/ui.js";
import { capitalised, handAtSeat, UNNAMED, whoScores } from "../lib/words.js";
import { Card, SmallCards } from "../parts/card.js";
import { CardGrid } from "../parts/card-grid.js";
import { Dialog } from "../parts/dialog.js";
import { Name } from "../parts/name.js";
import { Crop } from "../parts/photo.js";

export const WHO_KNOCKED = "who_knocked";

/** The reader's hints come as questions too, but they are advice on taking the photo: there is nothing to answer. */
export const isAdvice = (draft, { code }) =>
  draft.readings.some(({ hints }) => hints.some((hint) => hint.code === code));

/** The referee calls a hand by where it lies, as "the near hand". Once it is known whose it is, it is "Ann's hand". */
export function inNames(text, draft, players) {
  const { owners } = draft.state;
  if (!owners || !players) return text;
  const hands = [0, 1].map((seat) => handAtSeat(draft.sides, seat, draft.knocker_seat));
  const anyHand = new RegExp(`(?:[Tt]he )?(${hands.join("|")})`, "g");
  return text.replace(anyHand, (_, hand) => `${players[owners[hands.indexOf(hand)]]}'s hand`);
}

/** A choice's winner is a side of its own entry, in which the other hand may be the knocker's. */
function leadsTo(choice, { entry }, names) {
  if (choice.points == null) return "No score";
  const shared = (cards) => choice.entry.knocker.filter((card) => cards.includes(card)).length;
  const turned = names !== UNNAMED && shared(entry.defender) > shared(entry.knocker);
  return whoScores(choice, turned ? { knocker: names.defender, defender: names.knocker } : names);
}

/** Each of two cards that were read as the same, under the words that the choices use for it. */
function Twins({ draft, players, question, onCard }) {
  const twins = question.cards.map((id) => draft.cards.find((each) => each.id === id));
  const inOneHand = twins[0].seat === twins[1].seat;
  const which = ({ seat }, place) =>
    inOneHand
      ? ["The first", "The second"][place]
      : capitalised(inNames(handAtSeat(draft.sides, seat, draft.knocker_seat), draft, players));
  return html`
    <div class="buttons">
      ${twins.map(
        (tableCard, place) => html`
          <button class="button twin" onClick=${() => onCard(tableCard)}>
            ${tableCard.box ? html`<${Crop} draft=${draft} ...${tableCard} />` : html`<${Card} card=${tableCard.card} />`}
            ${which(tableCard, place)}
          </button>
        `,
      )}
    </div>
  `;
}

export function Question({ draft, players, question, names, onAnswer, onCard, children }) {
  const twins = question.code === "repeated_card" && question.cards.length === 2;
  return html`
    <section class="notice question" data-code=${question.code}>
      <h2>${inNames(question.message, draft, players)}</h2>
      ${twins && html`<${Twins} ...${{ draft, players, question, onCard }} />`}
      ${
        (question.box || question.choices.length > 0) &&
        html`
          <div class="card-facts">
            ${!twins && html`<${Crop} draft=${draft} photo=${question.photo} box=${question.box} />`}
            <div class="answers grow">
              ${question.choices.map(
                (choice) => html`
                  <button class="button answer" onClick=${() => onAnswer(choice)}>
                    <span>${inNames(choice.label, draft, players)}</span><span class="leads-to">${leadsTo(choice, draft, names)}</span>
                  </button>
                `,
              )}
            </div>
          </div>
        `
      }
      ${children}
    </section>
  `;
}

/** For a card that lies face up and could not be read. */
export function NameCard({ jokers, onPick }) {
  const [open, setOpen] = useState(false);
  function pick(card) {
    setOpen(false);
    onPick(card);
  }
  return html`
    <button class="button" onClick=${() => setOpen(true)}>Name this card</button>
    ${
      open &&
      html`<${Dialog} title="Which card is it?" onClose=${() => setOpen(false)}><${CardGrid} jokers=${jokers} onPick=${pick} /><//>`
    }
  `;
}

/** Either hand could have knocked. While the hands have no `owners`, one tap says both which did and whose it is. */
export const WhoseKnock = ({ question, players, owners, onAnswer }) => html`
  <section class="notice question" data-code=${question.code}>
    <h2>${question.message}</h2>
    ${question.choices.map(
      (choice) => html`
        <div class="candidate" role="group" aria-label=${choice.label}>
          <p class="small"><b>${choice.label}</b></p>
          <${SmallCards} cards=${[...choice.entry.knocker].sort(byRank)} />
          <div class="buttons">
            ${players.map(
              (name, player) =>
                (!owners || owners[choice.answers.knocker] === player) &&
                html`
                  <button class="button clip" onClick=${() => onAnswer(choice, owners ? undefined : player)}>
                    <span class="clip"><${Name} name=${name} among=${players} after=" knocked" /></span>
                  </button>
                `,
            )}
          </div>
        </div>
      `,
    )}
  </section>
`;
