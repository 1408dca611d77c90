// What Pillow paints on the laptop. api/picture/canvas.py draws with the pens that are made here.
import { encodeImage, imageOf } from "./files.js";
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

export function canvasOf(pixels) {
  const image = imageOf(pixels);
  const made = pen(image.width, image.height);
  made.putImageData(image, 0, 0);
  return made.canvas;
}

export const jpeg = (from, quality) =>
  encodeImage(from.getImageData(0, 0, from.canvas.width, from.canvas.height), quality);
