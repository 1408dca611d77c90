// A JPEG's block of 8 by 8 samples is stored as the amounts of 64 cosine patterns.

/** Where in a block each amount belongs, in the order in which they are stored: diagonal by diagonal, in a zigzag. */
export const ZIGZAG = Uint8Array.from({ length: 64 }, (_, place) => place).sort((one, other) => {
  const [first, second] = [one, other].map((place) => (place >> 3) + (place & 7));
  return first - second || (first % 2 ? one - other : other - one);
});

/** The eight cosine waves, each averaged down to `size` samples, so that a block need not be made at its full size. */
export function waves(size) {
  const result = new Float64Array(64);
  for (let wave = 0; wave < 8; wave++) {
    for (let at = 0; at < 8; at++) {
      const height = Math.cos(((2 * at + 1) * wave * Math.PI) / 16) * (wave ? 0.5 : Math.SQRT1_2 / 2);
      result[8 * wave + ((at * size) >> 3)] += (height * size) / 8;
    }
  }
  return result;
}
