// Small stores in IndexedDB, for what must outlast a reload or a killed browser but can be done without.

// Safari has been known never to answer at all, and nothing must wait for that.
export const STORE_PATIENCE_MS = 2_000;

/** A function that calls `act` with the store, in one transaction. It resolves to the result, or null on any failure. */
export const storeIn = (database, name) => (act) =>
  new Promise((resolve) => {
    const unavailable = () => resolve(null);
    try {
      const opening = indexedDB.open(database);
      opening.onupgradeneeded = () => opening.result.createObjectStore(name);
      opening.onerror = unavailable;
      opening.onsuccess = () => {
        try {
          const transaction = opening.result.transaction(name, "readwrite");
          transaction.onabort = unavailable;
          const request = act(transaction.objectStore(name));
          transaction.oncomplete = () => resolve(request.result ?? null);
        } catch {
          unavailable();
        }
        opening.result.close();
      };
    } catch {
      unavailable();
    }
  });

export const impatiently = (stored) =>
  Promise.race([stored, new Promise((resolve) => setTimeout(resolve, STORE_PATIENCE_MS, null))]);
