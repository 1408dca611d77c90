// The one screen on which a hand of cards is checked, corrected and saved, whether photographed or typed.
import { replace, within } from "../lib/router.js";
import { html, useState } from "../lib/ui.js";
import { counted, kindName, sideNames, whoScores } from "../lib/words.js";
import { beginWork } from "../lib/work.js";
import { Icon } from "../parts/icon.js";
import { Save, WhoKnocked } from "../parts/save.js";
import { Screen, Trouble } from "../parts/screen.js";
import { Upcard } from "../parts/upcard.js";
import { CardAdder, CardEditor } from "./card-editor.js";
import { Hand, Ignored } from "./hands.js";
import { Headline, Reasons } from "./outcome.js";
import { Arrangement, Rearrange } from "./rearrange.js";

function whoKnocked(breakdown) {
  if (!breakdown) return undefined;
  return breakdown.knocker.count === 0 ? "Who went gin?" : `Who knocked with ${breakdown.knocker.count}?`;
}

/**
 * `table` is the hand and what can be done to it:
 *   cards        `{id, card, seat}`, with `photo`, `box`, `sure` and `alternatives` if they were read
 *   knockerSeat  the seat, 0 or 1, of the knocker's cards; `sides` may say where each seat lies in the photo
 *   entry        what would be saved, and `breakdown` the server's score of it, if it has one
 *   questions    how many are open, and `knockerOpen` whether one is which hand knocked
 *   draft        where the photos are, if any; `keepsIgnored` if a card taken out of a hand stays in it
 *   busy         the score is out of date, and `problem` is what kept it from following
 *   change(record, card), move(record, seat), add(seat, card), declare(melds), swap(), undo()
 * `ask(open)` draws the questions, which may `open({seat})` to add a card or `open({record})` to change one.
 * `photos` and `tools` go beside the cards.
 */
export function Review({ title, work, table, photos, tools, ask, rearranging = false }) {
  const [open, setOpen] = useState(rearranging ? { melds: true } : {});
  const close = () => setOpen({});
  const { breakdown, knockerSeat, questions = 0 } = table;
  const names = sideNames(work.game?.sheet.players, table.knockerOpen ? null : work.knockedBy);
  const jokers = work.rules.jokers;
  const held = (seat) => table.cards.filter((each) => each.seat === seat);
  const hand = (side, seat, more) => html`
    <${Hand}
      side=${side}
      name=${names[side]}
      where=${table.sides?.[seat] && `${table.sides[seat]} side`}
      breakdown=${breakdown}
      held=${held(seat)}
      onCard=${(record) => setOpen({ record })}
      onAdd=${() => setOpen({ seat })}
      >${more}<//
    >
  `;
  const knockerTools = html`
    <div class="buttons">
      <button class="button quiet small" onClick=${() => setOpen({ melds: true })}>Rearrange melds</button>
      <button class="button quiet small" onClick=${table.swap}>Other hand knocked</button>
    </div>
  `;
  const alternative = (other) =>
    html`<${Arrangement}
      label="It was laid the other way"
      breakdown=${other}
      names=${names}
      onPick=${table.declare}
    />`;

  const { rules: _, ...cards } = table.entry;
  const ready = breakdown && !table.busy && !table.knockerOpen && work.knockedBy !== null;
  const summary = breakdown && !table.knockerOpen && work.knockedBy !== null ? whoScores(breakdown, names) : null;
  // For a knock that was really illegal: what it costs is up to the players, and the cards are kept as evidence.
  function agree() {
    const address = within(work.game.sheet.id, "/agreed");
    beginWork(address, work.game.sheet, { dead: false, evidence: cards });
    replace(address);
  }
  const dock = html`
    <${Trouble} problem=${table.problem} />
    ${breakdown && !table.knockerOpen && html`<${WhoKnocked} work=${work} question=${whoKnocked(breakdown)} />`}
    <${Save}
      work=${work}
      entered=${ready ? { ...cards, knocked_by: work.knockedBy } : null}
      summary=${summary}
      doubtful=${ready && questions > 0}
    />
  `;
  const banner = html`
    <${Headline}
      result=${breakdown ? whoScores(breakdown, names) + (questions ? "?" : "") : "No score yet"}
      rule=${breakdown && `${kindName(breakdown.kind)} · ${breakdown.knocker.count} against ${breakdown.defender.count}`}
      caveat=${questions > 0 && `${counted(questions, "question")} to settle first`}
    />
  `;
  const undo =
    table.undo && html`<button class="round" aria-label="Undo" onClick=${table.undo}><${Icon} name="undo" /></button>`;

  return html`
    <${Screen} title=${title} back=${work.origin} action=${undo} banner=${banner} dock=${dock} wide=${Boolean(photos)}>
      <div class=${photos ? "split" : "stack"} aria-busy=${table.busy}>
        <div class="stack">
          <${Upcard} upcard=${work.upcard} rules=${work.rules} onChange=${(upcard) => work.change({ upcard })} />
          <fieldset class="stack" disabled=${table.busy}>${ask(setOpen)}</fieldset>
          ${photos}
        </div>
        <div class="stack">
          ${hand("knocker", knockerSeat, knockerTools)} ${hand("defender", 1 - knockerSeat)}
          ${breakdown && html`<${Reasons} ...${breakdown}>${breakdown.alternatives.map(alternative)}<//>`}
          <${Ignored} held=${held(null).filter((each) => each.box)} onCard=${(record) => setOpen({ record })} />
          ${tools}
          ${
            !breakdown &&
            !table.busy &&
            work.game &&
            !work.hand &&
            html`<button class="button" onClick=${agree}>Agree on a score instead</button>`
          }
        </div>
      </div>
      ${open.record && html`<${CardEditor} table=${table} record=${open.record} jokers=${jokers} onClose=${close} />`}
      ${"seat" in open && html`<${CardAdder} table=${table} seat=${open.seat} jokers=${jokers} onClose=${close} />`}
      ${
        open.melds &&
        (breakdown || !table.busy) &&
        html`
          <${Rearrange}
            entry=${{ ...table.entry, rules: work.rules }}
            laid=${breakdown?.knocker.melds ?? table.entry.knocker_melds ?? []}
            names=${names}
            onDeclare=${table.declare}
            onClose=${close}
          />
        `
      }
    <//>
  `;
}
