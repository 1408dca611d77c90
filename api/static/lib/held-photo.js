// The photo on its way to the laptop. A camera's photo is not in the gallery, so until it has arrived this is the
// only copy: it is kept for a retry, and in IndexedDB for a reload.
import { cell } from "./cell.js";

/** `{file, draftId, as}`; the last two say which draft it adds to, and how. */
export const heldPhoto = cell(null);

function inStore(act) {
  return new Promise((resolve) => {
    // Without storage the photo is still held until the page is reloaded.
    const unavailable = () => resolve(null);
    try {
      const opening = indexedDB.open("ginsight");
      opening.onupgradeneeded = () => opening.result.createObjectStore("photo");
      opening.onerror = unavailable;
      opening.onsuccess = () => {
        const transaction = opening.result.transaction("photo", "readwrite");
        transaction.onabort = unavailable;
        try {
          const request = act(transaction.objectStore("photo"));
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
}

export function holdPhoto(photo) {
  heldPhoto.set(photo);
  inStore((store) => store.put(photo, "held"));
}

/** After a reload: hold the stored photo again, and say whether there was one. */
export async function recoverPhoto() {
  heldPhoto.set(await inStore((store) => store.get("held")));
  return heldPhoto.get() !== null;
}

/** The laptop has it now. A newer photo stays held. */
export function releasePhoto(photo) {
  if (heldPhoto.get() !== photo) return;
  heldPhoto.set(null);
  inStore((store) => store.delete("held"));
}
