// What the app says of itself: while it is downloaded, while it starts, and when it cannot go on.
import { html, useLayoutEffect } from "../../static/lib/ui.js";
import { Hero, Screen, Trouble } from "../../static/parts/screen.js";
import { engine } from "./engine.js";
import { InstallHint } from "./notices.js";
import { download } from "./offline.js";

const hero = html`<${Hero}><img src="icons/icon-192.png" alt="" width="72" height="72" /><//>`;

function Downloading({ share, interrupted }) {
  const percent = Math.floor(100 * Math.min(1, share));
  return html`
    <section class="panel">
      <h2>Storing Ginsight on this phone</h2>
      <p class="soft">This happens once. After it, Ginsight needs no network, and your photos and games stay here.</p>
      <progress aria-label="Stored so far" max="100" value=${percent} />
      <p><b>${percent}%</b></p>
      <div class="stack" role="status">
        ${
          interrupted &&
          html`<p class="notice">The download was interrupted. It will go on from here when the network is back.</p>`
        }
      </div>
    </section>
    <${InstallHint} />
  `;
}

const Failed = ({ message }) => html`
  <${Trouble} problem=${{ message }} />
  <button class="button primary" onClick=${() => location.reload()}>Try again</button>
`;

const WAITS = {
  starting: "Starting…",
  restarting: "Ginsight was stopped, and is starting again…",
};

export function AppStatus() {
  const { step, message } = engine.use();
  const progress = download.use();
  const whole =
    step === "failed" ? html`<${Failed} message=${message} />` : progress && html`<${Downloading} ...${progress} />`;
  useLayoutEffect(() => {
    document.getElementById("app").hidden = Boolean(whole);
    // Hidden or not, an open dialog lets nothing else be tapped.
    if (whole) for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  });
  if (whole) return html`<${Screen} banner=${hero}>${whole}<//>`;
  return html`<div class="engine" role="status">${WAITS[step] && html`<p>${WAITS[step]}</p>`}</div>`;
}
