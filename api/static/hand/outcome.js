// Who scores how much, and why.
import { html } from "../lib/ui.js";
import { Sum } from "../parts/controls.js";

/** The result on the felt. A `caveat` says why it is not yet to be trusted. */
export const Headline = ({ rule, result, caveat }) => html`
  <div class="headline" role="status">
    <p class="result-words">${result}</p>
    <p>${caveat ? html`<span class="chip">Check</span> ${caveat}` : rule}</p>
  </div>
`;

/** `rule` is the rule applied, in a sentence. */
export const Reasons = ({ rule, lines, why_lines: why, points, notes = [], children }) => html`
  <section class="panel" aria-label="The sum">
    <h2>The sum</h2>
    ${rule && html`<p>${rule}</p>`}
    <${Sum} lines=${lines} why=${why || []} total=${points} label="Points" />
    ${why && html`<p class="soft small">Tap a line for its rule.</p>`}
    ${notes.map((note) => html`<p class="soft small">${note}</p>`)} ${children}
  </section>
`;
