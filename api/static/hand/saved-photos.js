// The photos that a saved hand was read from.
import { api } from "../lib/client.js";
import { useAnswer } from "../lib/requests.js";

/** A saved hand's `draft`, which holds its photos. It is null if there are none, or if a `problem` keeps them away. */
export function useSavedDraft(hand) {
  const { value, problem } = useAnswer(
    async () => (hand?.draft_id ? api.draft({ draft_id: hand.draft_id }) : null),
    hand?.draft_id,
  );
  return problem && !problem.unheard ? { draft: null, problem } : { draft: value };
}

/** A card with its place in the draft's photo, if it was seen there. */
export function located(tableCard, draft) {
  const { photo, box, alternatives } = draft?.cards.find(({ card }) => card === tableCard.card) ?? {};
  return { photo, box, alternatives, ...tableCard };
}
