// NumPy's arrays and Python's bytes, seen from JavaScript without a copy.

/**
 * Call `act` with each array as `{bytes, shape, height, width, depth}`. The views are good only until it returns, since
 * Python's memory moves when it grows.
 */
export function viewing(arrays, act) {
  const buffers = arrays.map((array) => array.getBuffer("u8"));
  try {
    return act(
      ...buffers.map(({ data, shape }) => ({
        bytes: data,
        shape,
        height: shape[0],
        width: shape[1],
        depth: shape[2] ?? 1,
      })),
    );
  } finally {
    for (const buffer of buffers) buffer.release();
  }
}

/** Give a large array's memory back now. The browser would let several photos' worth pile up before collecting it. */
export function discard({ buffer }) {
  if (buffer.byteLength) buffer.transfer?.(0);
}

const NUDGE_BYTES = 64 * 1024 * 1024;

/**
 * Safari collects garbage only once about as much was allocated as is in use, which with two WebAssembly programs takes
 * dozens of photos. An array that is never written to counts towards that, and yet takes no memory.
 */
export function nudgeCollector() {
  try {
    new ArrayBuffer(NUDGE_BYTES);
  } catch {
    // A browser that refuses has just collected what it could.
  }
}
