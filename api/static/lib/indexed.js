// Small stores in IndexedDB, for what must outlast a reload or a killed browser but can be done without.
import { openDB } from "../vendor/idb/idb.js";

// Safari has been known never to answer at all, and nothing must wait for that.
export const STORE_PATIENCE_MS = 2_000;

/** A function that calls `act` with the store, in one transaction. It resolves to the result, or null on any failure. */
export const storeIn = (database, name) => async (act) => {
  try {
    const opened = await openDB(database, undefined, { upgrade: (made) => made.createObjectStore(name) });
    const { store, done } = opened.transaction(name, "readwrite");
    opened.close();
    return (await Promise.all([act(store), done]))[0] ?? null;
  } catch {
    return null;
  }
};

export const impatiently = (stored) =>
  Promise.race([stored, new Promise((resolve) => setTimeout(resolve, STORE_PATIENCE_MS, null))]);
