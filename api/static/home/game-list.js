import { html } from "../lib/ui.js";
import { counted, when } from "../lib/words.js";
import { Doomed, doomed } from "./deleting.js";

function state({ over, winner, players, hands, damaged }) {
  if (damaged) return "Damaged";
  if (!over) return counted(hands, "hand");
  return winner == null ? "Drawn" : `${players[winner]} won`;
}

const Line = ({ game }) => html`
  <a class="item" href="#/game/${game.id}">
    <span class="grow">
      <b>${game.players.join(" and ")}</b>
      <small>${state(game)} · ${when(game.updated_at)}</small>
    </span>
    <span class="standing">${!game.damaged && game.score.join(" – ")}</span>
  </a>
`;

/** Games as links. `action(game)` may add a button to each. */
export function GameList({ games, action }) {
  const going = doomed.use();
  function line(game) {
    const deleting = going.find(({ id }) => id === game.id);
    return deleting
      ? html`<li key="doomed ${game.id}" class="with-action"><${Doomed} game=${deleting} /></li>`
      : html`<li key=${game.id} class=${action && "with-action"}><${Line} game=${game} />${action?.(game)}</li>`;
  }
  return html`<ul class="menu">${games.map(line)}</ul>`;
}
