// The dock of every screen that enters a hand: who knocked, and Save.
import { useAction } from "../lib/requests.js";
import { replace } from "../lib/router.js";
import { classes, html, useState } from "../lib/ui.js";
import { kindName, whoScores } from "../lib/words.js";
import { Choice } from "./controls.js";
import { Dialog } from "./dialog.js";
import { Trouble } from "./screen.js";
import { toast } from "./status.js";

export const WhoKnocked = ({ work, question = "Who knocked?" }) =>
  work.game &&
  html`
    <div class="who">
      <b aria-hidden="true">${question}</b>
      <${Choice}
        label=${question}
        options=${work.game.sheet.players.map((name, player) => [player, name])}
        value=${work.knockedBy}
        onChange=${(knockedBy) => work.change({ knockedBy })}
      />
    </div>
  `;

/** Leave the entry for the screen it was begun from. */
export function finish(work, message) {
  work.drop();
  replace(work.origin);
  if (message) toast(message);
}

function Overtaken({ work, onSave, onClose }) {
  const { sheet } = work.game;
  const theirs = work.hand ?? sheet.hands.at(-1) ?? sheet.deleted_hands.at(-1);
  const title = work.hand ? "This hand has just been changed" : "A hand has just been saved";
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <p>While you were entering yours, the sheet got this:</p>
      <p class="notice"><b>${kindName(theirs.kind)}: ${whoScores(theirs, sheet.players)}</b></p>
      <button class="button primary" onClick=${() => finish(work)}>
        ${work.hand ? "Keep that" : "That is this hand"}
      </button>
      <button class="button" disabled=${sheet.over && !work.hand} onClick=${onSave}>
        ${work.hand ? "Replace it with mine" : "Save mine as the next hand"}
      </button>
    <//>
  `;
}

/**
 * Saves `entered`, which is null while the hand is not ready. `summary` is the result, or what is still missing.
 * `doubtful` marks a result that may be saved although a question is open.
 */
export function Save({ work, entered, summary, doubtful }) {
  const { busy, problem, run } = useAction();
  const [overtaken, setOvertaken] = useState(false);
  if (!work.game) return html`<button class="button" onClick=${() => finish(work)}>Done</button>`;

  const save = (anyway) =>
    run(async () => {
      setOvertaken(false);
      try {
        const kept = { note: work.hand?.note || undefined, upcard: work.upcard ?? undefined };
        work.game.show(await work.save({ ...kept, ...entered }, { anyway }));
        finish(work, "Saved");
      } catch (refusal) {
        if (refusal.code === "stale_revision") setOvertaken(true);
        else if (refusal.code === "already_saved") finish(work, "Already saved");
        else throw refusal;
      }
    });

  return html`
    <${Trouble} problem=${problem} />
    <button
      class=${classes("button primary save", doubtful && "doubtful")}
      disabled=${!entered || busy}
      onClick=${() => save(false)}
    >
      <span>${doubtful ? "Save unchecked" : "Save"}</span>
      ${summary && html`<span class="clip" aria-live="polite">${summary}</span>`}
    </button>
    ${overtaken && html`<${Overtaken} work=${work} onSave=${() => save(true)} onClose=${() => setOvertaken(false)} />`}
  `;
}
