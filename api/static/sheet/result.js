import { html } from "../lib/ui.js";
import { capitalised } from "../lib/words.js";
import { Sum } from "../parts/controls.js";

function marginWords({ final, winner, margin }, players) {
  const first = winner ?? 0;
  const score = `${final[first]} to ${final[1 - first]}, with bonuses`;
  if (!margin) return score;
  return `${score}: a margin of ${margin}${final[first] < final[1 - first] ? ` to ${players[1 - first]}` : ""}`;
}

/** The end of a game, itemised. `name` tells it from the others of a match or of Hollywood. */
export const Result = ({ players, column, name }) => html`
  <section class="panel result">
    <div>
      <h2>${column.winner == null ? `${capitalised(name)} is drawn` : `${players[column.winner]} wins ${name}`}</h2>
      <p class="soft">${marginWords(column, players)}</p>
      ${column.stopped && html`<p class="small">Nobody reached a target, so there is no game bonus.</p>`}
      ${
        !column.stopped &&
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
