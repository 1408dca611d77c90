// The review of a photo.
import { html, useEffect } from "../lib/ui.js";
import { sideNames } from "../lib/words.js";
import { useWork } from "../lib/work.js";
import { Photos } from "../parts/photo.js";
import { PhotoButton } from "../parts/photo-button.js";
import { finish } from "../parts/save.js";
import { Waiting } from "../parts/screen.js";
import { editsOf, useDraft } from "./draft.js";
import { isAdvice, Question, WHO_KNOCKED, WhoseKnock } from "./questions.js";
import { Review } from "./review.js";

const TITLE = "Check the hand";
const USUAL_HAND = 10;

export function Photographed({ game, draftId }) {
  const work = useWork({ game }, {}, { keep: true });
  const { draft, problem, busy, answer, setUpcard, undo } = useDraft(draftId);
  const sheet = game?.sheet;

  const saved = sheet?.hands.some((hand) => hand.draft_id === draftId);
  useEffect(() => {
    if (saved) finish(work, "Saved");
  }, [saved]);
  useEffect(() => {
    if (draft && work.upcard && work.upcard !== draft.upcard) setUpcard(work.upcard);
  }, [Boolean(draft), work.upcard]);
  // The live view knows whose each hand is, so who knocked follows from which hand did.
  useEffect(() => {
    const seat = draft?.knocker_seat;
    if (draft && work.owners && seat !== work.seat) work.change({ seat, knockedBy: work.owners[seat] });
  }, [draft?.knocker_seat]);
  if (!draft) return html`<${Waiting} title=${TITLE} back=${work.origin} problem=${problem} />`;

  const knockerOpen = draft.questions.some(({ code }) => code === WHO_KNOCKED);
  const table = {
    ...editsOf(answer),
    draft,
    keepsIgnored: true,
    cards: draft.cards,
    knockerSeat: draft.knocker_seat,
    sides: draft.sides,
    entry: { ...draft.entry, draft_id: draftId },
    breakdown: draft.breakdown,
    questions: draft.questions.filter((question) => !isAdvice(draft, question)).length,
    name: (knockedBy) => work.change({ knockedBy }),
    knockerOpen,
    busy,
    problem,
    undo,
  };

  function settle({ answers }, knockedBy) {
    answer(() => answers);
    if (knockedBy !== undefined) work.change({ knockedBy });
  }
  const names = sideNames(sheet?.players, knockerOpen ? null : work.knockedBy);
  const camera = (words, rest) => html`<${PhotoButton} sheet=${sheet} ...${rest}>${words}<//>`;
  function remedies({ code, cards }, open) {
    if (code === "one_hand") {
      return [
        camera("Photograph the other hand", { draftId, as: "hand", look: "button primary" }),
        camera("Other hand from the gallery", { draftId, as: "hand", gallery: true }),
      ];
    }
    if (code === "no_cards") return camera("Take another photo", { again: true, look: "button primary" });
    const records = draft.cards.filter(({ id }) => cards.includes(id));
    if (code === "unsure_card") {
      return html`<button class="button" onClick=${() => open({ record: records[0] })}>None of these</button>`;
    }
    if (code !== "short_hand") return null;
    // Beside a hand that holds layoffs, the missing card may be either player's.
    const holdsLayoffs = (seat) => draft.cards.filter((each) => each.seat === seat).length > USUAL_HAND;
    const seats = new Set([...records.map(({ seat }) => seat), ...[0, 1].filter(holdsLayoffs)]);
    const add = (seat) => html`
      <button class="button" onClick=${() => open({ seat })}>
        Add to ${draft.sides[seat] ?? (seat === draft.knocker_seat ? "knocker's" : "defender's")} hand
      </button>
    `;
    return html`<div class="buttons">${[...seats].map(add)}</div>`;
  }
  function ask(question, open) {
    // The upcard has its own place at the top of the screen.
    if (question.code === "upcard_needed") return null;
    if (isAdvice(draft, question)) return html`<p class="notice calm small">${question.message}</p>`;
    if (question.code === WHO_KNOCKED && sheet) {
      return html`<${WhoseKnock} question=${question} players=${sheet.players} owners=${work.owners} onAnswer=${settle} />`;
    }
    return html`
      <${Question} draft=${draft} question=${question} names=${names} onAnswer=${settle} onCard=${(record) => open({ record })}>
        ${remedies(question, open)}
      <//>
    `;
  }
  const more = html`
    <div class="buttons" role="group" aria-label="Another photo">
      ${camera("Close-up", { draftId, look: "button tile" })}
      ${camera("Retake", { draftId, as: "replacement", look: "button tile" })}
      ${camera("Gallery", { draftId, as: "replacement", gallery: true, "aria-label": "Replace it from the gallery", look: "button tile" })}
    </div>
  `;
  const photos = html`<div class="panel snug"><${Photos} draft=${draft} names=${names} />${more}</div>`;
  const askAll = (open) => draft.questions.map((question) => ask(question, open));

  return html`<${Review} title=${TITLE} work=${work} table=${table} photos=${photos} ask=${askAll} />`;
}
