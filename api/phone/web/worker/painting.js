// What Pillow paints on the laptop. api/picture/canvas.py draws with the pens that are made here.
import { discard, viewing } from "./arrays.js";
import { encodePicture } from "./jpeg/encode.js";
import { bytesOf } from "./site.js";

const FAMILY = "Ginsight Picture";
const FACES = { normal: "DejaVuSansCondensed.ttf", bold: "DejaVuSansCondensed-Bold.ttf" };

export async function loadFonts() {
  if (self.fonts.size) return;
  const load = async ([weight, file]) => new FontFace(FAMILY, await bytesOf(`fonts/${file}`), { weight }).load();
  for (const face of await Promise.all(Object.entries(FACES).map(load))) self.fonts.add(face);
}

export const font = (size, bold) => `${bold ? "bold" : "normal"} ${size}px "${FAMILY}"`;

export const pen = (width, height) => new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });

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

export function canvasOf(pixels) {
  const image = viewing([pixels], withAlpha);
  const made = pen(image.width, image.height);
  made.putImageData(image, 0, 0);
  discard(image.data);
  return made.canvas;
}

export function jpeg(from, quality) {
  const { data, width, height } = from.getImageData(0, 0, from.canvas.width, from.canvas.height);
  const file = encodePicture({ bytes: data, width, height, depth: 4 }, quality);
  discard(data);
  return file;
}
