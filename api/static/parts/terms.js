// What is agreed before a game: the players, who deals first, the stake and the rules.
import { html } from "../lib/ui.js";
import { Amount } from "./amount.js";
import { ChoiceField, playerOptions } from "./controls.js";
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
    <${ChoiceField}
      label="Who deals first?"
      options=${playerOptions(named(form.players))}
      value=${form.dealer}
      onChange=${(dealer) => change({ dealer })}
    />
    <${Amount}
      label="Stake per point"
      help="Such as 0.05, if you play for money."
      value=${form.stake}
      onChange=${(stake) => change({ stake })}
    />
  </section>
  <${RulesForm} book=${book} rules=${termsOf(form, book).rules} onChange=${(rules) => change({ rules })} />
`;
