// Hands tapped in on the grid or typed, and shown beside it as they grow.

import { byRank, USUAL_HAND } from "../lib/cards.js";
import { api } from "../lib/client.js";
import { useAction } from "../lib/requests.js";
import { classes, html, useState } from "../lib/ui.js";
import { Card } from "./card.js";
import { CardGrid } from "./card-grid.js";
import { Dialog } from "./dialog.js";

// In characters. Eleven cards written out in words take about 200.
const LONGEST_TYPED = 500;

/** A hand so far. With `onChoose` it is one of two, and `active` if taps on the grid go to it. */
export function Tray({ name, cards, active = true, onChoose }) {
  const size = cards.length > USUAL_HAND ? `${cards.length} cards` : `${cards.length} of ${USUAL_HAND}`;
  const Tag = onChoose ? "button" : "div";
  return html`
    <${Tag} class=${classes("tray", active && "active")} aria-pressed=${onChoose && active} onClick=${onChoose}>
      <span class="tray-name"><b>${name}</b> <span>${size}</span></span>
      <span class="fan tight">${[...cards].sort(byRank).map((card) => html`<${Card} card=${card} />`)}</span>
    <//>
  `;
}

function TypeCards({ title, onCards, onClose }) {
  const [text, setText] = useState("");
  const { busy, problem, run } = useAction();
  function submit(event) {
    event.preventDefault();
    run(async () => {
      const { cards } = await api.readCards({ body: { text } });
      onClose();
      onCards(cards);
    });
  }
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <form class="stack" onSubmit=${submit}>
        <label class="field">
          Cards
          <small>Such as 5-7h, 9c 9d 9s, ace of spades</small>
          <input
            autofocus
            autocomplete="off"
            autocorrect="off"
            spellcheck="false"
            enterkeyhint="done"
            maxlength=${LONGEST_TYPED}
            aria-invalid=${Boolean(problem)}
            value=${text}
            onInput=${({ target }) => setText(target.value)}
          />
        </label>
        ${problem && html`<p class="fault" role="alert">${problem.message}</p>`}
        <button class="button primary" disabled=${busy || !text.trim()}>Add these cards</button>
      </form>
    <//>
  `;
}

/** `whose` is as in "the knocker's cards". The children are the trays, and `done` the button that goes on. */
export function HandBuilder({ whose, jokers, dress, onPick, onTyped, done, children }) {
  const [typing, setTyping] = useState(false);
  return html`
    <div class="builder">
      <${CardGrid} jokers=${jokers} onPick=${onPick} dress=${dress} />
      <div class="rail">
        <p role="status"><b>Tap ${whose}</b></p>
        ${children}
        <button class="button" onClick=${() => setTyping(true)}>Type them</button>
        ${done}
      </div>
    </div>
    ${typing && html`<${TypeCards} title="Type ${whose}" onCards=${onTyped} onClose=${() => setTyping(false)} />`}
  `;
}
