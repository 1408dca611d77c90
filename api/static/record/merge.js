// Two spellings of one name. The sheets keep theirs, so a merge can be undone.
import { api } from "../lib/client.js";
import { useAction } from "../lib/requests.js";
import { html, useState } from "../lib/ui.js";
import { Dialog } from "../parts/dialog.js";
import { Trouble } from "../parts/screen.js";
import { useKeptCurrent } from "./ask.js";

const UNCHOSEN = { spelling: "", name: "" };

export function Merge({ onClose }) {
  const { value: known, problem: unanswered, reload } = useKeptCurrent(api.players);
  const [form, setForm] = useState(UNCHOSEN);
  const { busy, problem, run } = useAction();
  const send = (merge) =>
    run(async () => {
      await api.mergeNames({ body: merge });
      setForm(UNCHOSEN);
      await reload();
    });
  function submit(event) {
    event.preventDefault();
    send(form);
  }
  const choose = (field, words, other) => html`
    <label class="field">
      ${words}
      <select required value=${form[field]} onChange=${({ target }) => setForm({ ...form, [field]: target.value })}>
        <option value="">Choose a name</option>
        ${known?.players.filter((name) => name !== form[other]).map((name) => html`<option value=${name}>${name}</option>`)}
      </select>
    </label>
  `;
  const merged = ({ spelling, name }) => html`
    <li key=${spelling} class="spread">
      <span class="grow">${spelling} counts as ${name}</span>
      <button
        class="button quiet unbroken"
        aria-label="Separate ${spelling} from ${name}"
        disabled=${busy}
        onClick=${() => send({ spelling, name: null })}
      >
        Separate
      </button>
    </li>
  `;
  return html`
    <${Dialog} title="Merge two spellings" onClose=${onClose}>
      <form class="stack" onSubmit=${submit}>
        ${choose("spelling", "Count the games of", "name")} ${choose("name", "As those of", "spelling")}
        <${Trouble} problem=${problem ?? unanswered} />
        <button class="button primary" disabled=${busy}>Merge them</button>
      </form>
      ${known?.merges.length > 0 && html`<ul class="menu" aria-label="Merged names">${known.merges.map(merged)}</ul>`}
    <//>
  `;
}
