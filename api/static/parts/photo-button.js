import { holdPhoto } from "../lib/held-photo.js";
import { go, replace, within } from "../lib/router.js";
import { html } from "../lib/ui.js";
import { FileButton } from "./controls.js";
import { Icon } from "./icon.js";

/**
 * Opens the camera, or the gallery, and sends the photo to be read. With a `draftId` it adds to that draft: as a
 * close-up, or with `as="hand"` as the other player's hand. With `again` it takes the place of the present screen.
 */
export function PhotoButton({ gameId, draftId, as, gallery, again, children, ...rest }) {
  function send(file) {
    holdPhoto({ file, draftId, as });
    (draftId || again ? replace : go)(within(gameId, "/reading"));
  }
  return html`
    <${FileButton} accept="image/*" capture=${gallery ? undefined : "environment"} onFile=${send} ...${rest}>
      <${Icon} name=${gallery ? "gallery" : "camera"} />${children}
    <//>
  `;
}
