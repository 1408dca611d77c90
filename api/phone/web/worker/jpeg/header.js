// What a JPEG says of itself before its pixels. The numbers are those of the standard, ITU-T T.81.

const [SEQUENTIAL, HUFFMAN, QUANTISATION, RESTARTS, SCAN] = [[0xc0, 0xc1], 0xc4, 0xdb, 0xdd, 0xda];
const [EXIF, ADOBE] = [0xe1, 0xee];
const ORIENTATION_TAG = 0x0112;
const LONGEST_CODE = 16;
// Used again for each header, since Safari lets the tables of dozens of photos pile up before it collects them.
const tables = [];

/** For every 16 bits that may come next: the length of the code that they begin with, times 256, plus its symbol. */
function huffmanTable(number, counts, symbols) {
  tables[number] ??= new Uint16Array(1 << LONGEST_CODE);
  const table = tables[number].fill(LONGEST_CODE << 8);
  let [from, next] = [0, 0];
  counts.forEach((count, shorter) => {
    const width = 1 << (LONGEST_CODE - 1 - shorter);
    for (let left = count; left > 0; left--, from += width) {
      table.fill(((shorter + 1) << 8) | symbols[next++], from, from + width);
    }
  });
  return table;
}

function orientationIn(segment) {
  if (String.fromCharCode(...segment.subarray(0, 4)) !== "Exif") return undefined;
  const tiff = new DataView(segment.buffer, segment.byteOffset + 6, segment.length - 6);
  const little = tiff.getUint8(0) === "I".charCodeAt(0);
  const start = tiff.getUint32(4, little);
  for (let at = start + 2, left = tiff.getUint16(start, little); left > 0; left--, at += 12) {
    if (tiff.getUint16(at, little) === ORIENTATION_TAG) return tiff.getUint16(at + 8, little);
  }
  return undefined;
}

const READERS = {
  [HUFFMAN](header, segment) {
    for (let at = 0; at < segment.length; ) {
      const counts = segment.subarray(at + 1, at + 17);
      header.huffman[segment[at]] = huffmanTable(segment[at], counts, segment.subarray(at + 17));
      at += 17 + counts.reduce((sum, count) => sum + count, 0);
    }
  },
  [QUANTISATION](header, segment) {
    for (let at = 0; at < segment.length; ) {
      const wide = segment[at] >> 4;
      header.steps[segment[at] & 15] = Float32Array.from({ length: 64 }, (_, place) =>
        wide ? (segment[at + 1 + 2 * place] << 8) | segment[at + 2 + 2 * place] : segment[at + 1 + place],
      );
      at += 1 + (64 << wide);
    }
  },
  [RESTARTS](header, [high, low]) {
    header.restartEvery = (high << 8) | low;
  },
  [EXIF](header, segment) {
    header.orientation ??= orientationIn(segment);
  },
  [ADOBE](header, segment) {
    header.inRgb ||= segment[11] === 0;
  },
};

/** Null unless the one scan holds the whole of a grey or a YCbCr picture. */
function withScan({ huffman, steps, inRgb, orientation, restartEvery = 0 }, frame, scan) {
  const count = frame?.[5];
  if (frame?.[0] !== 8 || scan[0] !== count || ![1, 3].includes(count)) return null;
  if (count === 3 && (inRgb || frame[6] === "R".charCodeAt(0))) return null;
  const components = Array.from({ length: count }, (_, number) => {
    const [sampling, tables] = [count === 1 ? 0x11 : frame[7 + 3 * number], scan[2 + 2 * number]];
    return {
      across: sampling >> 4,
      down: sampling & 15,
      steps: steps[frame[8 + 3 * number]],
      dc: huffman[tables >> 4],
      ac: huffman[0x10 | (tables & 15)],
    };
  });
  const usual = ({ across, down, steps, dc, ac }) =>
    [1, 2].includes(across) && [1, 2].includes(down) && steps && dc && ac;
  if (!components.every(usual)) return null;
  const [height, width] = [1, 3].map((at) => (frame[at] << 8) | frame[at + 1]);
  const turned = orientation >= 1 && orientation <= 8 ? orientation : 1;
  return width && height ? { width, height, components, restartEvery, orientation: turned } : null;
}

/** The size as stored, the tables, and the `start` of the pixels. Null for a kind that cameras do not write. */
export function readHeader(bytes) {
  const header = { huffman: {}, steps: {} };
  let frame = null;
  try {
    for (let at = 2; bytes[at] === 0xff; ) {
      const [marker, end] = [bytes[at + 1], at + 2 + ((bytes[at + 2] << 8) | bytes[at + 3])];
      const segment = bytes.subarray(at + 4, end);
      if (marker === SCAN) {
        const whole = withScan(header, frame, segment);
        return whole && { ...whole, start: end };
      }
      if (SEQUENTIAL.includes(marker)) frame = segment;
      READERS[marker]?.(header, segment);
      at = end;
    }
  } catch (error) {
    // EXIF that points beyond its own end.
    if (!(error instanceof RangeError)) throw error;
  }
  return null;
}
