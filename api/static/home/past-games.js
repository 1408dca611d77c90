import { api } from "../lib/client.js";
import { MAX_NAME_LENGTH } from "../lib/limits.js";
import { useAction, useAnswer } from "../lib/requests.js";
import { go, within } from "../lib/router.js";
import { useEvent } from "../lib/stream.js";
import { html, useState } from "../lib/ui.js";
import { FileButton } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { Screen, Trouble, Waiting } from "../parts/screen.js";
import { toast } from "../parts/status.js";
import { deleteSoon } from "./deleting.js";
import { GameList } from "./game-list.js";

export function PastGames() {
  const [player, setPlayer] = useState("");
  const games = (more) => api.games({ player: player.trim() || null, ...more });
  const { value: page, problem, show } = useAnswer(games, player);
  const action = useAction();
  useEvent("deleted", ({ id }) => page && show({ ...page, games: page.games.filter((game) => game.id !== id) }));
  if (!page) return html`<${Waiting} title="Past games" back="/" problem=${problem} />`;

  const older = () =>
    action.run(async () => {
      const more = await games({ before: page.next });
      show({ games: [...page.games, ...more.games], next: more.next });
    });
  const bringIn = (file) =>
    action.run(async () => {
      const { id, warnings } = await api.importGame({ form: { file } });
      go(within(id));
      const edited = warnings.find(({ code }) => code === "points_differ");
      if (edited) toast(edited.message);
    });
  const bin = (game) => html`
    <button
      class="round soft"
      aria-label="Delete the game of ${game.players.join(" and ")}"
      onClick=${() => deleteSoon(game)}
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
      <input
        type="search"
        aria-label="Search by player"
        placeholder="Search by player"
        maxlength=${MAX_NAME_LENGTH}
        autocomplete="off"
        value=${player}
        onInput=${({ target }) => setPlayer(target.value)}
      />
      ${
        page.games.length
          ? html`<div class="panel flush"><${GameList} games=${page.games} action=${bin} /></div>`
          : html`<p class="panel empty soft">${player.trim() ? "Nobody of that name has played." : "Every game you play is kept here."}</p>`
      }
      ${page.next && html`<button class="button" onClick=${older}>Older games</button>`}
    <//>
  `;
}
