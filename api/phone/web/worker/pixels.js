// What OpenCV does on the laptop, to within a grey level or two. A canvas samples differently in each browser.
import { viewing } from "./arrays.js";

/** Each job reads one array and fills another. Writing to a clamped array rounds, and stops at black and white. */
const filling =
  (job) =>
  (source, result, ...settings) =>
    viewing([source, result], (from, to) => {
      const { buffer, byteOffset, length } = to.bytes;
      job(from, { ...to, bytes: new Uint8ClampedArray(buffer, byteOffset, length) }, ...settings);
    });

// A clamped array takes a half to the even neighbour, and OpenCV takes it up.
const HALF_UP = 1e-3;

// Weights are whole numbers of 256ths, since engines are several times quicker with those than with fractions.
const [WHOLE, HALF_UP_TWICE] = [256, 1 << 15];

/** For each pixel along a side: the two places nearest to its centre, in steps of `stride`, and the second's weight. */
function nearestTwo(from, to, stride) {
  const [firsts, seconds, weights] = [0, 0, 0].map(() => new Int32Array(to));
  for (let pixel = 0; pixel < to; pixel++) {
    const centre = Math.max(0, ((pixel + 0.5) * from) / to - 0.5);
    firsts[pixel] = Math.floor(centre) * stride;
    seconds[pixel] = Math.min(Math.floor(centre) + 1, from - 1) * stride;
    weights[pixel] = Math.round((centre % 1) * WHOLE);
  }
  return [firsts, seconds, weights];
}

/** The level between the four pixels at these places, `across` and `down` 256ths of the way from the first. */
function between(source, upperLeft, upperRight, lowerLeft, lowerRight, across, down) {
  const upper = source[upperLeft] * (WHOLE - across) + source[upperRight] * across;
  const lower = source[lowerLeft] * (WHOLE - across) + source[lowerRight] * across;
  return (upper * (WHOLE - down) + lower * down + HALF_UP_TWICE) >> 16;
}

export const resize = filling(({ bytes: source, width, height, depth }, to) => {
  const [lefts, rights, acrosses] = nearestTwo(width, to.width, depth);
  const [uppers, lowers, downs] = nearestTwo(height, to.height, width * depth);
  const result = to.bytes;
  for (let y = 0; y < uppers.length; y++) {
    for (let colour = 0; colour < depth; colour++) {
      const upper = uppers[y] + colour;
      const lower = lowers[y] + colour;
      const down = downs[y];
      for (let x = 0, at = y * lefts.length * depth + colour; x < lefts.length; x++, at += depth) {
        const left = lefts[x];
        const right = rights[x];
        result[at] = between(source, upper + left, upper + right, lower + left, lower + right, acrosses[x], down);
      }
    }
  }
});

/** For each pixel along a side: the `count` places that it covers, and the share of it that each makes up. */
function covered(from, to) {
  const step = from / to;
  const count = Number.isInteger(step) ? step : Math.ceil(step) + 1;
  const [places, weights] = [new Int32Array(to * count), new Float32Array(to * count)];
  for (let pixel = 0; pixel < to; pixel++) {
    for (let tap = 0; tap < count; tap++) {
      const place = Math.floor(pixel * step) + tap;
      const length = Math.min(place + 1, (pixel + 1) * step) - Math.max(place, pixel * step);
      places[pixel * count + tap] = Math.min(place, from - 1);
      weights[pixel * count + tap] = Math.max(0, length / step);
    }
  }
  return { count, places, weights };
}

export const average = filling((from, to) => {
  const { count, places, weights } = covered(from.width, to.width);
  const down = covered(from.height, to.height);
  const [source, result, depth, length] = [from.bytes, to.bytes, from.depth, from.width * from.depth];
  const row = new Float32Array(length);
  for (let y = 0, at = 0; y < to.height; y++) {
    row.fill(HALF_UP);
    for (let tap = y * down.count; tap < (y + 1) * down.count; tap++) {
      const start = down.places[tap] * length;
      const weight = down.weights[tap];
      for (let x = 0; x < length; x++) row[x] += source[start + x] * weight;
    }
    for (let first = 0; first < places.length; first += count) {
      for (let colour = 0; colour < depth; colour++) {
        let sum = 0;
        for (let tap = first; tap < first + count; tap++) sum += row[places[tap] * depth + colour] * weights[tap];
        result[at++] = sum;
      }
    }
  }
});

// OpenCV's choice of how much a cubic curve overshoots.
const SHARPNESS = -0.75;

/** The weights of the two or four pixels round a point that lies `t` beyond the one before it. */
function weigh(weights, t) {
  if (weights.length === 2) {
    weights[0] = 1 - t;
    weights[1] = t;
    return;
  }
  const s = 1 - t;
  weights[0] = SHARPNESS * t * s * s;
  weights[1] = ((SHARPNESS + 2) * t - SHARPNESS - 3) * t * t + 1;
  weights[3] = SHARPNESS * s * t * t;
  weights[2] = 1 - weights[0] - weights[1] - weights[3];
}

export const warp = filling((from, to, cubic, border, ...matrix) => {
  const { bytes: source, width, height, depth } = from;
  const [a, b, c, d, e, f, g, h, i] = matrix;
  const count = cubic ? 4 : 2;
  const [across, down, result] = [new Float64Array(count), new Float64Array(count), to.bytes];
  // A grey picture is sampled as three equal colours, of which one is kept.
  const [green, blue] = depth === 3 ? [1, 2] : [0, 0];
  for (let row = 0, at = 0; row < to.height; row++) {
    for (let column = 0; column < to.width; column++, at += depth) {
      const w = g * column + h * row + i || 1e-9;
      const x = (a * column + b * row + c) / w;
      const y = (d * column + e * row + f) / w;
      const left = Math.floor(x) + 1 - count / 2;
      const top = Math.floor(y) + 1 - count / 2;
      if (!cubic && left >= 0 && top >= 0 && left + 1 < width && top + 1 < height) {
        const rightwards = ((x - left) * WHOLE + 0.5) | 0;
        const downwards = ((y - top) * WHOLE + 0.5) | 0;
        for (let colour = 0, upper = ((top | 0) * width + (left | 0)) * depth; colour < depth; colour++, upper++) {
          const lower = upper + width * depth;
          result[at + colour] = between(source, upper, upper + depth, lower, lower + depth, rightwards, downwards);
        }
        continue;
      }
      weigh(across, x - Math.floor(x));
      weigh(down, y - Math.floor(y));
      let first = border;
      let second = border;
      let third = border;
      for (let v = Math.max(0, -top); v < count && top + v < height; v++) {
        for (let u = Math.max(0, -left); u < count && left + u < width; u++) {
          const weight = down[v] * across[u];
          const pixel = ((top + v) * width + left + u) * depth;
          first += (source[pixel] - border) * weight;
          second += (source[pixel + green] - border) * weight;
          third += (source[pixel + blue] - border) * weight;
        }
      }
      result[at] = first;
      result[at + green] = second;
      result[at + blue] = third;
    }
  }
});

export const grey = filling(({ bytes: rgb }, { bytes: result }) => {
  for (let at = 0; at < result.length; at++) {
    result[at] = 0.299 * rgb[3 * at] + 0.587 * rgb[3 * at + 1] + 0.114 * rgb[3 * at + 2];
  }
});

export const brighten = filling(({ bytes: rgb }, { bytes: result }, red, green, blue) => {
  for (let at = 0; at < result.length; at += 3) {
    result[at] = rgb[at] * red;
    result[at + 1] = rgb[at + 1] * green;
    result[at + 2] = rgb[at + 2] * blue;
  }
});
