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
export const discard = (array) => array.buffer.transfer?.(0);
