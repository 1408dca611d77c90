// A JPEG's blocks of 8 by 8 samples, read one after another and each shrunk as it is read.
import { waves, ZIGZAG } from "./cosines.js";

const FIRST_RESTART = 0xd0;
// The level that a block with no waves has, and a half for rounding.
const MIDDLE = 128.5;

/** One colour component's samples for a band of the picture. Each block gives `wide` by `tall` of them. */
export class Band {
  constructor(component, wide, tall, units) {
    Object.assign(this, component, { wide, tall, acrossWaves: waves(wide), downWaves: waves(tall) });
    this.width = units * component.across * wide;
    this.samples = new Uint8ClampedArray(this.width * component.down * tall);
    this.level = 0;
  }

  /** Write a block from the first `used` numbers of its `rows`, each of which is the amount of a wave downwards. */
  sum(rows, used, corner) {
    const { wide, tall, downWaves, samples, width } = this;
    // The even waves are the same from either end, and the odd ones opposite.
    for (let y = 0; 2 * y < tall; y++) {
      for (let x = 0; x < wide; x++) {
        let even = MIDDLE;
        let odd = 0;
        for (let row = 0; row < used; row += 16) even += rows[row + x] * downWaves[row + y];
        for (let row = 8; row < used; row += 16) odd += rows[row + x] * downWaves[row + y];
        samples[corner + y * width + x] = (even + odd) | 0;
        samples[corner + (tall - 1 - y) * width + x] = (even - odd) | 0;
      }
    }
  }

  /** The same for a block that is halved, as nearly all of a 12 MP photo's are. */
  sumToFour(rows, used, corner) {
    const { wide, downWaves, samples, width } = this;
    for (let x = 0, at = corner; x < wide; x++, at++) {
      const even = MIDDLE + rows[x] * downWaves[0];
      let bend = 0;
      let outer = 0;
      let inner = 0;
      for (let row = 8; row < used; row += 16) {
        outer += rows[row + x] * downWaves[row];
        inner += rows[row + x] * downWaves[row + 1];
      }
      for (let row = 16; row < used; row += 32) bend += rows[row + x] * downWaves[row];
      samples[at] = (even + bend + outer) | 0;
      samples[at + width] = (even - bend + inner) | 0;
      samples[at + 2 * width] = (even - bend - inner) | 0;
      samples[at + 3 * width] = (even + bend - outer) | 0;
    }
  }

  /** The same for a block that does not change downwards, as most of those for colour do not. */
  repeat(rows, corner) {
    const { wide, tall, downWaves, samples, width } = this;
    for (let x = 0; x < wide; x++) {
      const level = (MIDDLE + rows[x] * downWaves[0]) | 0;
      for (let y = 0, at = corner + x; y < tall; y++, at += width) samples[at] = level;
    }
  }
}

export class Blocks {
  constructor(bytes, start) {
    this.bytes = bytes;
    this.at = start;
    this.bits = 0;
    this.count = 0;
    this.rows = new Float64Array(64);
  }

  /** The next 16 bits. At a marker, and so in a damaged file, zeros follow for ever. */
  peek() {
    while (this.count < 16) {
      let byte = this.at < this.bytes.length ? this.bytes[this.at] : 0;
      if (byte !== 0xff) this.at += 1;
      else if (this.bytes[this.at + 1] === 0) this.at += 2;
      else byte = 0;
      this.bits = (this.bits << 8) | byte;
      this.count += 8;
    }
    return (this.bits >>> (this.count - 16)) & 0xffff;
  }

  symbol(table) {
    const entry = table[this.peek()];
    this.count -= entry >> 8;
    return entry & 0xff;
  }

  number(length) {
    if (!length) return 0;
    const value = this.peek() >>> (16 - length);
    this.count -= length;
    return value >> (length - 1) ? value : value + 1 - (1 << length);
  }

  restart() {
    const { bytes } = this;
    while (this.at < bytes.length && !(bytes[this.at] === 0xff && (bytes[this.at + 1] & 0xf8) === FIRST_RESTART)) {
      this.at += 1;
    }
    this.at += 2;
    this.count = 0;
  }

  /** Read the next block into a band, with its upper left sample at `corner`. */
  read(band, corner) {
    const { steps, ac, wide, acrossWaves } = band;
    const { rows } = this;
    band.level += this.number(this.symbol(band.dc) & 15);
    const mean = band.level * steps[0] * acrossWaves[0];
    for (let x = 0; x < wide; x++) rows[x] = mean;
    // Most coefficients are zero, so each that is not adds its wave to a row, and only the rows so used are summed.
    let used = 8;
    for (let place = 1; place < 64; place++) {
      const symbol = this.symbol(ac);
      if (!(symbol & 15) && symbol !== 0xf0) break;
      place += symbol >> 4;
      const amount = this.number(symbol & 15) * steps[place & 63];
      const row = ZIGZAG[place & 63] & 56;
      const wave = 8 * (ZIGZAG[place & 63] & 7);
      for (; used <= row; used += 8) for (let x = 0; x < wide; x++) rows[used + x] = 0;
      for (let x = 0; x < wide; x++) rows[row + x] += amount * acrossWaves[wave + x];
    }
    if (used === 8) band.repeat(rows, corner);
    else if (band.tall === 4) band.sumToFour(rows, used, corner);
    else band.sum(rows, used, corner);
  }
}
