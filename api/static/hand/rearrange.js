// The knocker's melds as they were really laid, which decide what can be laid off.

import { byRank, JOKER } from "../lib/cards.js";
import { api } from "../lib/client.js";
import { useAnswer } from "../lib/requests.js";
import { html, useState } from "../lib/ui.js";
import { kindName, whoScores } from "../lib/words.js";
import { Card } from "../parts/card.js";
import { Dialog } from "../parts/dialog.js";
import { Group } from "./hands.js";

/** Melds of cards as melds of places in the hand, since two jokers look alike. */
function places(cards, melds) {
  const free = [...cards];
  const take = (card) => {
    const place = free.indexOf(card);
    free[place] = null;
    return place;
  };
  return melds.map((meld) => meld.map(take).filter((place) => place >= 0));
}

/** An arrangement's result, and what it leaves as deadwood. `breakdown` is the server's. */
export const Arrangement = ({ label, breakdown, names, onPick }) => html`
  <button class="button answer" onClick=${() => onPick(breakdown.entry.knocker_melds)}>
    <span>${label}<small>${kindName(breakdown.kind)} with ${breakdown.knocker.count}</small></span>
    <span class="leads-to">${whoScores(breakdown, names)}</span>
  </button>
`;

export function Rearrange({ entry, laid, names, onDeclare, onClose }) {
  const cards = [...entry.knocker].sort(byRank);
  const [melds, setMelds] = useState(() => places(cards, laid));
  const [picked, setPicked] = useState([]);
  const declared = melds.map((meld) => meld.map((place) => cards[place]));
  const { value, problem, fresh } = useAnswer(
    () => api.score({ body: { ...entry, knocker_melds: declared } }),
    declared,
  );
  const fault = problem ?? value?.problem;
  const breakdown = fault ? null : value;

  function lay(next) {
    setMelds(next.filter((meld) => meld.length > 0));
    setPicked([]);
  }
  const others = () => melds.map((meld) => meld.filter((place) => !picked.includes(place)));
  const card = (place) => {
    const on = picked.includes(place);
    const toggle = () => setPicked(on ? picked.filter((each) => each !== place) : [...picked, place]);
    return html`<${Card}
      key=${place}
      card=${cards[place]}
      look=${on && "chosen"}
      badge=${on ? "✓" : null}
      aria-pressed=${on}
      onClick=${toggle}
    />`;
  };
  const rest = [...cards.keys()].filter((place) => !melds.flat().includes(place));
  const offer = (label, other) =>
    html`<${Arrangement}
      label=${label}
      breakdown=${other}
      names=${names}
      onPick=${(next) => lay(places(cards, next))}
    />`;
  function use() {
    onClose();
    onDeclare(declared);
  }

  return html`
    <${Dialog} title="The melds as laid" onClose=${onClose}>
      <p class="soft small">
        Tap the cards that lay together, then make them a meld.
        ${cards.includes(JOKER) && " Tap a run from low to high, so that its joker takes the right place."}
      </p>
      <div class="groups">
        ${melds.map((meld) => html`<${Group} title="Meld" colour="var(--accent)">${meld.map(card)}<//>`)}
        ${rest.length > 0 && html`<${Group} title="Deadwood">${rest.map(card)}<//>`}
      </div>
      <div class="buttons">
        <button class="button" disabled=${!picked.length} onClick=${() => lay([...others(), picked])}>
          Make a meld
        </button>
        <button class="button" disabled=${!picked.length} onClick=${() => lay(others())}>To deadwood</button>
      </div>
      <div role="status" class=${fault ? "notice" : "notice calm"}>
        ${fault?.message}
        ${
          breakdown &&
          html`<p>
            <b>As laid: ${whoScores(breakdown, names)}.</b> ${kindName(breakdown.kind)} with ${breakdown.knocker.count}.
          </p>`
        }
        ${breakdown && !breakdown.best_possible && html`<p class="small">In hindsight, no other way would have scored more.</p>`}
      </div>
      ${breakdown?.best_possible && offer("Best in hindsight", breakdown.best_possible)}
      <button class="button primary" disabled=${!breakdown || !fresh} onClick=${use}>Score them like this</button>
    <//>
  `;
}
