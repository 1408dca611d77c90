// A JPEG's blocks of 8 by 8 samples, read one after another and each shrunk as it is read.
import { waves, ZIGZAG } from "./cosines.js";

const FIRST_RESTART = 0xd0;

/** One colour component's samples for a band of the picture. Each block gives `wide` by `tall` of them. */
export class Band {
  constructor(component, wide, tall, units) {
    Object.assign(this, component, { wide, tall, acrossWaves: waves(wide), downWaves: waves(tall) });
    this.width = units * component.across * wide;
    this.samples = new Uint8ClampedArray(this.width * component.down * tall);
    this.level = 0;
  }
}

export class Blocks {
  constructor(bytes, start) {
    this.bytes = bytes;
    this.at = start;
    this.bits = 0;
    this.count = 0;
    this.rows = new Float32Array(64);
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
    const { steps, ac, wide, tall, acrossWaves, downWaves, samples, width } = band;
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
    for (let y = 0, at = corner; y < tall; y++, at += width) {
      for (let x = 0; x < wide; x++) {
        let sum = 128;
        for (let row = 0; row < used; row += 8) sum += rows[row + x] * downWaves[row + y];
        samples[at + x] = sum;
      }
    }
  }
}
