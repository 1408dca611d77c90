import { html } from "../lib/ui.js";
import { counted, when } from "../lib/words.js";

function state({ over, winner, players, hands }) {
  if (!over) return counted(hands, "hand");
  return winner == null ? "Drawn" : `${players[winner]} won`;
}

/** Games as links. `action(game)` may add a button to each. */
export const GameList = ({ games, action }) => html`
  <ul class="menu">
    ${games.map(
      (game) => html`
        <li key=${game.id} class=${action && "with-action"}>
          <a class="item" href="#/game/${game.id}">
            <span class="grow">
              <b>${game.players.join(" and ")}</b>
              <small>${state(game)} · ${when(game.updated_at)}</small>
            </span>
            <span class="standing">${game.score.join(" – ")}</span>
          </a>
          ${action?.(game)}
        </li>
      `,
    )}
  </ul>
`;
