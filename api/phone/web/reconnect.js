// When iOS ends WebKit's network process, a page loses IndexedDB, its service worker and its session storage, and only
// a reload brings them back. A Home Screen app has no button for that, so the page reloads itself and takes along
// what it holds. The cache is the one store of any size that still works meanwhile.
import { arriving, heldPhotos, keepPhoto, photosFound, unstoredPhotos } from "../../static/lib/held-photos.js";
import { impatiently } from "../../static/lib/indexed.js";
import { FOLDER, rememberAgain } from "../../static/lib/remember.js";
import { openDB } from "../../static/vendor/idb/idb.js";

/** @typedef {{id: string, bytes: ArrayBuffer}} Photo */

const LUGGAGE = `ginsight-photos:${FOLDER}`;
const ABOUT = "X-Photo";
const LOOK_MS = 250;

/** Whether the camera or the gallery is open, whose photo a reload would throw away. */
let choosing = false;
const noteChoosing = (/** @type {Event} */ { type, target }) => {
  choosing = type === "click" && target instanceof HTMLInputElement && target.type === "file";
};
for (const name of ["click", "change", "cancel", "pointerdown"]) addEventListener(name, noteChoosing, true);

/** @param {() => void} onCutOff */
export async function watchStorage(onCutOff) {
  const watched = await openDB(`ginsight-watch:${FOLDER}`, undefined, { terminated: onCutOff }).catch(() => null);
  watched?.addEventListener("versionchange", () => watched.close());
}

async function packPhotos() {
  const unstored = unstoredPhotos().map((/** @type {Photo} */ { id }) => id);
  /** @type {Photo[]} */
  const held = heldPhotos.get() ?? [];
  for (const { bytes, ...about } of held.filter(({ id }) => unstored.includes(id))) {
    const headers = { [ABOUT]: encodeURIComponent(JSON.stringify(about)) };
    await (await caches.open(LUGGAGE)).put(about.id, new Response(bytes, { headers }));
  }
}

/** Hold again the photos that `reloadWithEverything` took along. */
export async function unpackPhotos() {
  if (!(await caches.has(LUGGAGE))) return;
  await impatiently(photosFound);
  for (const packed of await (await caches.open(LUGGAGE)).matchAll()) {
    const about = JSON.parse(decodeURIComponent(packed.headers.get(ABOUT) ?? ""));
    await keepPhoto({ ...about, bytes: await packed.arrayBuffer() });
  }
  await caches.delete(LUGGAGE);
}

export async function reloadWithEverything() {
  do await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  while (document.hidden || choosing || arriving);
  // If even this is refused, the next page says that the photo was lost.
  await packPhotos().catch(() => {});
  rememberAgain();
  location.reload();
}
