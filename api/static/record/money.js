// Who owes whom, and what has been paid. A debt is the same whichever period is shown.
import { newRequestId } from "../lib/api.js";
import { api } from "../lib/client.js";
import { useAction } from "../lib/requests.js";
import { html } from "../lib/ui.js";
import { when } from "../lib/words.js";
import { Trouble } from "../parts/screen.js";
import { debtWords, IN_DOUBT } from "./words.js";

export function Money({ record: { players, debt, owed, payments }, onChange }) {
  const { busy, problem, run } = useAction(payments);
  if (owed !== null && !debt && !payments.length) return null;
  const act = (request) => run(() => request().finally(onChange));
  const [player, opponent] = players;
  const settle = () => act(() => api.pay({ body: { request_id: newRequestId(), player, opponent, amount: owed } }));
  const paid = ({ id, payer, amount, at }) => html`
    <li key=${id} class="spread">
      <span class="item">
        <span class="grow">${players[payer]} paid ${amount}<small>${when(at)}</small></span>
      </span>
      <button
        class="button quiet unbroken"
        aria-label="Undo the payment of ${amount}"
        disabled=${busy}
        onClick=${() => act(() => api.undoPayment({ id }))}
      >
        Undo
      </button>
    </li>
  `;
  return html`
    <section class="panel" aria-label="Stakes">
      <h2 role="status">${debt ? debtWords(players, debt) : owed === null ? IN_DOUBT : "All settled"}</h2>
      <${Trouble} problem=${problem} />
      ${debt && html`<button class="button" disabled=${busy} onClick=${settle}>Mark as settled</button>`}
      ${
        payments.length > 0 &&
        html`<details><summary>Payments (${payments.length})</summary><ul class="menu">${payments.map(paid)}</ul></details>`
      }
    </section>
  `;
}
