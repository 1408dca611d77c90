// What stays of the live view on every other screen: the listener for calls, and a sign that the camera is on.
import { path, within } from "../lib/router.js";
import { html, useEffect } from "../lib/ui.js";
import { Bar, Calls } from "./call.js";
import { camera, moveCamera, stopCamera } from "./camera.js";
import { copySetup } from "./setup.js";
import { cardCount } from "./words.js";

let lastSheet = null;

function CameraOn({ gameId }) {
  const state = camera.use();
  const address = within(gameId, "/live");
  const here = path.use();
  if (!state || here === address) return null;
  const trouble = state.failure || state.problem;
  return html`
    <${Bar}>
      <a class="item grow" href="#${address}">
        ${!trouble && html`<span class="live-dot"></span>`}
        <span class="clip"
          >${trouble ? html`<b>The camera is not watching</b>` : html`<b>Live</b> · ${cardCount(state.sight)}`}</span
        >
      </a>
      <button class="button quiet" onClick=${stopCamera}>Stop</button>
    <//>
  `;
}

export function LivePresence({ game }) {
  const sheet = game?.sheet;
  // The camera follows the players into a rematch, and no further.
  useEffect(() => {
    const watched = camera.get();
    if (watched && watched.gameId !== sheet?.id) {
      if (sheet && watched.gameId === lastSheet?.id && lastSheet.over && !sheet.hands.length && samePlayers(sheet)) {
        copySetup(watched.gameId, sheet.id);
        moveCamera(sheet.id);
      } else stopCamera();
    }
    lastSheet = sheet;
  }, [sheet]);
  return html`<${Calls} game=${game}><${CameraOn} gameId=${sheet?.id} /><//>`;
}

const samePlayers = ({ players }) => players.every((name, player) => name === lastSheet.players[player]);
