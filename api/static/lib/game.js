// One game's sheet, kept in step with the laptop.
import { get, newRequestId, post } from "./api.js";
import { useAnswer } from "./requests.js";
import { useEvent } from "./stream.js";

export const gameUrl = (id, rest = "") => `/ui/games/${id}${rest}`;

export const allHands = (sheet) => [...sheet.hands, ...sheet.deleted_hands];

export const findHand = (sheet, id) => allHands(sheet).find((hand) => hand.id === id);

/** What a correction starts from. A hand overruled as dead has only what was entered before that. */
export const playedAs = (hand) => hand.played ?? hand.entered;

/** `{sheet, problem, show(sheet)}`. */
export function useGame(id) {
  const { value: sheet, problem, reload, show } = useAnswer(() => get(`/api/v1/games/${id}`), id);
  useEvent("sheet", (change) => change.id === id && reload());
  useEvent("deleted", (gone) => gone.id === id && reload());
  return {
    sheet,
    problem,
    show(next) {
      show(next);
      // Showing it cancels any fetch under way, which may have been for a still later change.
      reload();
    },
  };
}

/** Delete or restore a hand: `action` is the one or the other. */
export async function markHand(game, hand, action) {
  const { id, revision } = game.sheet;
  game.show(await post(gameUrl(id, `/hands/${hand.id}/${action}`), { request_id: newRequestId(), revision }));
}
