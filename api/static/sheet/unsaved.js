// Whatever has been begun and is neither saved nor discarded.

import { reviewAddress } from "../hand/draft.js";
import { api } from "../lib/client.js";
import { heldPhotos, releasePhoto } from "../lib/held-photos.js";
import { useAction } from "../lib/requests.js";
import { within } from "../lib/router.js";
import { html, useState } from "../lib/ui.js";
import { whoScores } from "../lib/words.js";
import { dropWork, keptWork } from "../lib/work.js";
import { Confirm } from "../parts/dialog.js";
import { Trouble } from "../parts/screen.js";
import { UnstoredPhotos } from "../parts/unstored-photos.js";

function UnsavedHand({ words, action, address, onDiscard }) {
  const [asking, setAsking] = useState(false);
  const { problem, run } = useAction();
  function discard() {
    setAsking(false);
    run(onDiscard);
  }
  return html`
    <section class="notice unsaved" aria-label="Not saved yet">
      <p>${words}</p>
      <${Trouble} problem=${problem} />
      <div class="buttons">
        <button class="button" onClick=${() => setAsking(true)}>Discard</button>
        <a class="button" href="#${address}">${action}</a>
      </div>
      ${
        asking &&
        html`<${Confirm} title="Discard it?" action="Discard" onConfirm=${discard} onClose=${() => setAsking(false)}>
          ${words} It will not go on the sheet.
        <//>`
      }
    </section>
  `;
}

function described(hand, players) {
  const time = new Date(hand.begun_at).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  const result = hand.points === null ? "" : `: ${whoScores(hand, players)}`;
  return `The hand ${hand.called ? "called" : "photographed"} at ${time} is not saved${result}.`;
}

/** For a `game`, or without one for hands scored alone. */
export function Unsaved({ game }) {
  const gameId = game?.sheet.id;
  const [, redraw] = useState();
  const photos = (heldPhotos.use() ?? []).filter((photo) => photo.gameId === gameId);
  const typing = within(gameId, "/cards");
  return html`
    ${game?.unsaved.map(
      (hand) => html`<${UnsavedHand}
        key=${hand.draft_id}
        words=${described(hand, game.sheet.players)}
        action="Review it"
        address=${reviewAddress(gameId, hand.draft_id)}
        onDiscard=${() => api.discardDraft({ draft_id: hand.draft_id }).then(game.reload)}
      />`,
    )}
    <${UnstoredPhotos} gameId=${gameId} />
    ${photos.map(
      ({ id }) => html`<${UnsavedHand}
        key=${id}
        words="A photo on this phone has not been read yet."
        action="Read it"
        address=${within(gameId, `/reading/${id}`)}
        onDiscard=${() => releasePhoto(id)}
      />`,
    )}
    ${
      keptWork(typing)?.cards.length > 0 &&
      html`<${UnsavedHand}
        words="Cards were tapped in on this phone, and not saved."
        action="Go on"
        address=${typing}
        onDiscard=${() => {
          dropWork(typing);
          redraw({});
        }}
      />`
    }
  `;
}
