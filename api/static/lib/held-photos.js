// Photos on their way to be read. A camera's photo is not in the gallery, so until it has arrived this is the only
// copy: it is kept in IndexedDB, and offered on its game until it is sent or discarded.
import { newRequestId } from "./api.js";
import { cell } from "./cell.js";
import { impatiently, STORE_PATIENCE_MS, storeIn } from "./indexed.js";

/** Each is `{id, bytes, type}` and what `holdPhoto` was told. Null until those from before a reload are found. */
export const heldPhotos = cell(null);

// Without storage a photo is still held until the page is reloaded.
const inStore = storeIn("ginsight", "photo");

setTimeout(() => heldPhotos.set(heldPhotos.get() ?? []), STORE_PATIENCE_MS);
inStore((store) => store.getAll()).then((stored) => {
  const held = heldPhotos.get() ?? [];
  const older = (stored ?? []).filter(({ id, bytes }) => bytes && !held.some((each) => each.id === id));
  heldPhotos.set([...older, ...held]);
});

/**
 * Hold a copy of the file's bytes, and resolve to its id. The file itself will not do: Android refuses to read a gallery
 * file again once its date has changed, and Safari may store a `File` as empty or not at all.
 */
export async function holdPhoto(file, purpose) {
  const photo = { ...purpose, id: newRequestId(), bytes: await file.arrayBuffer(), type: file.type };
  // Stored before any screen shows it, since a reload abandons a write that is under way.
  await impatiently(inStore((store) => store.put(photo, photo.id)));
  heldPhotos.set([...(heldPhotos.get() ?? []).filter(({ id }) => id !== photo.id), photo]);
  return photo.id;
}

export function releasePhoto(id) {
  heldPhotos.set(heldPhotos.get().filter((photo) => photo.id !== id));
  inStore((store) => store.delete(id));
}

export const blobOf = ({ bytes, type }) => new Blob([bytes], { type });
