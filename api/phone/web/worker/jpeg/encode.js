// Writing a JPEG at once, as a browser will not. jpeg-js takes longer, and leaves 20 MB of garbage for each photo.
// The tables are the examples in the standard, ITU-T T.81, annex K.
import { viewing } from "../arrays.js";
import { ZIGZAG } from "./cosines.js";

const LIGHT_STEPS = [
  16, 11, 10, 16, 24, 40, 51, 61, 12, 12, 14, 19, 26, 58, 60, 55, 14, 13, 16, 24, 40, 57, 69, 56, 14, 17, 22, 29, 51,
  87, 80, 62, 18, 22, 37, 56, 68, 109, 103, 77, 24, 35, 55, 64, 81, 104, 113, 92, 49, 64, 78, 87, 103, 121, 120, 101,
  72, 92, 95, 98, 112, 100, 103, 99,
];
const COLOUR_CORNER = [
  [17, 18, 24, 47],
  [18, 21, 26, 66],
  [24, 26, 56],
  [47, 66],
];
const COLOUR_STEPS = LIGHT_STEPS.map((_, place) => COLOUR_CORNER[place >> 3]?.[place & 7] ?? 99);

const [END_OF_BLOCK, SIXTEEN_ZEROS] = [0x00, 0xf0];
const COMMONEST = [
  0x01, 0x02, 0x03, 0x00, 0x04, 0x11, 0x05, 0x12, 0x21, 0x31, 0x41, 0x06, 0x13, 0x51, 0x61, 0x07, 0x22, 0x71, 0x14,
  0x32, 0x81, 0x91, 0xa1, 0x08, 0x23, 0x42, 0xb1, 0xc1, 0x15, 0x52, 0xd1, 0xf0, 0x24, 0x33, 0x62, 0x72, 0x82,
];
const upTo = (length) => Array.from({ length }, (_, number) => number);
const RARE = upTo(256).filter((symbol) => symbol & 15 && (symbol & 15) <= 10 && !COMMONEST.includes(symbol));

/** `counts` says how many of the `symbols` have codes of each length. `codes` has each one's length above its bits. */
function huffmanCode(counts, symbols) {
  const codes = new Uint32Array(256);
  for (let length = 1, code = 0, next = 0; length <= counts.length; length++, code <<= 1) {
    for (let left = counts[length - 1]; left > 0; left--) codes[symbols[next++]] = (length << 16) | code++;
  }
  return { codes, stored: [...counts, ...symbols] };
}
const DC = huffmanCode([0, 1, 5, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0], upTo(12));
const AC = huffmanCode([0, 2, 1, 3, 3, 2, 4, 3, 5, 5, 4, 4, 0, 0, 1, 125], [...COMMONEST, ...RARE]);
const [, C1, C2, C3, C4, C5, C6, C7] = upTo(8).map((wave) => Math.cos((wave * Math.PI) / 16) / 2);

// Six blocks of 64 amounts, at up to 26 bits each, are 1,248 bytes, or twice that if each byte needs a zero after it.
const LARGEST_UNIT_BYTES = 4096;

// Each file is written over the one before, which must have been copied by then.
let room = new Uint8Array(1 << 20);

class Writer {
  constructor(header) {
    this.bytes = room.fill(0);
    this.bytes.set(header);
    this.at = header.length;
    this.bits = 0;
    this.count = 0;
  }

  put(value, length) {
    this.bits = (this.bits << length) | (value & ((1 << length) - 1));
    for (this.count += length; this.count >= 8; this.count -= 8) {
      const byte = (this.bits >> (this.count - 8)) & 0xff;
      this.bytes[this.at] = byte;
      // The zero that follows keeps this byte from being taken for a marker.
      this.at += byte === 0xff ? 2 : 1;
    }
  }

  /** `zeros` is how many amounts before this one were zero, times 16. */
  amount({ codes }, zeros, value) {
    const length = 32 - Math.clz32(Math.abs(value));
    this.put(codes[zeros | length], codes[zeros | length] >> 16);
    this.put(value < 0 ? value - 1 : value, length);
  }

  /** Make room for one more unit. */
  reserve() {
    if (this.bytes.length - this.at > LARGEST_UNIT_BYTES) return;
    room = new Uint8Array(2 * this.bytes.length);
    room.set(this.bytes);
    this.bytes = room;
  }
}

/** Turn each row of `from` into the amounts of the eight waves, as a column of `to`. Twice over, that does a block. */
function transform(from, start, to) {
  for (let row = 0, at = start; row < 8; row++, at += 8) {
    // The even waves are the same from either end, and the odd ones opposite.
    const outer = from[at] + from[at + 7];
    const second = from[at + 1] + from[at + 6];
    const third = from[at + 2] + from[at + 5];
    const inner = from[at + 3] + from[at + 4];
    to[row] = (outer + inner + second + third) * C4;
    to[row + 16] = (outer - inner) * C2 + (second - third) * C6;
    to[row + 32] = (outer + inner - second - third) * C4;
    to[row + 48] = (outer - inner) * C6 - (second - third) * C2;
    const a = from[at] - from[at + 7];
    const b = from[at + 1] - from[at + 6];
    const c = from[at + 2] - from[at + 5];
    const d = from[at + 3] - from[at + 4];
    to[row + 8] = a * C1 + b * C3 + c * C5 + d * C7;
    to[row + 24] = a * C3 - b * C7 - c * C1 - d * C5;
    to[row + 40] = a * C5 - b * C1 + c * C7 + d * C3;
    to[row + 56] = a * C7 - b * C5 + c * C3 - d * C1;
  }
}

const [halfway, amounts] = [new Float64Array(64), new Float64Array(64)];

function writeBlock(writer, unit, start, component) {
  transform(unit, start, halfway);
  transform(halfway, 0, amounts);
  const { perStep } = component;
  const level = Math.round(amounts[0] * perStep[0]);
  writer.amount(DC, 0, level - component.level);
  component.level = level;
  let zeros = 0;
  for (let place = 1; place < 64; place++) {
    const exact = amounts[ZIGZAG[place]] * perStep[place];
    if (Math.abs(exact) < 0.5) zeros += 1;
    else {
      for (; zeros >= 16; zeros -= 16) writer.amount(AC, SIXTEEN_ZEROS, 0);
      writer.amount(AC, zeros << 4, (exact + (exact < 0 ? -0.5 : 0.5)) | 0);
      zeros = 0;
    }
  }
  if (zeros) writer.amount(AC, END_OF_BLOCK, 0);
}

/** In 1,024ths of a level. */
const lightAt = (bytes, at) => 306 * bytes[at] + 601 * bytes[at + 1] + 117 * bytes[at + 2];

/** 16 by 16 pixels as six blocks: four of light, and one each of blueness and redness at half the size. */
function fillUnit(unit, { bytes, width, height, depth }, left, top) {
  for (let y = 0, coarse = 256; y < 16; y += 2) {
    const upper = Math.min(top + y, height - 1) * width * depth;
    const lower = Math.min(top + y + 1, height - 1) * width * depth;
    for (let x = 0; x < 16; x += 2, coarse++) {
      const first = Math.min(left + x, width - 1) * depth;
      const second = Math.min(left + x + 1, width - 1) * depth;
      const fine = 128 * (y >> 3) + 64 * (x >> 3) + 8 * (y & 7) + (x & 7);
      let light = 0;
      let red = 0;
      let blue = 0;
      for (let corner = 0; corner < 4; corner++) {
        const at = (corner & 2 ? lower : upper) + (corner & 1 ? second : first);
        const own = lightAt(bytes, at);
        unit[fine + 4 * (corner & 2) + (corner & 1)] = own / 1024 - 128;
        light += own;
        red += bytes[at];
        blue += bytes[at + 2];
      }
      unit[coarse] = (blue - light / 1024) * (0.25 / 1.772);
      unit[coarse + 64] = (red - light / 1024) * (0.25 / 1.402);
    }
  }
}

const twoBytes = (number) => [number >> 8, number & 0xff];
const segment = (marker, content) => [0xff, marker, ...twoBytes(content.length + 2), ...content];

const headerOf = ({ width, height }, lightSteps, colourSteps) => [
  ...[0xff, 0xd8],
  ...segment(0xe0, [...new TextEncoder().encode("JFIF"), 0, 1, 1, 0, 0, 1, 0, 1, 0, 0]),
  ...segment(0xdb, [0, ...lightSteps, 1, ...colourSteps]),
  ...segment(0xc0, [8, ...twoBytes(height), ...twoBytes(width), 3, 1, 0x22, 0, 2, 0x11, 1, 3, 0x11, 1]),
  ...segment(0xc4, [0x00, ...DC.stored, 0x10, ...AC.stored]),
  ...segment(0xda, [3, 1, 0, 2, 0, 3, 0, 0, 63, 0]),
];

/** `picture` has `bytes`, `width`, `height` and a `depth` of 3 or 4. `quality` is from 50 to 95, as for Pillow. */
export function encodePicture(picture, quality) {
  const [light, blue, red] = [LIGHT_STEPS, COLOUR_STEPS, COLOUR_STEPS].map((usual) => {
    const steps = ZIGZAG.map((place) => Math.max(1, Math.round(usual[place] * (2 - quality / 50))));
    return { steps, perStep: Float64Array.from(steps, (step) => 1 / step), level: 0 };
  });
  const [writer, unit] = [new Writer(headerOf(picture, light.steps, blue.steps)), new Float64Array(6 * 64)];
  const order = [light, light, light, light, blue, red];
  for (let top = 0; top < picture.height; top += 16) {
    for (let left = 0; left < picture.width; left += 16) {
      fillUnit(unit, picture, left, top);
      writer.reserve();
      for (let number = 0; number < 6; number++) writeBlock(writer, unit, 64 * number, order[number]);
    }
  }
  writer.put(0x7f, 7);
  writer.bytes.set([0xff, 0xd9], writer.at);
  return writer.bytes.subarray(0, writer.at + 2);
}

export const write = (pixels, quality) => viewing([pixels], (picture) => encodePicture(picture, quality));
