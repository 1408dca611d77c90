// A photographed or called hand. The laptop holds all of it: its cards, whose they are, and what Undo would take back.

import { Problem } from "../lib/api.js";
import { api } from "../lib/client.js";
import { useAnswer } from "../lib/requests.js";
import { within } from "../lib/router.js";
import { useEvent } from "../lib/stream.js";
import { useRef, useState } from "../lib/ui.js";

const UNHEARD = "Ginsight did not answer. When it is back, check that your change was made.";

/** Where a draft is reviewed, in a game or with no `gameId` on its own. */
export const reviewAddress = (gameId, draftId) => within(gameId, `/photo/${draftId}`);

/** The draft, kept in step with the laptop, and `edits`: everything that the review can do to it. */
export function useDraft(id, sheet) {
  // A hand saved from the other phone may be this one, and the rules may be mended there.
  const {
    value: draft,
    problem,
    reload,
    show,
  } = useAnswer(() => api.draft({ draft_id: id }), [id, sheet?.revision, sheet?.rules]);
  const [waiting, setWaiting] = useState(0);
  const [failure, setFailure] = useState(null);
  const latest = useRef();
  const queue = useRef(Promise.resolve());
  latest.current = draft;
  useEvent("draft", (changed) => changed.id === id && queue.current.then(reload));

  // One at a time, each on the result of the last, so that quick taps do not undo one another.
  function send(request) {
    setWaiting((count) => count + 1);
    queue.current = queue.current.then(async () => {
      try {
        latest.current = await request(latest.current);
        show(latest.current);
        setFailure(null);
      } catch (refusal) {
        if (!(refusal instanceof Problem)) reportError(refusal);
        const { unheard } = refusal;
        setFailure({ message: unheard ? UNHEARD : `That change was not made. ${refusal.message}` });
        if (!unheard) await reload();
      }
      setWaiting((count) => count - 1);
    });
  }
  useEvent("hello", () => setFailure(null));

  const correct = (fieldsOf) =>
    send((now) => api.correctDraft({ draft_id: id, body: { ...fieldsOf(now), version: now.state.version } }));
  const amend = (answersOf) => correct((now) => ({ answers: { ...now.answers, ...answersOf(now.answers, now) } }));
  const edits = {
    change: ({ id: which }, card) => amend(({ cards }) => ({ cards: { ...cards, [which]: card } })),
    move: ({ id: which }, to) => amend(({ seats }) => ({ seats: { ...seats, [which]: to } })),
    add: (seat, card) => amend(({ added }) => ({ added: [...added, { card, seat }] })),
    declare: (melds) => amend(() => ({ melds })),
    miss: (missed) => amend(() => ({ missed })),
    swap: () => amend((_, now) => ({ knocker: 1 - now.knocker_seat, melds: null, missed: [] })),
    name: (player) => correct(() => ({ knocked_by: player })),
    setUpcard: (upcard) => correct(() => ({ upcard })),
    /** A question's choice. With a `player` it also says that the hand which knocked is that player's. */
    choose: (choice, player) =>
      player === undefined
        ? send(() => api.answerDraft({ draft_id: id, body: { choice: choice.id } }))
        : correct(() => ({ answers: choice.answers, knocked_by: player })),
    undo:
      draft?.state.can_undo &&
      (() => send((now) => api.undoDraft({ draft_id: id, body: { version: now.state.version } }))),
  };
  return { draft, problem: draft ? failure : problem, busy: waiting > 0, edits };
}
