// Where each player's cards lie in this device's own photos. People keep their seats, and each holds their own phone.
import { recall, remember } from "../lib/remember.js";

// By name, so that it lasts into a rematch and another evening, whoever is entered first.
const keyOf = ({ players }) => `seats:${JSON.stringify([...players].sort())}`;

/** Each player's side of the photo, or nothing if this device has not been told yet. */
export function seatsOf(sheet) {
  const sides = new Map(recall(keyOf(sheet), []));
  return sheet.players.map((name) => sides.get(name));
}

export const noteOwnPhoto = (draftId) => remember("own photo", draftId);

/** Learn from a draft whose hands have owners, if its photo was taken here. */
export function learnSeats(sheet, { draft_id: id, sides, state: { owners } }) {
  if (recall("own photo") !== id || !owners || !sides.every(Boolean)) return;
  remember(
    keyOf(sheet),
    owners.map((player, seat) => [sheet.players[player], sides[seat]]),
  );
}
