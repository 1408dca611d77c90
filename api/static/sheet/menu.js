// What can be done with a game besides entering hands.

import { Connect, onLaptop } from "../home/connect.js";
import { api } from "../lib/client.js";
import { useAction, useAnswer } from "../lib/requests.js";
import { within } from "../lib/router.js";
import { html, useState } from "../lib/ui.js";
import { rulesName } from "../lib/words.js";
import { Item } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { handOut } from "../parts/hand-out.js";
import { RulesList } from "../parts/rules-form.js";
import { Trouble } from "../parts/screen.js";
import { headToHeadAddress } from "../record/ask.js";
import { Changes } from "./changes.js";

function HouseRules({ sheet }) {
  const { value: book, problem } = useAnswer(api.rules);
  return book ? html`<${RulesList} book=${book} rules=${sheet.rules} />` : html`<${Trouble} problem=${problem} />`;
}

function History({ sheet }) {
  const { value, problem } = useAnswer(() => api.history({ id: sheet.id }), sheet.revision);
  return value ? html`<${Changes} changes=${value.changes} />` : html`<${Trouble} problem=${problem} />`;
}

const PAGES = { "House rules": HouseRules, "Every change": History, "Connect a phone": Connect };

export function GameMenu({ sheet, clockOn, onClock, onEnd, onClose }) {
  const [page, setPage] = useState(null);
  const { problem, run } = useAction();
  if (page) return html`<${Dialog} key=${page} title=${page} onClose=${onClose}><${PAGES[page]} sheet=${sheet} /><//>`;

  const opens = (icon, title, detail) =>
    html`<${Item} icon=${icon} detail=${detail} onClick=${() => setPage(title)}>${title}<//>`;
  const exports = (route, words, detail) =>
    html`<${Item} icon="download" onClick=${() => run(() => route({ id: sheet.id }).then(handOut))} detail=${detail}
      >${words}<//
    >`;
  function toggleClock() {
    onClock(!clockOn);
    onClose();
  }
  return html`
    <${Dialog} title="This game" onClose=${onClose}>
      <ul class="menu">
        ${opens("book", "House rules", rulesName(sheet.rules))} ${opens("pencil", "Every change")}
        <${Item} icon="pencil" href="#${within(sheet.id, "/mend")}" detail="Names, first dealer, stake or rules">Mend this game<//>
        ${(!sheet.over || sheet.stopped) && html`<${Item} icon="check" onClick=${onEnd}>${sheet.over ? "Play on" : "End this game"}<//>`}
        <${Item} icon="scales" href=${headToHeadAddress(sheet.players)}>Head to head<//>
        <${Item} icon="help" href="#${within(sheet.id, "/help")}" detail="How to play and score, and the usual disputes">Help<//>
        <${Item} icon="clock" onClick=${toggleClock}>${clockOn ? "Hide the turn clock" : "Show a turn clock"}<//>
        ${onLaptop && opens("phone", "Connect a phone")}
        <${Item} icon="print" onClick=${() => print()}>Print<//>
        ${exports(api.exportCsv, "Export as CSV", "For a spreadsheet")}
        ${exports(api.exportJson, "Export as JSON", "To import on another device")}
      </ul>
      <${Trouble} problem=${problem} />
    <//>
  `;
}
