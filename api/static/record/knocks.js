import { html } from "../lib/ui.js";
import { Name } from "../parts/name.js";

const cells = ({ knocks, undercut }, player) => html`
  <td class="by-${player} opens">${knocks || "–"}</td>
  <td class="by-${player}">${undercut || "–"}</td>
`;

/** How often each player knocked with each count, and how often that was undercut. */
export const Knocks = ({ record: { players, knocks, all_knocks: all } }) =>
  knocks.length > 0 &&
  html`
    <div class="panel flush">
      <table class="figures knocks">
        <caption>Knocks</caption>
        <colgroup><col /></colgroup>
        <colgroup span="2" />
        <colgroup span="2" />
        <thead>
          <tr>
            <th scope="col" rowspan="2">Count</th>
            ${players.map((name, player) => html`<th scope="colgroup" colspan="2" class="clip by-${player}"><${Name} name=${name} among=${players} /></th>`)}
          </tr>
          <tr>${players.map(() => html`<th scope="col">Knocks</th><th scope="col">Undercut</th>`)}</tr>
        </thead>
        <tbody>
          ${knocks.map(({ count, by }) => html`<tr><th scope="row">${count || "Gin"}</th>${by.map(cells)}</tr>`)}
        </tbody>
        <tfoot><tr><th scope="row">All</th>${all.map(cells)}</tr></tfoot>
      </table>
    </div>
  `;
