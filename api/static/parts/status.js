// Messages that belong to no one screen.
import { reachable, shutOut } from "../lib/api.js";
import { cell } from "../lib/cell.js";
import { html } from "../lib/ui.js";

const TOAST_MS = 3_000;
const message = cell(null);
let timer = null;
addEventListener("pointerdown", () => message.set(null));

/** Say something in passing. */
export function toast(text) {
  message.set(text);
  clearTimeout(timer);
  timer = setTimeout(() => message.set(null), TOAST_MS);
}

export function Status() {
  const online = reachable.use();
  const refused = shutOut.use();
  const text = message.use();
  return html`
    <div class="offline" role="status">
      ${refused && html`<p><b>Not connected.</b> ${refused}</p>`}
      ${!refused && !online && html`<p><b>Offline.</b> Cannot reach the laptop; still trying.</p>`}
    </div>
    <div class="toast" role="status">${text && html`<p>${text}</p>`}</div>
  `;
}
