import { html } from "../lib/ui.js";
import { when } from "../lib/words.js";

/** What was done to a game or to a hand, the latest first. */
export const Changes = ({ changes }) =>
  changes.length
    ? html`
        <ol class="menu" reversed>
          ${[...changes].reverse().map(
            ({ summary, at }) =>
              html`<li class="item">
                <span class="grow">${summary}<small>${when(at)}</small></span>
              </li>`,
          )}
        </ol>
      `
    : html`<p class="soft">Nothing has been entered yet.</p>`;
