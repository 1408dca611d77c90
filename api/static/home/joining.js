// Taking in a backup or one game's export. Importing and restoring are the same join, with the same report.
import { api } from "../lib/client.js";
import { useAction } from "../lib/requests.js";
import { within } from "../lib/router.js";
import { html, useState } from "../lib/ui.js";
import { FileButton } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";

/** @import { Forms } from "../lib/client-types.js" */

/** @param {() => unknown} [onJoined] */
export function useJoining(onJoined) {
  const { busy, problem, run } = useAction();
  const [report, setReport] = useState(/** @type {Forms["Joined"] | null} */ (null));
  const [sent, setSent] = useState(0);
  /** @param {File} file */
  const join = (file) =>
    run(async () => {
      setReport(null);
      setSent(0);
      setReport(await api.joinFile({ form: { file }, onProgress: setSent }));
      onJoined?.();
    });
  return { busy, problem, report, sent, join, dismiss: () => setReport(null) };
}

/** @param {{joining: ReturnType<typeof useJoining>, children: unknown}} props */
export const JoinButton = ({ joining: { busy, sent, join }, children }) => html`
  <${FileButton} accept=".zip,.json,application/zip,application/json" disabled=${busy} onFile=${join}>
    <${Icon} name="upload" />${busy ? (sent < 1 ? `Sent ${Math.floor(sent * 100)}%` : "Adding…") : children}
  <//>
`;

/** @param {{report: Forms["Joined"]}} props */
export function JoinReport({ report: { summary = [], added = [], changed = [], in_bin: inBin = [], questions } }) {
  const games = [...added, ...changed];
  return html`
    ${summary.map((sentence) => html`<p>${sentence}</p>`)}
    ${games.length === 1 && html`<a class="button" href="#${within(games[0])}">Open the game</a>`}
    ${Boolean(questions) && html`<a class="button" href="#/record">Open the record</a>`}
    ${inBin.length > 0 && html`<a class="button" href="#/bin">Open the bin</a>`}
  `;
}
