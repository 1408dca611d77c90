// What is agreed before a game: the players, who deals first, the stake and the rules.
import { html } from "../lib/ui.js";
import { Amount } from "./amount.js";
import { Choice } from "./controls.js";
import { named, TwoNames } from "./names.js";
import { RulesForm } from "./rules-form.js";

/** The form's values as the server takes them. */
export const termsOf = ({ players, dealer, stake, rules }, book) => ({
  players: named(players),
  first_dealer: dealer,
  stake: stake.trim() || "0",
  rules: { ...book.presets.standard, ...rules },
});

/** `change` is given the fields of `form` that changed. */
export const Terms = ({ book, form, change }) => html`
  <section class="panel">
    <${TwoNames} names=${form.players} onChange=${(players) => change({ players })} />
    <div class="field">
      <span aria-hidden="true">Who deals first?</span>
      <${Choice}
        label="Who deals first?"
        options=${named(form.players).map((name, player) => [player, name])}
        value=${form.dealer}
        onChange=${(dealer) => change({ dealer })}
      />
    </div>
    <${Amount}
      label="Stake per point"
      help="Such as 0.05, if you play for money."
      value=${form.stake}
      onChange=${(stake) => change({ stake })}
    />
  </section>
  <${RulesForm} book=${book} rules=${termsOf(form, book).rules} onChange=${(rules) => change({ rules })} />
`;
