// The screen that chooses the rules for hands that are scored outside any game.
import { api } from "../lib/client.js";
import { unlessFaulty } from "../lib/forms.js";
import { ownRules, setOwnRules } from "../lib/own-rules.js";
import { useAction, useAnswer } from "../lib/requests.js";
import { replace } from "../lib/router.js";
import { html, useState } from "../lib/ui.js";
import { RulesForm } from "../parts/rules-form.js";
import { Screen, Trouble, Waiting } from "../parts/screen.js";

const TITLE = "Rules for one hand";
// Gin is legal under all rules, so scoring one is refused only if the rules themselves are.
const ANY_GIN = { knocker_count: 0, defender_count: 1, upcard: "KS" };

export function RulesAlone() {
  const { value: book, problem } = useAnswer(api.rules);
  const [changed, setChanged] = useState(ownRules);
  const keep = useAction();
  if (!book) return html`<${Waiting} title=${TITLE} back="/" problem=${problem} />`;

  const rules = { ...book.presets.standard, ...changed };
  const submit = unlessFaulty(() =>
    keep.run(async () => {
      await api.scoreCounts({ body: { ...ANY_GIN, rules } });
      setOwnRules(rules);
      replace("/");
    }),
  );
  const dock = html`
    <${Trouble} problem=${keep.problem} />
    <button class="button primary" form="rules">Use these rules</button>
  `;
  return html`
    <${Screen} title=${TITLE} back="/" dock=${dock}>
      <form id="rules" class="stack" novalidate onSubmit=${submit}>
        <${RulesForm} book=${book} rules=${rules} onChange=${setChanged} />
      </form>
    <//>
  `;
}
