// Small controls that several screens share.

import { html, useRef } from "../lib/ui.js";
import { Icon } from "./icon.js";
import { Name } from "./name.js";

/** A row of buttons of which one is on. `options` are `[value, words]`. */
export const Choice = ({ label, options, value, onChange }) => html`
  <div class="buttons" role="group" aria-label=${label}>
    ${options.map(
      ([option, words]) => html`
        <button type="button" class="button clip" aria-pressed=${option === value} onClick=${() => onChange(option)}>
          <span class="clip">${words}</span>
        </button>
      `,
    )}
  </div>
`;

/** The same under its label, as a field of a form. */
export const ChoiceField = (choice) => html`
  <div class="field"><span aria-hidden="true">${choice.label}</span><${Choice} ...${choice} /></div>
`;

/** The players as the `options` of a choice, whose value is then a player's number. */
export const playerOptions = (players) =>
  players.map((name, player) => [player, html`<${Name} name=${name} among=${players} />`]);

export const Switch = ({ onChange, ...rest }) =>
  html`<input type="checkbox" role="switch" class="switch" onChange=${({ target }) => onChange(target.checked)} ...${rest} />`;

/** A line of a menu: a link if it has an `href`, else a button. */
export function Item({ icon, detail, children, ...rest }) {
  const Tag = rest.href ? "a" : "button";
  return html`
    <li>
      <${Tag} class="item" type=${rest.href ? undefined : "button"} ...${rest}>
        ${icon && html`<${Icon} name=${icon} />`}
        <span class="grow">${children}${detail && html`<small>${detail}</small>`}</span>
      <//>
    </li>
  `;
}

/** A button that asks for a file. With `capture` it opens the camera, which on Android rules out the gallery. */
export function FileButton({ accept, capture, onFile, look = "button", children, ...rest }) {
  const input = useRef();
  function chosen({ target }) {
    const [file] = target.files;
    // Otherwise choosing the same file again would not count as a change.
    target.value = "";
    if (file) onFile(file);
  }
  return html`
    <button type="button" class=${look} onClick=${() => input.current.click()} ...${rest}>${children}</button>
    <input ref=${input} type="file" hidden accept=${accept} capture=${capture} onChange=${chosen} />
  `;
}

const SumLine = ({ reason, points }) => html`<span class="grow">${reason}</span> <b>${points}</b>`;

/** Points with their reasons, and the total that the server gave. A tap on a line shows its entry of `why`. */
export const Sum = ({ lines, why = [], total, label = "Total" }) => html`
  <div class="sum">
    ${lines.map((line, place) =>
      why[place]
        ? html`<details><summary><${SumLine} ...${line} /></summary><p class="notice calm small">${why[place]}</p></details>`
        : html`<div><${SumLine} ...${line} /></div>`,
    )}
    <div class="all"><${SumLine} reason=${label} points=${total} /></div>
  </div>
`;
