// What the engine last said of the games, to show while it starts. The page asks again as soon as it has.
// Not in local storage, which reaches the disk seconds late: a killed browser would open without the last hand.

const CACHE = `ginsight-answers:${new URL(".", location.href).pathname}`;
// Enough for the home screen, the rules and two sheets.
const MOST_ANSWERS = 6;
const WORTH_KEEPING = /^\/api\/v1\/games\/\w+$|^\/ui\/(home|rules|games\/\w+\/unsaved)$/;
const SHEET = /^\/api\/v1\/games\/\w+$/;

/** Each address's JSON, the latest last. */
const kept = new Map();
let turn = Promise.resolve();

const latestSheet = () => [...kept.keys()].findLast((url) => SHEET.test(url));

/** One thing at a time. Nothing is lost if it fails, since the engine has it all. */
function inCache(act) {
  turn = turn.then(async () => act(await caches.open(CACHE))).catch(() => {});
  return turn;
}

export const loadAnswers = () =>
  inCache(async (cache) => {
    const read = async (request) => [new URL(request.url).pathname, await (await cache.match(request)).text()];
    for (const [url, text] of await Promise.all((await cache.keys()).map(read))) kept.set(url, text);
  });

export function lastAnswer(url) {
  const answer = JSON.parse(kept.get(url) ?? "null");
  // A countdown ends with the engine that ran it.
  if (answer?.call) answer.call.seconds = null;
  return answer;
}

/** `text` is null if the address no longer gives an answer. Resolves once it is stored. */
export async function noteAnswer(url, text) {
  if (!WORTH_KEEPING.test(url)) return;
  // A browser that is killed while it writes the sheet again may keep neither copy.
  if (url === latestSheet() && text === kept.get(url)) return;
  const anotherGame = SHEET.test(url) && url !== latestSheet();
  kept.delete(url);
  if (text) kept.set(url, text);
  if (kept.size > MOST_ANSWERS) kept.delete(kept.keys().next().value);
  await inCache(async (cache) => {
    // WebKit leaves an entry in its old place when it is written again.
    if (anotherGame || !text) await cache.delete(url);
    if (text) await cache.put(url, new Response(text));
    for (const old of (await cache.keys()).slice(0, -MOST_ANSWERS)) await cache.delete(old);
  });
}

export function forgetAnswers() {
  kept.clear();
  return inCache(() => caches.delete(CACHE));
}

/** The id of the game that was last on screen, unless it is over. */
export function gameInPlay() {
  const sheet = lastAnswer(latestSheet());
  return sheet && !sheet.over ? sheet.id : null;
}
