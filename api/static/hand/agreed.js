// A hand that the players settle themselves: a dead hand, an agreed score, or the overruling of a saved hand.
import { html } from "../lib/ui.js";
import { handName, whoScores } from "../lib/words.js";
import { useWork } from "../lib/work.js";
import { Choice } from "../parts/controls.js";
import { Save } from "../parts/save.js";
import { Screen } from "../parts/screen.js";

const NOBODY = "nobody";

export function Agreed({ game, hand }) {
  const { players } = game.sheet;
  const work = useWork(
    { game, hand },
    {
      dead: !hand,
      winner: hand ? (hand.winner ?? NOBODY) : null,
      points: String(hand?.points || ""),
      note: hand?.note ?? "",
    },
  );
  const nobody = work.winner === NOBODY;
  const override = { winner: nobody ? null : work.winner, points: nobody ? 0 : Number(work.points) };
  const note = work.note.trim();
  // The cards or counts stay beside the overrule, so that it can be taken back.
  const { dead: _, ...kept } = hand?.entered ?? work.evidence ?? {};
  const missing = [
    work.winner === null && "Say who scores",
    !nobody && work.points === "" && "Give the points",
    !note && "Add a note",
  ].find(Boolean);
  const entered = work.dead ? { dead: true, note } : !missing && { ...kept, override, note };
  const summary = work.dead ? "Nobody scores" : missing || whoScores(override, players);

  const score = html`
    <div class="field">
      <span aria-hidden="true">Who scores?</span>
      <${Choice}
        label="Who scores?"
        options=${[...players.map((name, player) => [player, name]), [NOBODY, "Nobody"]]}
        value=${work.winner}
        onChange=${(winner) => work.change({ winner })}
      />
    </div>
    ${
      !nobody &&
      html`
        <label class="field inline">
          Points
          <input
            type="number"
            inputmode="numeric"
            min="0"
            value=${work.points}
            onInput=${({ target }) => work.change({ points: target.value })}
          />
        </label>
      `
    }
  `;
  return html`
    <${Screen}
      title=${hand ? `Overrule ${handName(hand)}` : "Dead or agreed hand"}
      back=${work.origin}
      dock=${html`<${Save} work=${work} entered=${entered || null} summary=${summary} />`}
    >
      <div class="panel">
        <${Choice}
          label="Kind of hand"
          options=${[[false, "Agreed score"], [true, "Dead hand"]]}
          value=${work.dead}
          onChange=${(dead) => work.change({ dead })}
        />
        ${work.dead ? html`<p class="soft">The stock ran down. Nobody scores, and the same player deals again.</p>` : score}
        <label class="field">
          ${work.dead ? "Note, if you like" : "Note: what you agreed, and why"}
          <textarea
            rows="2"
            maxlength="500"
            value=${work.note}
            onInput=${({ target }) => work.change({ note: target.value })}
          />
        </label>
      </div>
    <//>
  `;
}
