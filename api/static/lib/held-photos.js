// Photos on their way to be read. A camera's photo is not in the gallery, so until it has arrived this is the only
// copy: it is kept in IndexedDB, and offered on its game until it is sent or discarded.
import { newRequestId } from "./api.js";
import { cell } from "./cell.js";
import { impatiently, STORE_PATIENCE_MS, storeIn } from "./indexed.js";
import { FOLDER, recall, remember } from "./remember.js";

const UNSTORED = "unstored photos";

/** Each is `{id, bytes, type}` and what `holdPhoto` was told. Null until those from before a reload are found. */
export const heldPhotos = cell(null);
/** How many photos have been chosen and are not among `heldPhotos` yet. */
export let arriving = 0;

const inStore = storeIn(`ginsight-photos:${FOLDER}`, "photo");
// Release 0.1 kept the photos of all of a host's folders together.
const STORES = [storeIn("ginsight", "photo"), inStore];

setTimeout(() => heldPhotos.set(heldPhotos.get() ?? []), STORE_PATIENCE_MS);
/** Resolves once the stored photos are among `heldPhotos`. */
export const photosFound = Promise.all(STORES.map((within) => within((store) => store.getAll()))).then((stored) => {
  const held = heldPhotos.get() ?? [];
  const older = stored.flat().filter((photo) => photo?.bytes && !held.some((each) => each.id === photo.id));
  heldPhotos.set([...older, ...held]);
});

/** `{id, gameId}` of each photo that the browser refused to store. One that is no longer held went with a reload. */
export const unstoredPhotos = () => recall(UNSTORED, []);

const without = (photos, id) => (photos ?? []).filter((photo) => photo.id !== id);

/** Hold a photo, and store it if the browser allows. */
export async function keepPhoto(photo) {
  const { id, gameId } = photo;
  // Stored before any screen shows it, since a reload abandons a write that is under way.
  const stored = await impatiently(inStore((store) => store.put(photo, id)));
  remember(UNSTORED, [...without(unstoredPhotos(), id), ...(stored ? [] : [{ id, gameId }])]);
  heldPhotos.set([...without(heldPhotos.get(), id), photo]);
}

/**
 * Hold a copy of the file's bytes, and resolve to its id. The file itself will not do: Android refuses to read a gallery
 * file again once its date has changed, and Safari may store a `File` as empty or not at all.
 */
export async function holdPhoto(file, purpose) {
  arriving += 1;
  try {
    const photo = { ...purpose, id: newRequestId(), bytes: await file.arrayBuffer(), type: file.type };
    await keepPhoto(photo);
    return photo.id;
  } finally {
    arriving -= 1;
  }
}

export function releasePhoto(id) {
  remember(UNSTORED, without(unstoredPhotos(), id));
  heldPhotos.set(without(heldPhotos.get(), id));
  for (const within of STORES) within((store) => store.delete(id));
}

export const blobOf = ({ bytes, type }) => new Blob([bytes], { type });
