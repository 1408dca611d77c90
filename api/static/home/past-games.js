import { get, remove, upload } from "../lib/api.js";
import { gameUrl } from "../lib/game.js";
import { useAction, useAnswer } from "../lib/requests.js";
import { go, within } from "../lib/router.js";
import { useEvent } from "../lib/stream.js";
import { html, useState } from "../lib/ui.js";
import { FileButton } from "../parts/controls.js";
import { Confirm } from "../parts/dialog.js";
import { Icon } from "../parts/icon.js";
import { Screen, Trouble, Waiting } from "../parts/screen.js";
import { GameList } from "./game-list.js";

export function PastGames() {
  const { value: page, problem, reload, show } = useAnswer(() => get("/api/v1/games"));
  const action = useAction();
  const [doomed, setDoomed] = useState(null);
  useEvent("deleted", ({ id }) => page && show({ ...page, games: page.games.filter((game) => game.id !== id) }));
  if (!page) return html`<${Waiting} title="Past games" back="/" problem=${problem} />`;

  const older = () =>
    action.run(async () => {
      const more = await get(`/api/v1/games?before=${encodeURIComponent(page.next)}`);
      show({ games: [...page.games, ...more.games], next: more.next });
    });
  const bringIn = (file) => action.run(async () => go(within((await upload("/api/v1/games/import", { file })).id)));
  function destroy() {
    setDoomed(null);
    action.run(() => remove(gameUrl(doomed.id)).then(reload));
  }
  const bin = (game) => html`
    <button
      class="round soft"
      aria-label="Delete the game of ${game.players.join(" and ")}"
      onClick=${() => setDoomed(game)}
    >
      <${Icon} name="bin" />
    </button>
  `;
  const dock = html`
    <${Trouble} problem=${action.problem} />
    <${FileButton} accept=".json,application/json" onFile=${bringIn}><${Icon} name="upload" />Import a game<//>
  `;
  return html`
    <${Screen} title="Past games" back="/" dock=${dock}>
      ${
        page.games.length
          ? html`<div class="panel flush"><${GameList} games=${page.games} action=${bin} /></div>`
          : html`<p class="panel empty soft">Every game you play is kept here.</p>`
      }
      ${page.next && html`<button class="button" onClick=${older}>Older games</button>`}
      ${
        doomed &&
        html`
          <${Confirm} title="Delete this game?" action="Delete" onConfirm=${destroy} onClose=${() => setDoomed(null)}>
            The game of ${doomed.players.join(" and ")} and its photos will be gone for good.
          <//>
        `
      }
    <//>
  `;
}
