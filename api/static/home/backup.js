// One zip with every game, photo and record: making it, and taking it in.

import { api } from "../lib/client.js";
import { phone } from "../lib/phone.js";
import { useAction } from "../lib/requests.js";
import { html, useState } from "../lib/ui.js";
import { FileButton } from "../parts/controls.js";
import { handOut } from "../parts/hand-out.js";
import { Icon } from "../parts/icon.js";
import { Screen, Trouble } from "../parts/screen.js";

export function Backup() {
  const making = useAction();
  const restoring = useAction();
  const [report, setReport] = useState(null);
  const [sent, setSent] = useState(0);
  const [leftOut, setLeftOut] = useState([]);
  const make = () =>
    making.run(async () => {
      if (await handOut(await api.backUp())) phone?.noteBackup();
      setLeftOut((await api.lastBackup()).warnings);
    });
  function restore(file) {
    setReport(null);
    setSent(0);
    restoring.run(async () => setReport(await api.restoreBackup({ form: { file }, onProgress: setSent })));
  }
  return html`
    <${Screen} title="Backup" back="/">
      <section class="panel">
        <h2>Make a backup</h2>
        <p class="soft small">One zip file holds every game with its history and photos, and the record.</p>
        <button class="button primary" disabled=${making.busy} onClick=${make}>
          <${Icon} name="download" />${making.busy ? "Making it…" : "Save a backup"}
        </button>
        <${Trouble} problem=${making.problem} />
        ${leftOut.map((warning) => html`<p class="notice" role="alert">${warning}</p>`)}
      </section>
      <section class="panel">
        <h2>Restore</h2>
        <p class="soft small">Adds what is missing here. Nothing that you have changed since is overwritten.</p>
        <${FileButton} accept=".zip,application/zip" disabled=${restoring.busy} onFile=${restore}>
          <${Icon} name="upload" />${restoring.busy ? "Restoring…" : "Choose a backup"}
        <//>
        ${restoring.busy && html`<progress aria-label="Restoring" value=${sent < 1 ? sent : undefined} />`}
        <${Trouble} problem=${restoring.problem} />
        <div class="stack" role="status">${report?.summary.map((sentence) => html`<p>${sentence}</p>`)}</div>
      </section>
    <//>
  `;
}
