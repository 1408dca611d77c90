// The photos that a saved hand was read from.
import { api } from "../lib/client.js";
import { useAnswer } from "../lib/requests.js";

/** A saved hand's draft, which holds its photos. Null if it has none. */
export const useSavedDraft = (hand) =>
  useAnswer(async () => (hand?.draft_id ? api.draft({ draft_id: hand.draft_id }) : null), hand?.draft_id).value;

/** A card with its place in the draft's photo, if it was seen there. */
export function located(record, draft) {
  const { photo, box, alternatives } = draft?.cards.find(({ card }) => card === record.card) ?? {};
  return { photo, box, alternatives, ...record };
}
