import { within } from "../lib/router.js";
import { classes, html, useState } from "../lib/ui.js";
import { Item } from "./controls.js";
import { Dialog } from "./dialog.js";
import { Icon } from "./icon.js";
import { PhotoButton } from "./photo-button.js";

// Each is an address, an icon, a name, and what it is for.
const COUNTS = ["/counts", "keypad", "Enter counts", "You have both added up your deadwood"];
const CARDS = ["/cards", "cards", "Enter the cards", "Tap or type both hands, with no photo"];
const LIVE = ["/live", "live", "Watch the table", "A camera scores each hand as it is laid down"];
const DEAD = ["/dead", "minus", "Dead hand", "The stock ran down, so nobody scores"];
const AGREED = ["/agreed", "scales", "Agree on a score", "For a misdeal, a penalty or a ruling of your own"];
const CHECK = ["/check", "zoom", "Check my hand", "Your melds and count, on this phone only"];

function EveryWay({ sheet, onClose }) {
  const item = ([rest, icon, words, detail]) =>
    html`<${Item} icon=${icon} href="#${within(sheet?.id, rest)}" detail=${detail}>${words}<//>`;
  return html`
    <${Dialog} title="Ways to enter a hand" onClose=${onClose}>
      <ul class="menu">
        <li>
          <${PhotoButton} gallery sheet=${sheet} look="item">
            <span class="grow">Choose a photo<small>One that is already on this device</small></span>
          <//>
        </li>
        ${[COUNTS, CARDS, LIVE, ...(sheet ? [DEAD, AGREED, CHECK] : [])].map(item)}
      </ul>
    <//>
  `;
}

/** Every way to enter a hand, into a game or on its own: the usual ones at hand, and all of them explained in a list. */
export function WaysIn({ sheet }) {
  const [open, setOpen] = useState(false);
  const tile = ([rest, icon, words], place) => html`
    <a class=${classes("button tile", place > 0 && "spare")} href="#${within(sheet?.id, rest)}">
      <${Icon} name=${icon} />${words}
    </a>
  `;
  return html`
    <div class="buttons ways-in" role="group" aria-label="Other ways to enter a hand">
      ${(sheet ? [COUNTS, DEAD, CHECK] : [COUNTS, CARDS]).map(tile)}
      <button class="button tile" onClick=${() => setOpen(true)}><${Icon} name="more" />More ways</button>
    </div>
    <${PhotoButton} sheet=${sheet} look=${sheet ? "button primary" : "button"}>Photograph the cards<//>
    ${open && html`<${EveryWay} sheet=${sheet} onClose=${() => setOpen(false)} />`}
  `;
}
