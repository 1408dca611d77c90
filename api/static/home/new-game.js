import { api } from "../lib/client.js";
import { unlessFaulty } from "../lib/forms.js";
import { useRemembered } from "../lib/remember.js";
import { useAction, useAnswer } from "../lib/requests.js";
import { replace, within } from "../lib/router.js";
import { html } from "../lib/ui.js";
import { Screen, Trouble, Waiting } from "../parts/screen.js";
import { Terms, termsOf } from "../parts/terms.js";

export function NewGame() {
  const { value: book, problem } = useAnswer(api.rules);
  // Remembered for good: the same two people mostly play by the same rules.
  const [form, change] = useRemembered("new game", { players: ["", ""], dealer: 0, stake: "", rules: {} });
  const start = useAction();
  if (!book) return html`<${Waiting} title="New game" back="/" problem=${problem} />`;

  const submit = unlessFaulty(() =>
    start.run(async () => replace(within((await api.startGame({ body: termsOf(form, book) })).id))),
  );
  const dock = html`
    <${Trouble} problem=${start.problem} />
    <button class="button primary" form="new-game" disabled=${start.busy}>Start the game</button>
  `;
  return html`
    <${Screen} title="New game" back="/" dock=${dock}>
      <form id="new-game" class="stack" novalidate onSubmit=${submit}>
        <${Terms} book=${book} form=${form} change=${change} />
      </form>
    <//>
  `;
}
