// House rules in plain words. The settings, their wording and their ranges all come from the server.
import { html } from "../lib/ui.js";
import { capitalised, rulesName } from "../lib/words.js";
import { Choice, Switch } from "./controls.js";

const VARIANTS = [
  "endless",
  "oklahoma",
  "ace_gin_only",
  "spade_doubles",
  "hollywood",
  "two_hands",
  "match_games",
  "jokers",
  "joker_value",
  "turn_seconds",
];
const CLUB_RULES = ["gin_boxes", "undercut_boxes", "knock_bonus", "boxes_count"];
// These are off in every preset.
const OPTIONAL = [...VARIANTS, ...CLUB_RULES];
// Points that the summary names only once they have been changed.
const SELDOM_CHANGED = [
  "knock_limit",
  "big_gin_bonus",
  "game_bonus",
  "shutout",
  "shutout_bonus",
  "next_dealer",
  "joker_value",
];
const CHOICE_WORDS = { double: "Double points", double_all: "Double all" };
// A setting is shown only while it has an effect.
const MATTERS = {
  ace_gin_only: (rules) => rules.oklahoma,
  spade_doubles: (rules) => rules.oklahoma,
  joker_value: (rules) => rules.jokers > 0,
  target: (rules) => !rules.endless,
  game_bonus: (rules) => !rules.endless,
  shutout: (rules) => !rules.endless,
  shutout_bonus: (rules) => rules.shutout === "bonus" && !rules.endless,
};
const OKLAHOMA_TARGET = 150;

const shown = (settings, rules) => settings.filter(({ name }) => MATTERS[name]?.(rules) ?? true);

const valueWords = (value) => (value === true ? "Yes" : (CHOICE_WORDS[value] ?? capitalised(String(value))));

const outOfRange = ({ default: usual, least, most }, value) =>
  typeof usual === "number" && !(Number.isInteger(value) && value >= least && value <= most);

/** What is wrong with one setting, in words that go beside it. */
function faultOf(setting, rules) {
  if (outOfRange(setting, rules[setting.name])) return `Give a whole number from ${setting.least} to ${setting.most}.`;
  if (setting.name === "endless" && rules.endless && rules.match_games > 1) {
    return "A match needs a target. Turn this off, or play one game.";
  }
  if (setting.name !== "hollywood" || !rules.hollywood) return null;
  if (rules.two_hands) return "Hollywood cannot be played with two hands. Turn one of them off.";
  return rules.match_games > 1 ? "Hollywood cannot be played as a match. Turn it off, or play one game." : null;
}

function Control({ setting, value, onChange }) {
  if (typeof setting.default === "boolean") {
    return html`<${Switch} checked=${value} onChange=${onChange} />`;
  }
  if (setting.choices.length) {
    return html`
      <select value=${value} onChange=${(event) => onChange(event.target.value)}>
        ${setting.choices.map((choice) => html`<option value=${choice}>${valueWords(choice)}</option>`)}
      </select>
    `;
  }
  const typed = ({ target }) => onChange(target.value === "" ? "" : Number(target.value));
  return html`<input
    type="number"
    inputmode="numeric"
    required
    min=${setting.least}
    max=${setting.most}
    value=${value}
    onInput=${typed}
  />`;
}

const Field = ({ setting, fault, ...rest }) => html`
  <label class="field inline">
    <span class="grow">${setting.label}<small>${setting.help}</small></span>
    <${Control} setting=${setting} ...${rest} />
  </label>
  ${fault && html`<p class="fault" role="alert">${fault}</p>`}
`;

/** `book` is the answer of `api.rules`. Its form must not be sent while it shows a `.fault`. */
export function RulesForm({ book, rules, onChange }) {
  const preset = book.presets[rules.preset];
  function set(fields) {
    const next = { ...rules, ...fields };
    // A setting that goes out of sight must not take a bad value with it.
    const hidden = book.settings.filter((each) => !shown([each], next).length && outOfRange(each, next[each.name]));
    onChange({ ...next, ...Object.fromEntries(hidden.map(({ name }) => [name, preset[name]])) });
  }
  /** A preset sets the points. What is turned on stays, as do a knock limit and a target of the players' own. */
  function choosePreset(name) {
    const chosen = ["knock_limit", "target"].filter((key) => rules[key] !== preset[key]);
    if (rules.shutout === "double_all") chosen.push("shutout");
    const kept = [...OPTIONAL, ...chosen].map((key) => [key, rules[key]]);
    onChange({ ...book.presets[name], ...Object.fromEntries(kept) });
  }
  const fields = (belongs) =>
    shown(book.settings, rules)
      .filter(({ name }) => belongs(name))
      .map(
        (setting) =>
          html`<${Field}
            key=${setting.name}
            setting=${setting}
            value=${rules[setting.name]}
            fault=${faultOf(setting, rules)}
            onChange=${(value) => set({ [setting.name]: value })}
          />`,
      );
  const changed = shown(book.settings, rules).filter(
    ({ name }) => SELDOM_CHANGED.includes(name) && rules[name] !== preset[name] && rules[name] !== "",
  );
  const straight = { label: "Straight gin", help: "No knocking: only gin ends a hand.", default: false };

  return html`
    <section class="panel">
      <h2>House rules</h2>
      <${Choice}
        label="Preset"
        options=${Object.keys(book.presets).map((name) => [name, capitalised(name)])}
        value=${rules.preset}
        onChange=${choosePreset}
      />
      <p><b>${rulesName(rules)}</b></p>
      <p class="soft small">
        Gin ${rules.gin_bonus}, undercut ${rules.undercut_bonus}, box ${rules.box_bonus}${!rules.endless && `, game to ${rules.target}`}.
        ${rules.equal_counts === "tie" ? " Equal counts tie." : " Equal counts are an undercut."}
        ${changed.map(({ name, label }) => ` ${label}: ${valueWords(rules[name]).toLowerCase()}.`)}
      </p>
    </section>
    <details class="panel">
      <summary>Variants and turn clock</summary>
      <div class="stack">
        <${Field}
          setting=${straight}
          value=${rules.knock_limit === 0}
          onChange=${(on) => set({ knock_limit: on ? 0 : preset.knock_limit })}
        />
        ${fields((name) => VARIANTS.includes(name))}
      </div>
    </details>
    ${
      rules.oklahoma &&
      !rules.endless &&
      rules.target < OKLAHOMA_TARGET &&
      html`
        <div class="notice">
          <div class="spread">
            <p>Oklahoma is usually played to ${OKLAHOMA_TARGET}.</p>
            <button type="button" class="button" onClick=${() => set({ target: OKLAHOMA_TARGET })}>
              Play to ${OKLAHOMA_TARGET}
            </button>
          </div>
        </div>
      `
    }
    <details class="panel">
      <summary>Points and bonuses</summary>
      <div class="stack">${fields((name) => !OPTIONAL.includes(name))}</div>
    </details>
    <details class="panel">
      <summary>Club rules</summary>
      <div class="stack">${fields((name) => CLUB_RULES.includes(name))}</div>
    </details>
  `;
}

/** The rules of a game under way, to be read. Variants that are off are left out. */
export function RulesList({ book, rules }) {
  const inPlay = ({ name, default: usual }) =>
    !OPTIONAL.includes(name) || rules[name] !== usual || name === "joker_value";
  return html`
    <ul class="menu">
      ${shown(book.settings, rules)
        .filter(inPlay)
        .map(
          ({ name, label, help }) => html`
            <li class="item">
              <span class="grow">${label}<small>${help}</small></span
              ><b>${valueWords(rules[name])}</b>
            </li>
          `,
        )}
    </ul>
  `;
}
