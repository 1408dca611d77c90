// An easy hand: the players have counted, and tap in the two numbers.
import { post } from "../lib/api.js";
import { playedAs } from "../lib/game.js";
import { useAnswer } from "../lib/requests.js";
import { html } from "../lib/ui.js";
import { handName, kindName, sideNames, whoScores } from "../lib/words.js";
import { useWork } from "../lib/work.js";
import { Icon } from "../parts/icon.js";
import { resultFor, Save, WhoKnocked } from "../parts/save.js";
import { Screen } from "../parts/screen.js";
import { Upcard } from "../parts/upcard.js";

const MOST_DIGITS = 3;
// Under Oklahoma the limit is a card's value. Which of these counts this upcard allows, the server says.
const HIGHEST_UPCARD = 10;

/** A key for every count that may knock, so that 10 takes one tap like any other. */
function KnockerKeys({ work, label }) {
  const { knock_limit: limit = HIGHEST_UPCARD, oklahoma } = work.rules;
  const highest = oklahoma && limit > 0 ? HIGHEST_UPCARD : limit;
  const key = (count, bigGin, words) => html`
    <button
      class=${words ? "button word" : "button"}
      aria-pressed=${work.knocker === count && work.bigGin === bigGin}
      onClick=${() => work.change({ knocker: count, bigGin })}
    >
      ${words ?? count}
    </button>
  `;
  return html`
    <div class="keys knock" role="group" aria-label=${label}>
      ${key(0, false, "Gin")} ${Array.from({ length: highest }, (_, index) => key(index + 1, false))}
      ${key(0, true, "Big gin")}
    </div>
  `;
}

function Keypad({ digits, label, onChange }) {
  const set = (text) =>
    onChange(
      text
        .replace(/\D/g, "")
        .replace(/^0+(?=\d)/, "")
        .slice(0, MOST_DIGITS),
    );
  return html`
    <label class="field inline">
      <span class="grow">${label}<small>after layoffs</small></span>
      <input
        class="tally"
        inputmode="none"
        autocomplete="off"
        value=${digits}
        onInput=${({ target }) => set(target.value)}
      />
    </label>
    <div class="keys" role="group" aria-label="Keypad">
      ${[..."1234567890"].map((digit) => html`<button class="button" onClick=${() => set(digits + digit)}>${digit}</button>`)}
      <button class="button erase" aria-label="Erase" onClick=${() => set(digits.slice(0, -1))}>
        <${Icon} name="erase" />
      </button>
    </div>
  `;
}

export function Counts({ game, hand }) {
  const before = hand ? playedAs(hand) : {};
  const work = useWork(
    { game, hand },
    {
      knocker: before.knocker_count ?? null,
      defender: String(before.defender_count ?? ""),
      bigGin: Boolean(before.big_gin),
    },
  );
  const counts = work.knocker !== null &&
    work.defender !== "" && {
      knocker_count: work.knocker,
      defender_count: Number(work.defender),
      big_gin: work.bigGin,
      upcard: work.upcard ?? undefined,
    };
  const { value, problem, fresh } = useAnswer(
    async () => counts && post("/ui/score/counts", { ...counts, rules: work.rules }),
    counts,
  );
  const outcome = counts && fresh && value;
  const refused = fresh && problem && problem.code !== "offline";
  const names = sideNames(game?.sheet.players, work.knockedBy);
  const result = outcome && whoScores(outcome, names);
  const missing = [
    work.knockedBy === null && "Say who knocked",
    !counts && "Give both counts",
    refused && "These cannot be scored",
  ].find(Boolean);

  const dock = html`
    <${WhoKnocked} work=${work} />
    <${Save}
      work=${work}
      entered=${{ ...counts, knocked_by: work.knockedBy }}
      result=${resultFor(outcome, work.knockedBy)}
      missing=${missing}
    />
  `;
  return html`
    <${Screen} title=${hand ? `Correct ${handName(hand)}` : "Enter the counts"} back=${work.origin} dock=${dock}>
      <${Upcard} upcard=${work.upcard} rules=${work.rules} onChange=${work.setUpcard} />
      ${(hand?.entered.override || hand?.played) && html`<p class="notice">Saving this takes back the overrule.</p>`}
      <div class="panel counts">
        <b aria-hidden="true">${names.knocker}'s count</b>
        <${KnockerKeys} work=${work} label="${names.knocker}'s count" />
        <${Keypad}
          digits=${work.defender}
          label="${names.defender}'s count"
          onChange=${(defender) => work.change({ defender })}
        />
      </div>
      <div role="status">
        ${fresh && problem && html`<p class="notice bad">${problem.message}</p>`}
        ${
          outcome &&
          html`
            <p class="notice calm">
              <b>${kindName(outcome.kind)}: ${result}</b>
              <span class="small"
                >${outcome.lines.map(({ reason, points }) => `${reason}: ${points}`).join(". ")}.</span
              >
            </p>
          `
        }
      </div>
    <//>
  `;
}
