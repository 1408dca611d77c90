// What the players must settle where two devices' copies disagree. The same on a sheet and in the record.
import { api } from "../lib/client.js";
import { useAction } from "../lib/requests.js";
import { within } from "../lib/router.js";
import { html } from "../lib/ui.js";
import { Trouble } from "./screen.js";

/** @import { Forms } from "../lib/client-types.js" */

/**
 * `onAnswered` fetches the questions again, which a refusal also calls for: another device may have answered.
 * `onSheet` is the id of the game on the screen.
 * @param {{questions: Forms["Disagreement"][], onAnswered: () => unknown, onSheet?: string}} props
 */
export function Disagreements({ questions, onAnswered, onSheet }) {
  const { busy, problem, run } = useAction(questions);
  /** @param {string} choice */
  const answer = (choice) => run(() => api.answer({ body: { choice } }).finally(onAnswered));
  return html`
    ${questions.map(
      ({ code, message, game, choices }) => html`
        <section key=${choices[0]?.id ?? message} class="notice question" data-code=${code}>
          <h2>${message}</h2>
          ${choices.map(
            ({ id, label }) =>
              html`<button class="button" disabled=${busy} onClick=${() => answer(id)}>${label}</button>`,
          )}
          ${game && game !== onSheet && html`<a class="button quiet" href="#${within(game)}">See that game</a>`}
        </section>
      `,
    )}
    <${Trouble} problem=${problem} />
  `;
}
