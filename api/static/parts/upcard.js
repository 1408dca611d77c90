import { useAction } from "../lib/requests.js";
import { classes, html, useState } from "../lib/ui.js";
import { SmallCards } from "./card.js";
import { CardGrid } from "./card-grid.js";
import { Dialog } from "./dialog.js";
import { Trouble } from "./screen.js";

/** Oklahoma's first upcard, to be read or named. `detail` says what follows from it, and `onChange` may be a request. */
export function Upcard({ upcard, rules, detail, onChange }) {
  const [open, setOpen] = useState(false);
  const { problem, run } = useAction();
  if (!rules.oklahoma) return null;
  function pick(card) {
    setOpen(false);
    run(() => onChange(card));
  }
  return html`
    <div class=${classes("upcard", upcard ? "panel" : "notice")}>
      <div class="spread">
        ${upcard && html`<${SmallCards} cards=${[upcard]} />`}
        <p class="grow"><b>Upcard</b><br /><span class="small">${detail ?? "It sets the knock limit."}</span></p>
        <button class="button" onClick=${() => setOpen(true)}>${upcard ? "Change" : "Name the upcard"}</button>
      </div>
      <${Trouble} problem=${problem} />
    </div>
    ${
      open &&
      html`
        <${Dialog} title="The first upcard" onClose=${() => setOpen(false)}>
          <${CardGrid}
            jokers=${rules.jokers}
            onPick=${pick}
            dress=${(card) => ({ look: card === upcard && "chosen" })}
          />
        <//>
      `
    }
  `;
}
