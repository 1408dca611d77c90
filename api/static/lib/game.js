// One game's sheet, kept in step with the laptop.

import { newRequestId } from "./api.js";
import { api } from "./client.js";
import { useAnswer } from "./requests.js";
import { useEvent } from "./stream.js";

export const allHands = (sheet) => [...sheet.hands, ...sheet.deleted_hands];

export const findHand = (sheet, id) => allHands(sheet).find((hand) => hand.id === id);

/** What a correction starts from. A hand overruled as dead has only what was entered before that. */
export const playedAs = (hand) => hand.played ?? hand.entered;

const notOn = (sheet, unsaved) =>
  unsaved.filter(({ draft_id: its }) => !sheet.hands.some((hand) => hand.draft_id === its));

async function load(id) {
  const [sheet, { hands, call }] = await Promise.all([api.sheet({ id }), api.unsaved({ id })]);
  return { sheet, unsaved: notOn(sheet, hands), call };
}

/** `{sheet, unsaved, call, problem, reload(), show(sheet)}`: also the hands in progress, and the camera's last call. */
export function useGame(id) {
  const { value, problem, reload, show } = useAnswer(() => load(id), id);
  useEvent("sheet", (change) => change.id === id && reload());
  useEvent("deleted", (gone) => gone.id === id && reload());
  useEvent("live", (call) => call.game === id && reload());
  useEvent("draft", reload);
  // Whether two games are one evening is asked on both sheets, and answered on either.
  useEvent("record", reload);
  return {
    ...value,
    problem,
    reload,
    show(sheet) {
      show({ ...value, sheet, unsaved: notOn(sheet, value.unsaved) });
      // Showing it cancels any fetch under way, which may have been for a still later change.
      reload();
    },
  };
}

export const setSheetsUpcard = async (game, upcard) =>
  game.show(await api.setUpcard({ id: game.sheet.id, body: { upcard } }));

/** Delete or restore a hand: `action` is the one or the other. */
export async function markHand(game, hand, action) {
  const { id, revision } = game.sheet;
  const mark = action === "delete" ? api.strikeHand : api.restoreHand;
  game.show(await mark({ id, hand_id: hand.id, body: { request_id: newRequestId(), revision } }));
}
