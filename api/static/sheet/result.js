import { html } from "../lib/ui.js";
import { Sum } from "../parts/controls.js";

/** The end of a game, itemised. `name` tells it from the others of a match or of Hollywood. */
export const Result = ({ players, column, name }) => html`
  <section class="panel result">
    <div>
      <h2>${players[column.winner]} wins ${name}</h2>
      <p class="soft">${column.final[column.winner]} to ${column.final[1 - column.winner]}, with bonuses</p>
      ${
        column.final[column.winner] <= column.final[1 - column.winner] &&
        html`<p class="small">
          The game goes to whoever reaches ${column.target} first, even when the other player's boxes make up the difference.
        </p>`
      }
    </div>
    <div class="finals">
      ${players.map(
        (player, index) => html`
          <div>
            <h3 class="clip by-${index}">${player}</h3>
            <${Sum} lines=${column.lines[index]} why=${column.why_lines[index]} total=${column.final[index]} />
          </div>
        `,
      )}
    </div>
  </section>
`;
