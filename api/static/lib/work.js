// A hand being entered or corrected: what survives a reload, and how it is saved exactly once.
import { newRequestId, post, put } from "./api.js";
import { findHand, gameUrl } from "./game.js";
import { forget, recall, remember, rememberedKeys, useRemembered } from "./remember.js";
import { path, within } from "./router.js";
import { useEffect, useState } from "./ui.js";

const keyOf = (address) => `work:${address}`;

/**
 * What must not have changed behind the player's back: the number of hands for a new one, and the hand itself for a
 * correction. The revision alone would let a correction of hand 3 get in the way of saving hand 6.
 */
const basisOf = (sheet, handId) =>
  handId ? JSON.stringify(findHand(sheet, handId)?.entered) : sheet.hands.length + sheet.deleted_hands.length;

const begun = (sheet, handId) => ({
  requestId: newRequestId(),
  revision: sheet.revision,
  basis: basisOf(sheet, handId),
  handId,
});

/** Count the work at this address as begun on this sheet, before its screen opens. */
export const beginWork = (address, sheet, values) => remember(keyOf(address), { ...values, ...begun(sheet) });

/** Forget work that the sheet has overtaken, and return the addresses of the photos among what is left. */
export function unsavedPhotos(sheet) {
  const prefix = keyOf(within(sheet.id, "/"));
  for (const key of rememberedKeys(prefix)) {
    const { basis, handId } = recall(key, {});
    if (handId || basis !== basisOf(sheet)) forget(key);
  }
  return rememberedKeys(`${prefix}photo/`).map((key) => key.slice(keyOf("").length));
}

export const dropWork = (address) => forget(keyOf(address));

/**
 * The state of this screen's entry, starting from `fresh`. `game` is absent for a hand scored on its own, and `hand` is
 * the saved hand being corrected, if any.
 */
export function useWork({ game, hand }, fresh) {
  const sheet = game?.sheet;
  const [address] = useState(path.get);
  const [values, change] = useRemembered(keyOf(address), {
    knockedBy: hand?.knocked_by ?? null,
    upcard: hand?.upcard ?? null,
    ...fresh,
    ...(sheet && begun(sheet, hand?.id)),
  });
  useEffect(() => sheet && change({}), []);
  const rules = sheet?.rules ?? recall("rules alone", "standard");
  const overtaken = (latest) => basisOf(latest, hand?.id) !== values.basis;

  /** Resolves to the new sheet. Refused as `stale_revision` if another phone got there first, unless `anyway`. */
  async function save(entered, { anyway = false, latest = sheet } = {}) {
    const revision = anyway || !overtaken(latest) ? latest.revision : values.revision;
    const body = { ...entered, request_id: values.requestId, revision };
    try {
      const saved = await (hand
        ? put(gameUrl(sheet.id, `/hands/${hand.id}`), body)
        : post(`/api/v1/games/${sheet.id}/hands`, body));
      dropWork(address);
      return saved;
    } catch (problem) {
      const current = problem.body?.sheet;
      if (problem.code === "stale_revision" && !overtaken(current)) return save(entered, { latest: current });
      if (current) game.show(current);
      // Both players saving the last hand of a game is the same collision as for any other.
      if (problem.code === "game_over" && overtaken(current) && !anyway) problem.code = "stale_revision";
      throw problem;
    }
  }

  return {
    ...values,
    game,
    hand,
    rules,
    upcard: values.upcard ?? (hand ? null : sheet?.upcard) ?? null,
    /** Where Back and Save lead. */
    origin: within(sheet?.id, hand ? `/hand/${hand.id}` : ""),
    change,
    save,
    drop: () => dropWork(address),
  };
}
