// Room in the browser's storage, which when it is full refuses even the write that deletes a game.
// Room is held as a database of its own, since WebKit gives none back for a deleted record.
import { deleteDB, openDB } from "../../../static/vendor/idb/idb.js";
import { addressOf } from "./site.js";

const [RESERVE, TRIAL] = ["reserve", "trial"].map((name) => `ginsight-${name}:${new URL(addressOf(".")).pathname}`);
// WebKit can be over its quota by the 4 MB of a database's journal before it notices.
const RESERVE_BYTES = 8 * 1024 * 1024;
const PIECE_BYTES = 65_536;

let reserved = false;
let offered = false;

/**
 * @param {string} name
 * @param {number} bytes
 */
async function occupy(name, bytes) {
  const database = await openDB(name, undefined, { upgrade: (made) => made.createObjectStore("noise") });
  try {
    if (await database.count("noise")) return;
    // Not zeros, which Chrome would compress.
    const noise = new Uint8Array(bytes);
    for (let at = 0; at < bytes; at += PIECE_BYTES) crypto.getRandomValues(noise.subarray(at, at + PIECE_BYTES));
    await database.put("noise", noise, 0);
  } finally {
    database.close();
  }
}

/** Rejects if the reserve does not fit. */
export async function keepReserve() {
  if (!reserved) await occupy(RESERVE, RESERVE_BYTES);
  reserved = true;
}

/** Keep the reserve if it fits. It is tried once, since a try that fails would slow every save. */
export async function offerReserve() {
  if (!offered) await keepReserve().catch(() => {});
  offered = true;
}

export async function releaseReserve() {
  reserved = false;
  await Promise.all([deleteDB(RESERVE), deleteDB(TRIAL)]);
}

/**
 * Rejects unless so much fits beside the reserve. A browser's own estimate of its room is not to be trusted.
 * @param {number} bytes
 */
export async function tryRoomFor(bytes) {
  await keepReserve();
  await occupy(TRIAL, bytes).finally(() => deleteDB(TRIAL));
}
