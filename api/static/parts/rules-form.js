// House rules in plain words. All that is known of a setting comes from the server's `Setting`.
import { html } from "../lib/ui.js";
import { capitalised, POINTS_IN_BRIEF, pointsInBrief, rulesName } from "../lib/words.js";
import { Choice, Switch } from "./controls.js";

const isOn = ({ settings }, rules, name) =>
  rules[name] !== "" && rules[name] !== settings.find((each) => each.name === name).default;

/** The settings that have an effect under these rules. */
function shown(book, rules) {
  const on = (name) => isOn(book, rules, name);
  return book.settings.filter(({ needs, idle_with: idleWith }) => needs.every(on) && !idleWith.some(on));
}

const valueWords = (setting, value) =>
  value === true ? "Yes" : (setting.choice_labels[value] ?? capitalised(String(value)));

const outOfRange = ({ default: usual, least, most }, value) =>
  typeof usual === "number" && !(Number.isInteger(value) && value >= least && value <= most);

/** What is wrong with one setting, in words that go beside it. */
function faultOf(book, setting, rules) {
  if (outOfRange(setting, rules[setting.name])) return `Give a whole number from ${setting.least} to ${setting.most}.`;
  const on = (name) => isOn(book, rules, name);
  return on(setting.name) && setting.conflicts[Object.keys(setting.conflicts).find(on)];
}

function Control({ setting, value, onChange }) {
  if (typeof setting.default === "boolean") {
    return html`<${Switch} checked=${value} onChange=${onChange} />`;
  }
  if (setting.choices.length) {
    return html`
      <select value=${value} onChange=${(event) => onChange(event.target.value)}>
        ${setting.choices.map((choice) => html`<option value=${choice}>${valueWords(setting, choice)}</option>`)}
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
    const hidden = book.settings.filter(
      (each) => !shown(book, next).includes(each) && outOfRange(each, next[each.name]),
    );
    onChange({ ...next, ...Object.fromEntries(hidden.map(({ name }) => [name, preset[name]])) });
  }
  /** A preset sets the points. What is turned on stays, as does a choice that no preset offers. */
  function choosePreset(chosen) {
    const inNoPreset = (name) => Object.values(book.presets).every((each) => each[name] !== rules[name]);
    const kept = book.settings.filter(
      ({ name, section, own, choices }) => section !== "points" || ((own || choices.length > 0) && inNoPreset(name)),
    );
    onChange({ ...book.presets[chosen], ...Object.fromEntries(kept.map(({ name }) => [name, rules[name]])) });
  }
  const settings = shown(book, rules);
  const fields = (section) =>
    settings
      .filter((setting) => setting.section === section)
      .map(
        (setting) =>
          html`<${Field}
            key=${setting.name}
            setting=${setting}
            value=${rules[setting.name]}
            fault=${faultOf(book, setting, rules)}
            onChange=${(value) => set({ [setting.name]: value })}
          />`,
      );
  const shortcuts = settings.map(
    ({ name, shortcut }) =>
      shortcut &&
      html`<${Field}
        setting=${{ ...shortcut, default: false }}
        value=${rules[name] === shortcut.value}
        onChange=${(on) => set({ [name]: on ? shortcut.value : preset[name] })}
      />`,
  );
  // A variant is named with the rules, but not a figure that goes with it.
  const unsaid = ({ name, section, needs }) =>
    section === "points" ? !POINTS_IN_BRIEF.includes(name) : needs.length > 0 && typeof rules[name] === "number";
  const changed = settings.filter((each) => unsaid(each) && ![preset[each.name], ""].includes(rules[each.name]));
  const usually =
    settings.some(({ name }) => name === "target") &&
    settings.find(({ name, usual_target: usual }) => usual && usual > rules.target && isOn(book, rules, name));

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
        ${pointsInBrief(rules)}
        ${changed.map((each) => ` ${each.label}: ${valueWords(each, rules[each.name]).toLowerCase()}.`)}
      </p>
    </section>
    <details class="panel">
      <summary>Variants and turn clock</summary>
      <div class="stack">${shortcuts}${fields("variants")}</div>
    </details>
    ${
      usually &&
      html`
        <div class="notice">
          <div class="spread">
            <p>${usually.label} is usually played to ${usually.usual_target}.</p>
            <button type="button" class="button" onClick=${() => set({ target: usually.usual_target })}>
              Play to ${usually.usual_target}
            </button>
          </div>
        </div>
      `
    }
    <details class="panel">
      <summary>Points and bonuses</summary>
      <div class="stack">${fields("points")}</div>
    </details>
    <details class="panel">
      <summary>Club rules</summary>
      <div class="stack">${fields("club")}</div>
    </details>
  `;
}

/** The rules of a game under way, to be read. Variants that are off are left out. */
export function RulesList({ book, rules }) {
  const inPlay = ({ name, section, needs }) =>
    section === "points" || isOn(book, rules, name) || (needs.length > 0 && typeof rules[name] === "number");
  return html`
    <ul class="menu">
      ${shown(book, rules)
        .filter(inPlay)
        .map(
          (setting) => html`
            <li class="item">
              <span class="grow">${setting.label}<small>${setting.help}</small></span
              ><b>${valueWords(setting, rules[setting.name])}</b>
            </li>
          `,
        )}
    </ul>
  `;
}
