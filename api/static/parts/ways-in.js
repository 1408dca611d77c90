import { within } from "../lib/router.js";
import { html } from "../lib/ui.js";
import { Icon } from "./icon.js";
import { PhotoButton } from "./photo-button.js";

/** Every way to enter a hand, into a game or on its own. */
export function WaysIn({ sheet }) {
  const gameId = sheet?.id;
  const tile = (rest, icon, words) =>
    html`<a class="button tile" href="#${within(gameId, rest)}"><${Icon} name=${icon} />${words}</a>`;
  return html`
    <div class="buttons" role="group" aria-label="Other ways to enter a hand">
      ${tile("/counts", "keypad", "Counts")} ${tile("/cards", "cards", "Cards")}
      <${PhotoButton} gallery sheet=${sheet} look="button tile">Gallery<//>
      ${tile("/live", "live", "Live")} ${gameId && tile("/agreed", "scales", "Other")}
    </div>
    <${PhotoButton} sheet=${sheet} look=${gameId ? "button primary" : "button"}>Photograph the cards<//>
  `;
}
