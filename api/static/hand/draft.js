// A photographed hand on the laptop, and the players' corrections to it.
import { get, Problem, put } from "../lib/api.js";
import { useAnswer } from "../lib/requests.js";
import { within } from "../lib/router.js";
import { useEvent } from "../lib/stream.js";
import { useRef, useState } from "../lib/ui.js";

export const draftUrl = (id, rest = "") => `/ui/drafts/${id}${rest}`;

/** Where a draft is reviewed, in a game or with no `gameId` on its own. */
export const reviewAddress = (gameId, draftId) => within(gameId, `/photo/${draftId}`);

export const getDraft = (id) => get(`/api/v1/drafts/${id}`);

/** `answer(draft => answers)` sends a correction, and `undo` takes the last one back. */
export function useDraft(id) {
  const { value: draft, problem, reload, show } = useAnswer(() => getDraft(id), id);
  const [waiting, setWaiting] = useState(0);
  const [failure, setFailure] = useState(null);
  const [earlier, setEarlier] = useState([]);
  const latest = useRef();
  const queue = useRef(Promise.resolve());
  latest.current = draft;
  // The other phone may have the same draft open.
  useEvent("draft", (changed) => changed.id === id && queue.current.then(reload));

  // One at a time, each on the result of the last, so that quick taps do not undo one another.
  function send(fieldsOf, afterwards) {
    setWaiting((count) => count + 1);
    queue.current = queue.current.then(async () => {
      const before = latest.current;
      try {
        latest.current = await put(draftUrl(id), { answers: before.answers, ...fieldsOf(before) });
        show(latest.current);
        setFailure(null);
        afterwards?.(before);
      } catch (refusal) {
        if (!(refusal instanceof Problem)) reportError(refusal);
        setFailure({ message: `That change was not made. ${refusal.message}` });
      }
      setWaiting((count) => count - 1);
    });
  }

  return {
    draft,
    problem: draft ? failure : problem,
    busy: waiting > 0,
    answer: (answersOf) =>
      send(
        (before) => ({ answers: answersOf(before) }),
        (before) => setEarlier((stack) => [...stack, before.answers]),
      ),
    setUpcard: (upcard) => send(() => ({ upcard })),
    undo:
      earlier.length > 0 &&
      (() =>
        send(
          () => ({ answers: earlier.at(-1) }),
          () => setEarlier(earlier.slice(0, -1)),
        )),
  };
}

/** The edits of the review screen, as changes to a draft's answers. */
export function editsOf(answer) {
  const amend = (fields) => answer((draft) => ({ ...draft.answers, ...fields(draft) }));
  // Melds declared for other cards than the knocker now holds would only be refused.
  const touching = (seats, fields) =>
    amend((draft) => ({ ...fields(draft.answers), ...(seats.includes(draft.knocker_seat) && { melds: null }) }));
  return {
    change: ({ id, seat }, card) => touching([seat], ({ cards }) => ({ cards: { ...cards, [id]: card } })),
    move: ({ id, seat }, to) => touching([seat, to], ({ seats }) => ({ seats: { ...seats, [id]: to } })),
    add: (seat, card) => touching([seat], ({ added = [] }) => ({ added: [...added, { card, seat }] })),
    declare: (melds) => amend(() => ({ melds })),
    swap: () => amend((draft) => ({ knocker: 1 - draft.knocker_seat, melds: null })),
  };
}
