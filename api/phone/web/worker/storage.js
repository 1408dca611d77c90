// The lasting copy of the data folder, in IndexedDB. Each record is a file's part, under the key [name, number].
import { addressOf } from "./site.js";

// Sites in two folders of one host share its storage, but not their games.
export const NAME = `ginsight-games:${new URL(addressOf(".")).pathname}`;
const [PARTS, STATE] = ["parts", "state"];

let connection = null;

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => {
    for (const store of [PARTS, STATE]) opening.result.createObjectStore(store);
  };
  const opened = await done(opening);
  opened.onversionchange = () => opened.close();
  return opened;
}

async function begin(mode) {
  const transaction = () => connection.transaction([PARTS, STATE], mode, { durability: "strict" });
  try {
    return transaction();
  } catch {
    // There is no connection yet, or Safari has dropped it while the page slept.
    connection = await connect();
    return transaction();
  }
}

/** Resolves to what `act(parts, state)` gives, once all that it did is on disk. */
async function transact(mode, act) {
  const transaction = await begin(mode);
  const ended = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(null);
    transaction.onabort = () => resolve(transaction.error ?? new Error("The transaction was aborted."));
  });
  const acted = act(transaction.objectStore(PARTS), transaction.objectStore(STATE));
  // Otherwise what was asked for before a failure would be stored without the rest.
  const failure = await acted.then(
    () => null,
    (error) => {
      try {
        transaction.abort();
      } catch {}
      return error;
    },
  );
  const aborted = await ended;
  if (failure || aborted) throw transaction.error ?? failure ?? aborted;
  return acted;
}

/** Every write leaves a new stamp, by which a tab knows that another has written. */
const stampIn = async (state) => (await done(state.get("stamp"))) ?? "empty";

/** `{stamp, parts}`, with each part as `[key, content]`, or null if the stamp is still the `known` one. */
export const readUnless = (known) =>
  transact("readonly", async (parts, state) => {
    const stamp = await stampIn(state);
    if (stamp === known) return null;
    const [keys, contents] = await Promise.all([done(parts.getAllKeys()), done(parts.getAll())]);
    return { stamp, parts: keys.map((key, at) => [key, contents[at]]) };
  });

export const readPart = (key) => transact("readonly", (parts) => done(parts.get(key)));

/** Put these parts, removing those with no content. Resolves to the new stamp, or null if the old is not `known`. */
export const writeIf = (known, changes) =>
  transact("readwrite", async (parts, state) => {
    if ((await stampIn(state)) !== known) return null;
    for (const [key, content] of changes) {
      if (content) parts.put(content, key);
      else parts.delete(key);
    }
    const stamp = crypto.randomUUID();
    state.put(stamp, "stamp");
    return stamp;
  });
