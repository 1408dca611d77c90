// Deleted games, until their time is up.
import { api } from "../lib/client.js";
import { useAction } from "../lib/requests.js";
import { html, useState } from "../lib/ui.js";
import { counted, when } from "../lib/words.js";
import { Confirm } from "../parts/dialog.js";
import { Screen, Trouble, Waiting } from "../parts/screen.js";
import { toast } from "../parts/status.js";
import { useKeptCurrent } from "../record/ask.js";
import { stateOf } from "./game-list.js";

/** @typedef {import("../lib/client-types.js").Forms["BinnedGame"]} Binned */

const TITLE = "The bin";

export function Bin() {
  const { value: bin, problem: unanswered, reload } = useKeptCurrent(api.bin);
  const { busy, problem, run } = useAction(bin);
  const [removing, setRemoving] = useState(/** @type {Binned | null} */ (null));
  if (!bin) return html`<${Waiting} title=${TITLE} back="/games" problem=${unanswered} />`;

  /** @param {Binned} game */
  const putBack = ({ id }) =>
    run(async () => {
      await api.putBack({ id }).finally(reload);
      toast("It is back in Past games");
    });
  /** @param {Binned} game */
  function remove({ id }) {
    setRemoving(null);
    run(() => api.deleteGame({ id, forever: true }).finally(reload));
  }
  /** @param {Binned} game */
  const line = (game) => html`
    <section key=${game.id} class="panel" aria-label=${game.players.join(" and ")}>
      <div class="item">
        <span class="grow">
          <b>${game.players.join(" and ")}</b>
          <small>${stateOf(game)} · ${when(game.created_at)}</small>
          <small>Kept for ${counted(game.days_left, "more day")}</small>
        </span>
        <span class="standing">${!game.damaged && game.score.join(" – ")}</span>
      </div>
      <div class="buttons">
        ${!game.damaged && html`<button class="button" disabled=${busy} onClick=${() => putBack(game)}>Put back</button>`}
        <button class="button danger" disabled=${busy} onClick=${() => setRemoving(game)}>Remove now</button>
      </div>
    </section>
  `;
  return html`
    <${Screen} title=${TITLE} back="/games" dock=${problem && html`<${Trouble} problem=${problem} />`}>
      ${bin.games.length ? bin.games.map(line) : html`<p class="panel empty soft">The bin is empty.</p>`}
      ${
        removing &&
        html`
          <${Confirm} title="Remove it for good?" action="Remove it" onConfirm=${() => remove(removing)} onClose=${() => setRemoving(null)}>
            The game of ${removing.players.join(" and ")} goes, with its photos. Only a backup can bring it back.
          <//>
        `
      }
    <//>
  `;
}
