// One game as on a paper pad: a line a hand, with the running total written under whoever scored.

import { within } from "../lib/router.js";
import { classes, html } from "../lib/ui.js";
import { counted, kindName, whoScores } from "../lib/words.js";
import { Name } from "../parts/name.js";

const PLAYERS = [0, 1];

/** A cell for each player in each column, ruled between columns. */
const across = (columns, cell) =>
  columns.map((column, index) =>
    PLAYERS.map(
      (player) =>
        html`<td class=${classes(`by-${player}`, player === 0 && "opens")}>${cell(column, player, index)}</td>`,
    ),
  );

function HandLine({ sheet, columns, hand }) {
  const several = columns.length > 1;
  const running = (_, player, index) =>
    hand.winner === player &&
    hand.totals[index] &&
    html`${!several && html`<small>+${hand.points}</small>`}${hand.totals[index][player]}`;
  const remarks = [
    several && hand.winner != null && `+${hand.points}`,
    hand.box_points > 0 && `+${hand.box_points} in boxes`,
    hand.extra_boxes > 0 && !hand.box_points && counted(hand.extra_boxes, "extra box", "extra boxes"),
    hand.source === "photo" && !several && "photo",
    hand.edited && "corrected",
    hand.note && "note",
  ].filter(Boolean);
  return html`
    <tr class=${hand.counted ? undefined : "uncounted"}>
      <th scope="row">
        <a class="item" href="#${within(sheet.id, `/hand/${hand.id}`)}">
          <span class="number"><span class="unseen">Hand </span>${hand.number}</span>
          <span class="grow"
            ><span class="rule">${kindName(hand.kind)}</span><small>${remarks.join(" · ")}</small></span
          >
        </a>
      </th>
      ${
        hand.counted
          ? across(columns, running)
          : html`<td colspan=${2 * columns.length}>Not counted: ${whoScores(hand, sheet.players)}</td>`
      }
    </tr>
  `;
}

function pairWords({ complete, leader, margin }, players, latest) {
  if (!complete)
    return latest ? "Now play the same deal with the sides swapped." : "This deal's other hand was deleted.";
  return leader == null ? "The pair is level." : `${players[leader]} takes the pair by ${margin}.`;
}

export function Ledger({ sheet, game }) {
  const { columns } = game;
  const several = columns.length > 1;
  // A correction can end a match before a later game was begun; its hands then follow the last game.
  const hands = sheet.hands.filter((hand) => Math.min(hand.game, sheet.games.length) === game.number);
  const pairEndedBy = (hand) => game.pairs.find((pair) => pair.hands.at(-1) === hand.id);
  const names = columns.map(() =>
    sheet.players.map(
      (name, player) =>
        html`<th scope="col" class="clip by-${player}"><${Name} name=${name} among=${sheet.players} /></th>`,
    ),
  );
  return html`
    <div class="panel flush">
      <table class=${classes("ledger", several && "several")}>
        <caption class=${sheet.match ? undefined : "unseen"}>
          Game ${game.number}
        </caption>
        <colgroup>
          <col class="what" />
        </colgroup>
        <thead>
          <tr>
            <th scope="col" rowspan=${several ? 2 : 1}>Hand</th>
            ${several ? columns.map((_, index) => html`<th colspan="2" scope="colgroup">Game ${index + 1}</th>`) : names}
          </tr>
          ${
            several &&
            html`<tr>
              ${names}
            </tr>`
          }
        </thead>
        <tbody>
          ${hands.map((hand) => {
            const pair = pairEndedBy(hand);
            return html`
              <${HandLine} sheet=${sheet} columns=${columns} hand=${hand} />
              ${
                pair &&
                html`<tr class="pair">
                  <td colspan="3">${pairWords(pair, sheet.players, pair === game.pairs.at(-1))}</td>
                </tr>`
              }
            `;
          })}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Points</th>
            ${across(columns, (column, player) => column.totals[player])}
          </tr>
          <tr>
            <th scope="row">Boxes</th>
            ${across(columns, (column, player) => column.boxes[player])}
          </tr>
        </tfoot>
      </table>
    </div>
  `;
}
