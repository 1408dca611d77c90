// A hand being entered or corrected on this device, and how it gets onto the sheet exactly once.

import { newRequestId, Problem } from "./api.js";
import { api } from "./client.js";
import { allHands, findHand, playedAs, setSheetsUpcard } from "./game.js";
import { ownRules } from "./own-rules.js";
import { inTab, onDevice, useRemembered } from "./remember.js";
import { path, within } from "./router.js";
import { useLayoutEffect, useState } from "./ui.js";

const keyOf = (address) => `entry:${address}`;

/** What was left at this address by a screen that keeps its work, or null. */
export const keptWork = (address) => onDevice.recall(keyOf(address));
export const dropWork = (address) => onDevice.forget(keyOf(address));

export const sameResult = (one, other) => one.winner === other.winner && one.points === other.points;
const cardsOf = ({ knocker = [], defender = [] }) => String([...knocker, ...defender].sort());

/** Whether a saved hand could be this one, entered in the same way or in another. */
function looksLike(saved, entered, result) {
  const [theirs, mine] = [cardsOf(saved.entered), cardsOf(entered)];
  return sameResult(saved, result) && (!theirs || !mine || theirs === mine);
}

/**
 * The state of this screen's entry, starting from `fresh`. `game` is absent for a hand scored on its own, and `hand` is
 * the saved hand being corrected, if any.
 *
 * The entry survives a reload and is gone once the screen is left. With `keep`, a new hand stays until it is saved or
 * discarded, and the sheet must offer it. `known` are the ids of the hands that the sheet had when the entry was begun,
 * if that was before this screen opened.
 */
export function useWork({ game, hand }, fresh, { keep = false, known } = {}) {
  const sheet = game?.sheet;
  const [address] = useState(path.get);
  const key = keyOf(address);
  const place = keep && sheet && !hand ? onDevice : inTab;
  const begun = {
    knockedBy: (hand && playedAs(hand).knocked_by) ?? null,
    upcard: null,
    // What the players have seen of the sheet: the hand that they correct, or else which hands there are.
    seen: hand ? JSON.stringify(hand.entered) : (known ?? (sheet ? allHands(sheet).map(({ id }) => id) : [])),
    attempt: null,
  };
  const [values, change] = useRemembered(key, { ...begun, ...fresh }, place);
  useLayoutEffect(() => () => inTab.forget(key), []);

  /** What the sheet has gained behind the player's back. A correction of hand 3 is not in the way of hand 6. */
  function rivalsOn(latest) {
    if (!hand) return latest.hands.filter(({ id }) => !values.seen.includes(id));
    const now = findHand(latest, hand.id);
    return JSON.stringify(now.entered) === values.seen ? [] : [now];
  }
  const rival = sheet && rivalsOn(sheet).at(-1);

  /** The saved hand that the players must be asked about before this one is saved, if there is one. */
  function obstacleOn(latest, entered, result) {
    const rivals = rivalsOn(latest);
    const suspects = hand || rivals.length ? rivals : latest.hands.slice(-1);
    return suspects.findLast((each) => looksLike(each, entered, result)) ?? rivals.at(-1);
  }

  /**
   * Save `entered`, whose `result`, a player and the points, is on the button. Resolves to null once the sheet holds
   * that, or to a saved hand that is in the way. Then the players choose: `over` is that hand if this one is to
   * replace it, and `past` if it is to follow it.
   */
  async function save(entered, result, { over, past, latest = sheet } = {}) {
    const target = over ?? hand;
    const content = JSON.stringify([target?.id, entered]);
    // A request id names one content. Only the very same save, whose answer was lost, is sent under it again.
    const again = latest === sheet && !over && !past && values.attempt?.content === content;
    const obstacle = !again && !(latest === sheet && (over || past)) && obstacleOn(latest, entered, result);
    if (obstacle) return obstacle;
    const attempt = again ? values.attempt : { content, request_id: newRequestId(), revision: latest.revision };
    change({ attempt });
    const body = { ...entered, request_id: attempt.request_id, revision: attempt.revision, rules: sheet.rules };
    let saved;
    try {
      saved = await (target
        ? api.correctHand({ id: sheet.id, hand_id: target.id, body })
        : api.saveHand({ id: sheet.id, body }));
    } catch (problem) {
      if (!problem.unheard) change({ attempt: null });
      if (problem.body?.sheet) game.show(problem.body.sheet);
      if (problem.code === "stale_revision") return save(entered, result, { latest: problem.body.sheet });
      if (problem.code !== "other_rules") throw problem;
      game.reload();
      throw new Problem(problem.code, "The house rules have just been changed. Check the score, and save again.");
    }
    game.show(saved);
    const candidates = target ? saved.hands.filter(({ id }) => id === target.id) : rivalsOn(saved);
    if (candidates.some((each) => sameResult(each, result))) return null;
    change({ attempt: null });
    throw new Problem("changed_since", "This was saved, but has since been changed or deleted. Look at the sheet.");
  }

  // The hand in play has one upcard, the sheet's. Once a hand is saved, the upcard goes with it.
  const owner = hand ?? rival;
  const sheetsUpcard = sheet && !owner;
  async function setUpcard(upcard) {
    if (sheetsUpcard) await setSheetsUpcard(game, upcard);
    else change({ upcard });
  }

  return {
    ...values,
    game,
    hand,
    rival,
    rules: sheet?.rules ?? ownRules(),
    upcard: (sheetsUpcard ? sheet.upcard : (values.upcard ?? owner?.upcard)) ?? null,
    address,
    /** Where Back and Save lead. */
    origin: within(sheet?.id, hand ? `/hand/${hand.id}` : ""),
    change,
    setUpcard,
    save,
    /** The players say that this hand follows those that are on the sheet now. */
    comesNext: () => change({ seen: allHands(sheet).map(({ id }) => id), upcard: null }),
    drop: () => place.forget(key),
  };
}
