// The rules by which this device scores a hand outside any game.
import { get, post } from "../lib/api.js";
import { recall, remember } from "../lib/remember.js";
import { useAction, useAnswer } from "../lib/requests.js";
import { replace } from "../lib/router.js";
import { html, useState } from "../lib/ui.js";
import { RulesForm, unlessFaulty } from "../parts/rules-form.js";
import { Screen, Trouble, Waiting } from "../parts/screen.js";

const TITLE = "Rules for one hand";
// Gin is legal under all rules, so scoring one is refused only if the rules themselves are.
const ANY_GIN = { knocker_count: 0, defender_count: 1, upcard: "KS" };

export function RulesAlone() {
  const { value: book, problem } = useAnswer(() => get("/ui/rules"));
  const [changed, setChanged] = useState(() => recall("rules alone"));
  const keep = useAction();
  if (!book) return html`<${Waiting} title=${TITLE} back="/" problem=${problem} />`;

  const rules = { ...book.presets.standard, ...changed };
  const submit = unlessFaulty(() =>
    keep.run(async () => {
      await post("/ui/score/counts", { ...ANY_GIN, rules });
      remember("rules alone", rules);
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
