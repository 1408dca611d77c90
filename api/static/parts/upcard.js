import { html, useState } from "../lib/ui.js";
import { Card } from "./card.js";
import { CardGrid } from "./card-grid.js";
import { Dialog } from "./dialog.js";

/** Oklahoma's first upcard, to be read or named. `detail` says what follows from it. */
export function Upcard({ upcard, rules, detail, onChange }) {
  const [open, setOpen] = useState(false);
  if (!rules.oklahoma) return null;
  function pick(card) {
    setOpen(false);
    onChange(card);
  }
  return html`
    <div class=${upcard ? "panel" : "notice"}>
      <div class="spread">
        ${upcard && html`<${Card} card=${upcard} />`}
        <p class="grow"><b>Upcard</b><br /><span class="small">${detail ?? "It sets the knock limit."}</span></p>
        <button class="button" onClick=${() => setOpen(true)}>${upcard ? "Change" : "Name the upcard"}</button>
      </div>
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
