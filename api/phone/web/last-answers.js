// What the engine last said of the games, to show while it starts. The page asks again as soon as it has.
// Local storage and the cache reach the disk late, so with either a killed browser would open without the last hand.
import { api } from "../../static/lib/client.js";
import { impatiently, storeIn } from "../../static/lib/indexed.js";

const inStore = storeIn(`ginsight-answers:${new URL(".", location.href).pathname}`, "answers");
const ALL = "all";
// Enough for the home screen, the rules and two sheets.
const MOST_ANSWERS = 6;
const WORTH_KEEPING = ["home", "rules", "sheet", "unsaved"];

const nameOf = (route) => WORTH_KEEPING.find((name) => api[name] === route);

/** Each `{name, id, text}`: a route's name in `api`, the game's id if it takes one, and its JSON. The latest is last. */
let kept = [];

export async function loadAnswers() {
  kept = (await impatiently(inStore((store) => store.get(ALL)))) ?? [];
}

export function lastAnswer(route, id) {
  const name = nameOf(route);
  const answer = JSON.parse(kept.find((each) => each.name === name && each.id === id)?.text ?? "null");
  // A countdown ends with the engine that ran it.
  if (answer?.call) answer.call.seconds = null;
  return answer;
}

/** `text` is null if the route no longer gives an answer. Resolves once it is stored. */
export async function noteAnswer(route, id, text) {
  const name = nameOf(route);
  if (!name) return;
  const others = (answers) => answers.filter((each) => each.name !== name || each.id !== id);
  const noted = (answers = []) => [...others(answers), ...(text ? [{ name, id, text }] : [])].slice(-MOST_ANSWERS);
  kept = noted(kept);
  // Another tab may have stored answers of its own meanwhile.
  await impatiently(inStore(async (store) => store.put(noted(await store.get(ALL)), ALL)));
}

export function forgetAnswers() {
  kept = [];
  return impatiently(inStore((store) => store.clear()));
}

/** The id of the game that was last on screen, unless it is over. */
export function gameInPlay() {
  const sheet = lastAnswer(api.sheet, kept.findLast(({ name }) => name === "sheet")?.id);
  return sheet && !sheet.over ? sheet.id : null;
}
