// Changing a game after its start. Nothing changes until the players have seen the new totals.

import { api } from "../lib/client.js";
import { unlessFaulty } from "../lib/forms.js";
import { useAction, useAnswer } from "../lib/requests.js";
import { replace, within } from "../lib/router.js";
import { html, useRef, useState } from "../lib/ui.js";
import { whoScores } from "../lib/words.js";
import { unmistakable } from "../parts/amount.js";
import { Switch } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Name } from "../parts/name.js";
import { Screen, Trouble, Waiting } from "../parts/screen.js";
import { Terms, termsOf } from "../parts/terms.js";
import { Upcard } from "../parts/upcard.js";

const TITLE = "Mend this game";

const Totals = ({ preview: { players, before, after } }) => html`
  <table class="figures">
    <thead>
      <tr>
        <th scope="col">Totals</th>
        ${players.map((name, player) => html`<th scope="col" class="clip by-${player}"><${Name} name=${name} among=${players} /></th>`)}
      </tr>
    </thead>
    <tbody>
      ${Object.entries({ Now: before, After: after }).map(
        ([words, scores]) => html`
          <tr>
            <th scope="row">${words}</th>
            ${scores.map((score, player) => html`<td class="by-${player}">${score}</td>`)}
          </tr>
        `,
      )}
    </tbody>
  </table>
`;

/** Oklahoma scores a hand by its upcard, so turning it on asks for those of the hands that were played without. */
const Upcards = ({ hands, sheet, rules, upcards, onChange }) =>
  hands.length > 0 &&
  html`
    <p>Oklahoma needs the first upcard of each earlier hand. If there was none, name a red king: it allows any knock up to 10.</p>
    ${hands.map(
      (hand) => html`
        <div key=${hand.id} role="group" aria-label="Hand ${hand.number}">
          <${Upcard}
            upcard=${upcards[hand.id]}
            rules=${rules}
            detail="Hand ${hand.number}: ${whoScores(hand, sheet.players)}"
            onChange=${(upcard) => onChange({ ...upcards, [hand.id]: upcard })}
          />
        </div>
      `,
    )}
  `;

/** What these `changes` would do, and the button that agrees to them. It follows whatever other phones save. */
function AgreeToMend({ game, changes, title, action, onDone, onClose }) {
  const { id, updated_at: updated } = game.sheet;
  const [upcards, setUpcards] = useState({});
  const asked = useAnswer(() => api.previewMending({ id, body: { ...changes, upcards } }), [updated, upcards]);
  const { busy, problem, run } = useAction();
  const preview = asked.value?.seen && asked.value;
  // An upcard that its hand does not fit is refused, and the other hands must stay on the screen meanwhile.
  const without = useRef(new Set()).current;
  for (const hand of asked.value?.hands_without_upcard ?? []) without.add(hand);
  const hands = game.sheet.hands.filter((hand) => without.has(hand.id));
  const agree = () =>
    run(async () => {
      try {
        game.show(await api.mend({ id, body: { ...changes, upcards, seen: preview.seen } }));
        onDone();
      } catch (refused) {
        asked.reload();
        throw refused;
      }
    });
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <${Upcards} hands=${hands} sheet=${game.sheet} rules=${changes.rules} upcards=${upcards} onChange=${setUpcards} />
      ${
        preview &&
        html`
          <p><b>${preview.outcome}</b></p>
          <${Totals} preview=${preview} />
          ${preview.warnings.map((warning) => html`<p class="notice">${warning}</p>`)}
          <ul class="points-list small">${preview.changes.map((sentence) => html`<li>${sentence}</li>`)}</ul>
        `
      }
      <${Trouble} problem=${asked.problem ?? problem} />
      <div class="buttons">
        <button class="button" onClick=${onClose}>Cancel</button>
        <button class="button primary" disabled=${busy || !preview || !asked.fresh} onClick=${agree}>${action}</button>
      </div>
    <//>
  `;
}

/** Ends a game as it stands, or takes up again one that was ended so. */
export function EndOrResume({ game, onClose }) {
  // Fixed on opening, so that the other phone's doing the same does not turn this button into its opposite.
  const [ended] = useState(!game.sheet.stopped);
  const [title, action] = ended ? ["End the game now?", "End it"] : ["Play on?", "Play on"];
  return html`<${AgreeToMend} game=${game} changes=${{ ended }} title=${title} action=${action} onDone=${onClose} onClose=${onClose} />`;
}

export function Mend({ game }) {
  const { sheet } = game;
  const back = within(sheet.id);
  const { value: book, problem } = useAnswer(api.rules);
  // Only what was touched is held here, so that another phone's mending of the rest is not undone.
  const [touched, setTouched] = useState({});
  const [asking, setAsking] = useState(false);
  if (!book) return html`<${Waiting} title=${TITLE} back=${back} problem=${problem} />`;

  const { players, first_dealer: dealer, stake, rules, in_record: inRecord } = sheet;
  const form = { players, dealer, stake: unmistakable(stake ?? ""), rules, inRecord, ...touched };
  const change = (fields) => setTouched((before) => ({ ...before, ...fields }));
  const submit = unlessFaulty(() => setAsking(true));
  const dock = html`
    <button class="button primary" form="mend" disabled=${!Object.keys(touched).length}>See the new totals</button>
  `;
  return html`
    <${Screen} title=${TITLE} back=${back} dock=${dock}>
      <form id="mend" class="stack" novalidate onSubmit=${submit}>
        <${Terms} book=${book} form=${form} change=${change} />
        <label class="panel field inline">
          <span class="grow">Counts in the record<small>Turn it off for a practice game.</small></span>
          <${Switch} checked=${form.inRecord} onChange=${(on) => change({ inRecord: on })} />
        </label>
      </form>
      ${
        asking &&
        html`<${AgreeToMend}
          game=${game}
          changes=${{ ...termsOf(form, book), in_record: form.inRecord }}
          title="Change the game?"
          action="Change it"
          onDone=${() => replace(back)}
          onClose=${() => setAsking(false)}
        />`
      }
    <//>
  `;
}
