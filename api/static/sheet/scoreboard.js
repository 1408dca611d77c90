import { classes, html } from "../lib/ui.js";
import { counted } from "../lib/words.js";
import { Name } from "../parts/name.js";

function detail({ columns, match }, player) {
  const [{ boxes, to_go: toGo, final }] = columns;
  const single = columns.length === 1;
  return [
    match && `${match.wins[player]} of ${counted(match.games_to_win, "game")}`,
    single && !match && counted(boxes[player], "box", "boxes"),
    single && !final && toGo?.[player] > 0 && `${toGo[player]} to go`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function stakeWords({ in_record: inRecord, stake }) {
  if (inRecord) return stake && `For ${stake} a point`;
  return stake ? `Practice, so not for its stake of ${stake}` : "Practice";
}

/** The standing, large enough to read from across the table. */
export const Scoreboard = ({ sheet }) => html`
  <div class="scoreboard" role="status" aria-label="Standing">
    ${sheet.players.map(
      (name, player) => html`
        <div class="player">
          <p class="name">
            <span class="clip"><${Name} name=${name} among=${sheet.players} /></span>
            ${sheet.dealer === player && html`<span class="chip">deals</span>`}
            ${sheet.winner === player && html`<span class="chip">wins</span>`}
          </p>
          <p class=${classes("total", sheet.columns.length > 1 && "several")}>
            ${sheet.columns.map((column) => html`<span>${(column.final ?? column.totals)[player]}</span>`)}
          </p>
          <small>${detail(sheet, player)}</small>
        </div>
      `,
    )}
  </div>
  ${stakeWords(sheet) && html`<p class="stake">${stakeWords(sheet)}</p>`}
`;
