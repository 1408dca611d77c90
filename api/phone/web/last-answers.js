// What the engine last said of the games, to show while it starts. The page asks again as soon as it has.
import { recall, remember } from "../../static/lib/remember.js";

const KEY = `last answers in ${new URL(".", location.href).pathname}`;
// Enough for the home screen, the rules and two sheets, and small enough to leave room in local storage.
const [MOST_ANSWERS, LONGEST] = [6, 300_000];
const WORTH_KEEPING = /^\/api\/v1\/games\/\w+$|^\/ui\/(home|rules|games\/\w+\/unsaved)$/;
const SHEET = /^\/api\/v1\/games\/\w+$/;

/** Pairs of an address and its JSON, the latest first. */
const kept = () => recall(KEY, []);

export const lastAnswer = (url) => kept().find(([address]) => address === url)?.[1];

/** `text` is null if the address no longer gives an answer. */
export function noteAnswer(url, text) {
  if (!WORTH_KEEPING.test(url)) return;
  const others = kept().filter(([address]) => address !== url);
  remember(KEY, text && text.length <= LONGEST ? [[url, text], ...others].slice(0, MOST_ANSWERS) : others);
}

export const forgetAnswers = () => remember(KEY, []);

/** The id of the game that was last on screen, unless it is over. */
export function gameInPlay() {
  const sheet = JSON.parse(kept().find(([address]) => SHEET.test(address))?.[1] ?? "null");
  return sheet && !sheet.over ? sheet.id : null;
}
