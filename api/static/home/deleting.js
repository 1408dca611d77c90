// A game is deleted only after the players have had time to change their minds.

import { Problem } from "../lib/api.js";
import { cell } from "../lib/cell.js";
import { api } from "../lib/client.js";
import { html } from "../lib/ui.js";
import { toast } from "../parts/status.js";

const UNDO_MS = 10_000;

/** The games that are about to be deleted, each with its timer. Closing the page spares them. */
export const doomed = cell([]);

const release = (id) => doomed.set(doomed.get().filter((game) => game.id !== id));

async function destroy({ id, players }) {
  doomed.set(doomed.get().map((game) => (game.id === id ? { ...game, sent: true } : game)));
  try {
    await api.deleteGame({ id });
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    if (problem.code === "unknown_game") return;
    toast(`The game of ${players.join(" and ")} was not deleted. ${problem.message}`);
  } finally {
    release(id);
  }
}

export function deleteSoon(game) {
  if (doomed.get().some(({ id }) => id === game.id)) return;
  doomed.set([...doomed.get(), { ...game, timer: setTimeout(() => destroy(game), UNDO_MS) }]);
}

function spare(id) {
  const game = doomed.get().find((each) => each.id === id && !each.sent);
  if (!game) return;
  clearTimeout(game.timer);
  release(id);
}

/** Takes the place of a doomed game's line in any list. */
export const Doomed = ({ game }) => html`
  <span class="item doomed" role="status">
    <span class="grow">Deleting, with its photos<small>${game.players.join(" and ")}</small></span>
  </span>
  <button class="button quiet unbroken" disabled=${game.sent} onClick=${() => spare(game.id)}>Undo</button>
`;
