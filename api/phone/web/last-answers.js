// What the engine last said of the games, to show while it starts. The page asks again as soon as it has.
// Local storage and the cache reach the disk late, so with either a killed browser would open without the last hand.
import { impatiently, storeIn } from "../../static/lib/indexed.js";

const inStore = storeIn(`ginsight-answers:${new URL(".", location.href).pathname}`, "answers");
const ALL = "all";
// Enough for the home screen, the rules and two sheets.
const MOST_ANSWERS = 6;
const WORTH_KEEPING = /^\/api\/v1\/games\/\w+$|^\/ui\/(home|rules|games\/\w+\/unsaved)$/;
const SHEET = /^\/api\/v1\/games\/\w+$/;

/** Each address with its JSON, the latest last. */
let kept = [];

export async function loadAnswers() {
  kept = (await impatiently(inStore((store) => store.get(ALL)))) ?? [];
}

export function lastAnswer(url) {
  const answer = JSON.parse(kept.find(([each]) => each === url)?.[1] ?? "null");
  // A countdown ends with the engine that ran it.
  if (answer?.call) answer.call.seconds = null;
  return answer;
}

/** `text` is null if the address no longer gives an answer. Resolves once it is stored. */
export async function noteAnswer(url, text) {
  if (!WORTH_KEEPING.test(url)) return;
  const noted = (answers = []) =>
    [...answers.filter(([each]) => each !== url), ...(text ? [[url, text]] : [])].slice(-MOST_ANSWERS);
  kept = noted(kept);
  // Another tab may have stored answers of its own meanwhile.
  const update = (store) =>
    Object.assign(store.get(ALL), { onsuccess: ({ target }) => store.put(noted(target.result), ALL) });
  await impatiently(inStore(update));
}

export function forgetAnswers() {
  kept = [];
  return impatiently(inStore((store) => store.clear()));
}

/** The id of the game that was last on screen, unless it is over. */
export function gameInPlay() {
  const sheet = lastAnswer(kept.findLast(([url]) => SHEET.test(url))?.[0]);
  return sheet && !sheet.over ? sheet.id : null;
}
