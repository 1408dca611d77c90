// The opening balance: a tally that was kept on paper before Ginsight.

import { api } from "../lib/client.js";
import { unlessFaulty } from "../lib/forms.js";
import { MAX_CARRIED } from "../lib/limits.js";
import { useAction } from "../lib/requests.js";
import { html, useState } from "../lib/ui.js";
import { Amount, unmistakable } from "../parts/amount.js";
import { ChoiceField, playerOptions } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Name } from "../parts/name.js";
import { Trouble } from "../parts/screen.js";

export function Opening({ record: { players, opening }, onChange, onClose }) {
  // Only what was touched is held here, so that a debt which is paid meanwhile is not carried in again.
  const [touched, setTouched] = useState({});
  const form = {
    games: opening?.games ?? ["", ""],
    points: opening?.points ?? ["", ""],
    debtor: opening?.debt?.debtor ?? null,
    amount: unmistakable(opening?.debt?.amount ?? ""),
    ...touched,
  };
  const { busy, problem, run } = useAction();
  const change = (fields) => setTouched((before) => ({ ...before, ...fields }));

  const debt = form.debtor == null ? null : { debtor: form.debtor, amount: form.amount };
  const submit = unlessFaulty(() =>
    run(async () => {
      await api.carryIn({
        body: {
          players,
          games: form.games.map(Number),
          points: form.points.map(Number),
          debt,
        },
      });
      onChange();
      onClose();
    }),
  );
  const pair = (name, words) => html`
    <fieldset class="field">
      <legend>${words}</legend>
      <div class="buttons">
        ${players.map(
          (player, index) => html`
            <label class="field">
              <small class="clip"><${Name} name=${player} among=${players} /></small>
              <input
                type="number"
                inputmode="numeric"
                min="0"
                max=${MAX_CARRIED}
                placeholder="0"
                value=${form[name][index]}
                onInput=${({ target }) => change({ [name]: form[name].map((old, at) => (at === index ? target.value : old)) })}
              />
            </label>
          `,
        )}
      </div>
    </fieldset>
  `;
  return html`
    <${Dialog} title="Carry in a tally" onClose=${onClose}>
      <form class="stack" onSubmit=${submit}>
        <p class="soft small">What you had on paper. It counts toward all time.</p>
        ${pair("games", "Games won")} ${pair("points", "Points")}
        <${ChoiceField}
          label="Who still owes money?"
          options=${[[null, "Nobody"], ...playerOptions(players)]}
          value=${form.debtor}
          onChange=${(debtor) => change({ debtor })}
        />
        ${form.debtor != null && html`<${Amount} label="How much?" required value=${form.amount} onChange=${(amount) => change({ amount })} />`}
        <${Trouble} problem=${problem} />
        <button class="button primary" disabled=${busy}>Carry it in</button>
      </form>
    <//>
  `;
}
