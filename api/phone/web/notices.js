// Advice about the app itself, on the home screen: install it, back it up, take up a newer version.
import { cell } from "../../static/lib/cell.js";
import { useRemembered } from "../../static/lib/remember.js";
import { html, useState } from "../../static/lib/ui.js";
import { newerVersion, takeNewerVersion } from "./offline.js";
import { askToKeep, handsAtRisk } from "./safekeeping.js";

const installed = cell(matchMedia("(display-mode: standalone)").matches || navigator.standalone === true);
/** Chrome's offer to install, which may be taken up once. Safari makes none. */
const offer = cell(null);
// Only Apple's browsers have this property.
const isApple = "standalone" in navigator;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer.set(event);
});
addEventListener("appinstalled", () => {
  installed.set(true);
  askToKeep();
});

export function InstallHint() {
  const [{ declined }, change] = useRemembered("install hint", {});
  const [isInstalled, offered] = [installed.use(), offer.use()];
  if (isInstalled || declined) return null;
  const how = isApple
    ? "Tap Share, which may be under the ••• button, then Add to Home Screen. Do it before your first game, since the app there keeps games of its own."
    : "Open the browser's menu, and choose Install or Add to Home Screen.";
  const install = () => offered.prompt().finally(() => offer.set(null));
  return html`
    <section class="notice">
      <h2>Add Ginsight to the Home Screen</h2>
      <p class="small">It then opens like any app, and the browser is less likely to clear your games. ${!offered && how}</p>
      <div class="buttons">
        <button class="button" onClick=${() => change({ declined: true })}>No, thanks</button>
        ${offered && html`<button class="button primary" onClick=${install}>Install</button>`}
      </div>
    </section>
  `;
}

function BackupReminder() {
  const hands = handsAtRisk();
  if (!hands) return null;
  return html`
    <section class="notice">
      <h2>Time for a backup</h2>
      <p class="small">Your games are only on this phone, and ${hands} hands are in no backup yet.</p>
      <a class="button" href="#/backup">Make a backup</a>
    </section>
  `;
}

function NewerVersion() {
  const [held, setHeld] = useState(false);
  if (!newerVersion.use()) return null;
  return html`
    <section class="notice">
      <h2>A new version is ready</h2>
      <p class="small" role="status">${held ? "Close Ginsight's other tabs first." : "Your games stay as they are."}</p>
      <button class="button" onClick=${async () => setHeld(!(await takeNewerVersion()))}>Use it now</button>
    </section>
  `;
}

export const Notices = () => html`<${NewerVersion} /><${BackupReminder} /><${InstallHint} />`;
