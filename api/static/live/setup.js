// What this device remembers for its camera, from game to game: whether to save without a tap, and whether to speak.
import { recall, useRemembered } from "../lib/remember.js";
import { html } from "../lib/ui.js";
import { Switch } from "../parts/controls.js";

const KEY = "live";
// `autoSave` is null until the offer has been answered.
const UNASKED = { autoSave: null, aloud: true };
const AUTO_SAVE = "A hand with no questions saves itself after a countdown, and you can undo it.";

export const liveSetup = () => ({ ...UNASKED, ...recall(KEY) });

export function Setup() {
  const [{ autoSave, aloud }, change] = useRemembered(KEY, UNASKED);
  const offer = html`
    <section class="notice">
      <h2>Save hands without a tap?</h2>
      <p class="small">${AUTO_SAVE}</p>
      <div class="buttons">
        <button class="button" onClick=${() => change({ autoSave: false })}>No, ask me</button>
        <button class="button primary" onClick=${() => change({ autoSave: true })}>Yes, auto-save</button>
      </div>
    </section>
  `;
  const choice = html`
    <label class="panel field inline">
      <span class="grow">Auto-save<small>${AUTO_SAVE}</small></span>
      <${Switch} checked=${autoSave} onChange=${(on) => change({ autoSave: on })} />
    </label>
  `;
  return html`
    ${autoSave === null ? offer : choice}
    <label class="panel field inline">
      <span class="grow">Say each result aloud</span>
      <${Switch} checked=${aloud} onChange=${(on) => change({ aloud: on })} />
    </label>
    <p class="soft small">The first hand asks who knocked. That tells the camera who sits where, until it is turned or restarted.</p>
  `;
}
