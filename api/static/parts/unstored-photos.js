// The truth about photos that the browser would not store, which last only as long as the page.
import { heldPhotos, releasePhoto, unstoredPhotos } from "../lib/held-photos.js";
import { html } from "../lib/ui.js";

/** @typedef {{id: string, gameId?: string}} Photo */

const AT_RISK = "This phone could not store the photo. It will be lost if Ginsight is closed before it is read.";
const LOST = "A photo was lost before it was read, because this phone could not store it. Take it again.";

/** @param {{id: string}} photo */
export const PhotoAtRisk = ({ id }) =>
  unstoredPhotos().some((/** @type {Photo} */ photo) => photo.id === id) &&
  html`<p class="notice" role="alert">${AT_RISK}</p>`;

/** @param {{gameId?: string}} game Without an id, for hands scored alone. */
export function UnstoredPhotos({ gameId }) {
  /** @type {Photo[] | null} */
  const held = heldPhotos.use();
  /** @type {Photo[]} */
  const unstored = unstoredPhotos();
  if (!held) return null;
  return unstored
    .filter((photo) => photo.gameId === gameId)
    .map(({ id }) =>
      held.some((photo) => photo.id === id)
        ? html`<${PhotoAtRisk} key=${id} id=${id} />`
        : html`
            <section class="notice bad" key=${id}>
              <p role="alert">${LOST}</p>
              <button class="button" onClick=${() => releasePhoto(id)}>OK</button>
            </section>
          `,
    );
}
