// A browser may clear a site's storage, so the app asks it not to, and reminds the players to make a backup.
import { api } from "../../static/lib/client.js";
import { recall, remember } from "../../static/lib/remember.js";

const KEY = `hands since the backup in ${new URL(".", location.href).pathname}`;
const LAST_CALL = `last call among the ${KEY}`;
// About one game.
const REMIND_AFTER_HANDS = 8;

/** How many hands have been saved since the last backup, if that is enough for a reminder, and else 0. */
export const handsAtRisk = () => (recall(KEY, 0) >= REMIND_AFTER_HANDS ? recall(KEY) : 0);

export const askToKeep = () => navigator.storage?.persist?.().catch(() => false);

export const noteBackup = () => remember(KEY, 0);

const countHand = () => remember(KEY, recall(KEY, 0) + 1);

/** A hand that the live view saves comes with no request. Every tab hears of it, and may hear of it again. */
export function noteCall({ saved, draft_id: id }) {
  if (!saved || recall(LAST_CALL) === id) return;
  remember(LAST_CALL, id);
  countHand();
}

/** Hears of each request that the engine has carried out for the page, and of the `content` of its answer. */
export function noteRequest(route, content) {
  if (route === api.saveHand && !JSON.parse(content).in_the_way) countHand();
  // Only once there is something to keep, since Firefox puts the question to the player.
  if ([api.startGame, api.joinFile].includes(route)) askToKeep();
}
