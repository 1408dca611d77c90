import { html } from "../lib/ui.js";
import { capitalised } from "../lib/words.js";
import { Sum } from "../parts/controls.js";
import { Name } from "../parts/name.js";

function marginWords({ final, winner, margin }, players) {
  const first = winner ?? 0;
  const score = `${final[first]} to ${final[1 - first]}, with bonuses`;
  if (!margin) return score;
  return `${score}: a margin of ${margin}${final[first] < final[1 - first] ? ` to ${players[1 - first]}` : ""}`;
}

/** The end of a game, itemised. `name` tells it from the others of a match or of Hollywood. */
const Result = ({ players, column, name }) => html`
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
            <h3 class="clip by-${index}"><${Name} name=${player} among=${players} /></h3>
            <${Sum} lines=${column.lines[index]} why=${column.why_lines[index]} total=${column.final[index]} />
          </div>
        `,
      )}
    </div>
  </section>
`;

/** Every finished game of the sheet, itemised, the latest first. */
export const results = (sheet) =>
  sheet.games
    .flatMap((game) =>
      game.columns.map((column, index) => {
        const number = game.columns.length > 1 ? index + 1 : sheet.match && game.number;
        const name = number ? `game ${number}` : "the game";
        return column.final && html`<${Result} players=${sheet.players} column=${column} name=${name} />`;
      }),
    )
    .filter(Boolean)
    .reverse();

/** Who won a match, or the three games of Hollywood together. */
export function Overall({ sheet }) {
  if (!sheet.over || !(sheet.match || sheet.columns.length > 1)) return null;
  const what = sheet.match
    ? `the match, ${sheet.match.wins[sheet.winner]} to ${sheet.match.wins[1 - sheet.winner]}`
    : "overall";
  const words = sheet.winner == null ? "All square" : `${sheet.players[sheet.winner]} wins ${what}`;
  const [{ final }] = sheet.games;
  const finals = (player) =>
    sheet.columns.map((column, index) => ({ reason: `Game ${index + 1}`, points: column.final[player] }));
  return html`
    <section class="panel result">
      <h2>${words}</h2>
      ${
        !sheet.match &&
        html`
          <p class="soft small">
            The higher sum of the three games wins.${final[0] === final[1] && " The sums are level, so games won decide."}
          </p>
          <div class="finals">
            ${sheet.players.map(
              (name, player) => html`
                <div><h3 class="clip by-${player}"><${Name} name=${name} among=${sheet.players} /></h3><${Sum} lines=${finals(player)} total=${final[player]} /></div>
              `,
            )}
          </div>
        `
      }
    </section>
  `;
}
