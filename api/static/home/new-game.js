import { newRequestId } from "../lib/api.js";
import { api } from "../lib/client.js";
import { unlessFaulty } from "../lib/forms.js";
import { inTab, useRemembered } from "../lib/remember.js";
import { useAction, useAnswer } from "../lib/requests.js";
import { replace, within } from "../lib/router.js";
import { html, useLayoutEffect } from "../lib/ui.js";
import { Screen, Trouble, Waiting } from "../parts/screen.js";
import { Terms, termsOf } from "../parts/terms.js";

const ATTEMPT = "starting a game";

/** The same terms go under the same id while this screen is open, so a tap after a lost reply finds its game. */
function startOnce(terms) {
  const [content, last] = [JSON.stringify(terms), inTab.recall(ATTEMPT)];
  const attempt = last?.content === content ? last : { content, id: newRequestId() };
  inTab.remember(ATTEMPT, attempt);
  return api.startGame({ body: { ...terms, request_id: attempt.id } });
}

export function NewGame() {
  const { value: book, problem } = useAnswer(api.rules);
  // Remembered for good: the same two people mostly play by the same rules.
  const [form, change] = useRemembered("new game", { players: ["", ""], dealer: 0, stake: "", rules: {} });
  const start = useAction();
  useLayoutEffect(() => () => inTab.forget(ATTEMPT), []);
  if (!book) return html`<${Waiting} title="New game" back="/" problem=${problem} />`;

  const submit = unlessFaulty(() => start.run(async () => replace(within((await startOnce(termsOf(form, book))).id))));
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
