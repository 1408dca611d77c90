// The picture files that jpeg/ leaves to the browser's decoder: PNG, WebP, HEIC, a progressive JPEG and the like.
import { discard, viewing } from "./arrays.js";

// Pixels. A 12 MP photo is held whole, and a larger one at about its size.
const LONGEST_HELD = 4096;
// Pixels read at a time, which bounds the canvas and its copy.
const MOST_AT_ONCE = 1_000_000;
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

async function shrunk(bitmap) {
  const scale = LONGEST_HELD / Math.max(bitmap.width, bitmap.height);
  if (scale >= 1) return bitmap;
  const [resizeWidth, resizeHeight] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  return createImageBitmap(bitmap, { resizeWidth, resizeHeight, resizeQuality: "medium" }).finally(() =>
    bitmap.close(),
  );
}

/** The upright picture, or undefined if the file holds none. Whoever gets it must close it. */
export async function decode(file) {
  const data = file.toJs();
  try {
    const whole = await createImageBitmap(new Blob([data]), AS_STORED);
    const { width, height } = whole;
    const held = await shrunk(whole);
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
