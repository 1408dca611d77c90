// Picture files. The browser decodes them. It encodes only in the background, so a library does that.
import encodeJpeg from "jpeg-js/lib/encoder.js";
import { discard, viewing } from "./arrays.js";

// Pixels. A 12 MP photo is held whole, and a larger one at about its size.
const LONGEST_HELD = 4096;
// Pixels read at a time, which keeps well within Safari's limit for a canvas.
const MOST_AT_ONCE = 4_000_000;
// What shows through a transparent picture, as on the laptop.
const BEHIND = "#808080";
// The laptop ignores a photo's colour profile too.
const AS_STORED = { colorSpaceConversion: "none" };

/** Fill an RGB array with the picture, at the array's size. */
function read(image, { bytes: rgb, width, height }) {
  const rows = Math.min(height, Math.ceil(MOST_AT_ONCE / width));
  const canvas = new OffscreenCanvas(width, rows);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.fillStyle = BEHIND;
  for (let top = 0, at = 0; top < height; top += rows) {
    pen.fillRect(0, 0, width, rows);
    pen.drawImage(image, 0, -top, width, height);
    const rgba = pen.getImageData(0, 0, width, Math.min(rows, height - top)).data;
    for (let from = 0; from < rgba.length; from += 4, at += 3) {
      rgb[at] = rgba[from];
      rgb[at + 1] = rgba[from + 1];
      rgb[at + 2] = rgba[from + 2];
    }
    discard(rgba);
  }
  canvas.width = 0;
}

/** A large JPEG at a half, quarter or eighth of its size, without the whole ever being in memory. */
async function decodeSmaller(data, width, height) {
  const shrink = Math.min(8, 2 ** Math.ceil(Math.log2(Math.max(width, height) / LONGEST_HELD)));
  const desired = { desiredWidth: Math.ceil(width / shrink), desiredHeight: Math.ceil(height / shrink) };
  const decoder = new globalThis.ImageDecoder({ type: "image/jpeg", data, ...desired, ...AS_STORED });
  try {
    const { image } = await decoder.decode();
    return await createImageBitmap(image).finally(() => image.close());
  } finally {
    decoder.close();
  }
}

async function shrunk(bitmap) {
  const scale = LONGEST_HELD / Math.max(bitmap.width, bitmap.height);
  if (scale >= 1) return bitmap;
  const [resizeWidth, resizeHeight] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  return createImageBitmap(bitmap, { resizeWidth, resizeHeight, resizeQuality: "medium" }).finally(() =>
    bitmap.close(),
  );
}

/** The upright picture, or undefined if the file holds none. A JPEG comes with its size as stored. */
export async function decode(file, storedWidth = 0, storedHeight = 0) {
  const data = file.toJs();
  const [short, long] = [Math.min(storedWidth, storedHeight), Math.max(storedWidth, storedHeight)];
  // Halving must leave the 4,000 pixels that the reader may ask for.
  const large = long > 1.9 * LONGEST_HELD && "ImageDecoder" in globalThis;
  try {
    const smaller = large && (await decodeSmaller(data, storedWidth, storedHeight).catch(() => null));
    const first = smaller || (await createImageBitmap(new Blob([data]), AS_STORED));
    const upright = first.width < first.height ? [short, long] : [long, short];
    const [width, height] = smaller ? upright : [first.width, first.height];
    const held = await shrunk(first);
    return {
      width,
      height,
      held_width: held.width,
      held_height: held.height,
      read: (pixels) => viewing([pixels], (view) => read(held, view)),
      close: () => held.close(),
    };
  } catch {
    return undefined;
  } finally {
    discard(data);
  }
}

function withAlpha({ bytes: rgb, width, height }) {
  const image = new ImageData(width, height);
  const rgba = image.data;
  for (let from = 0, at = 0; from < rgb.length; from += 3, at += 4) {
    rgba[at] = rgb[from];
    rgba[at + 1] = rgb[from + 1];
    rgba[at + 2] = rgb[from + 2];
    rgba[at + 3] = 255;
  }
  return image;
}

export const imageOf = (pixels) => viewing([pixels], withAlpha);

export function encodeImage(image, quality) {
  const { data } = encodeJpeg(image, quality);
  discard(image.data);
  return data;
}

export const encode = (pixels, quality) => encodeImage(imageOf(pixels), quality);
