import { get, post } from "../lib/api.js";
import { useRemembered } from "../lib/remember.js";
import { useAction, useAnswer } from "../lib/requests.js";
import { replace, within } from "../lib/router.js";
import { html } from "../lib/ui.js";
import { Choice } from "../parts/controls.js";
import { RulesForm, reveal } from "../parts/rules-form.js";
import { Screen, Trouble, Waiting } from "../parts/screen.js";

const UNNAMED = ["Player 1", "Player 2"];

export function NewGame() {
  const { value: book, problem } = useAnswer(() => get("/ui/rules"));
  // Remembered for good: the same two people mostly play by the same rules.
  const [form, change] = useRemembered("new game", { players: ["", ""], dealer: 0, rules: {} });
  const start = useAction();
  if (!book) return html`<${Waiting} title="New game" back="/" problem=${problem} />`;

  const rules = { ...book.presets.standard, ...form.rules };
  const players = form.players.map((name, player) => name.trim() || UNNAMED[player]);
  const rename = (player, name) => change({ players: form.players.map((old, each) => (each === player ? name : old)) });
  const sameName = new Set(players.map((name) => name.normalize().replace(/\s+/g, " "))).size === 1;
  function submit(event) {
    event.preventDefault();
    const fault = event.currentTarget.querySelector(".fault");
    if (fault) return reveal(fault);
    start.run(async () => {
      const sheet = await post("/api/v1/games", { players, rules, first_dealer: form.dealer });
      replace(within(sheet.id));
    });
  }
  const dock = html`
    <${Trouble} problem=${start.problem} />
    <button class="button primary" form="new-game" disabled=${start.busy}>Start the game</button>
  `;
  return html`
    <${Screen} title="New game" back="/" dock=${dock}>
      <form id="new-game" class="stack" novalidate onSubmit=${submit}>
        <section class="panel">
          <div class="buttons">
            ${form.players.map(
              (name, player) => html`
                <label class="field">
                  ${UNNAMED[player]}
                  <input
                    value=${name}
                    placeholder="Name"
                    maxlength="100"
                    aria-invalid=${sameName}
                    autocomplete="off"
                    autocapitalize="words"
                    onInput=${(event) => rename(player, event.target.value)}
                  />
                </label>
              `,
            )}
          </div>
          ${sameName && html`<p class="fault" role="alert">The players need different names.</p>`}
          <div class="field">
            <span aria-hidden="true">Who deals first?</span>
            <${Choice}
              label="Who deals first?"
              options=${players.map((name, player) => [player, name])}
              value=${form.dealer}
              onChange=${(dealer) => change({ dealer })}
            />
          </div>
        </section>
        <${RulesForm} book=${book} rules=${rules} onChange=${(changed) => change({ rules: changed })} />
      </form>
    <//>
  `;
}
