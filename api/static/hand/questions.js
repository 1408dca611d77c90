// What the referee needs to know, each beside its part of the photo.
import { byRank } from "../lib/cards.js";
import { html } from "../lib/ui.js";
import { whoScores } from "../lib/words.js";
import { Card } from "../parts/card.js";
import { Crop } from "../parts/photo.js";

export const WHO_KNOCKED = "who_knocked";

const leadsTo = (choice, names) => (choice.points == null ? "No score" : whoScores(choice, names));

export const Question = ({ draft, question, names, onAnswer, children }) => html`
  <section class="notice question" data-code=${question.code}>
    <h2>${question.message}</h2>
    ${
      (question.box || question.choices.length > 0) &&
      html`
        <div class="card-facts">
          <${Crop} draft=${draft} photo=${question.photo} box=${question.box} />
          <div class="answers grow">
            ${question.choices.map(
              (choice) => html`
                <button class="button answer" onClick=${() => onAnswer(choice.answers)}>
                  <span>${choice.label}</span><span class="leads-to">${leadsTo(choice, names)}</span>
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

/** Either hand could have knocked. One tap says both which hand did and whose it is. */
export const WhoseKnock = ({ question, players, owners, onAnswer }) => html`
  <section class="notice question" data-code=${question.code}>
    <h2>${question.message}</h2>
    ${question.choices.map(
      (choice) => html`
        <div class="candidate" role="group" aria-label=${choice.label}>
          <p class="small"><b>${choice.label}</b></p>
          <div class="fan tight">
            ${[...choice.entry.knocker].sort(byRank).map((card) => html`<${Card} card=${card} />`)}
          </div>
          <div class="buttons">
            ${players.map(
              (name, player) =>
                (!owners || owners[choice.answers.knocker] === player) &&
                html`
                  <button class="button clip" onClick=${() => onAnswer(choice.answers, player)}>
                    <span class="clip">${name} knocked</span>
                  </button>
                `,
            )}
          </div>
        </div>
      `,
    )}
  </section>
`;
