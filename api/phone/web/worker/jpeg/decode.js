// A camera's JPEG, decoded a band at a time straight to the size that is wanted. A browser's own decoder holds the whole
// picture at least once, which is 190 MB for 48 MP, and Safari offers no way to decode it smaller.
import { viewing } from "../arrays.js";
import { Band, Blocks } from "./blocks.js";
import { readHeader } from "./header.js";

const isOnItsSide = ({ orientation }) => orientation >= 5;

/** The upright `[width, height]`, or undefined if this file must be left to the browser. */
export const size = (file) =>
  viewing([file], ({ bytes }) => {
    const header = readHeader(bytes);
    if (!header) return undefined;
    return isOnItsSide(header) ? [header.height, header.width] : [header.width, header.height];
  });

/** The size as stored, where its first pixel goes in the upright picture, and the steps from there, in bytes. */
function placing(header, upright) {
  const [sideways, downwards] = [3, 3 * upright.width];
  const [width, height, across, down] = isOnItsSide(header)
    ? [upright.height, upright.width, downwards, sideways]
    : [upright.width, upright.height, sideways, downwards];
  const [backwards, upwards] = [
    [2, 3, 7, 8],
    [3, 4, 6, 7],
  ].map((some) => some.includes(header.orientation));
  return {
    width,
    height,
    first: (backwards ? (width - 1) * across : 0) + (upwards ? (height - 1) * down : 0),
    across: backwards ? -across : across,
    down: upwards ? -down : down,
  };
}

/** Write row `y` of the bands as RGB, from `at` on. */
function paintRow(rgb, at, { width, across }, [light, blue, red], y) {
  const lights = light.samples;
  const lightRow = (y >> light.coarserDown) * light.width;
  if (!blue) {
    for (let x = 0; x < width; x++, at += across) rgb[at] = rgb[at + 1] = rgb[at + 2] = lights[lightRow + x];
    return;
  }
  const [blueRow, redRow] = [blue, red].map((band) => (y >> band.coarserDown) * band.width);
  const [blues, reds] = [blue.samples, red.samples];
  const [lightShift, blueShift, redShift] = [light.coarserAcross, blue.coarserAcross, red.coarserAcross];
  for (let x = 0; x < width; x++, at += across) {
    // In 65,536ths, and with a half for rounding.
    const level = (lights[lightRow + (x >> lightShift)] << 16) + 32768;
    const bluer = blues[blueRow + (x >> blueShift)] - 128;
    const redder = reds[redRow + (x >> redShift)] - 128;
    rgb[at] = (level + 91881 * redder) >> 16;
    rgb[at + 1] = (level - 22554 * bluer - 46802 * redder) >> 16;
    rgb[at + 2] = (level + 116130 * bluer) >> 16;
  }
}

function decode(bytes, upright, halvings) {
  const header = readHeader(bytes);
  const place = placing(header, upright);
  const rgb = new Uint8ClampedArray(upright.bytes.buffer, upright.bytes.byteOffset, upright.bytes.length);
  // A unit is the smallest part of the picture that has whole blocks of every component.
  const [unitWidth, unitHeight] = ["across", "down"].map(
    (way) => (8 >> halvings) * Math.max(...header.components.map((component) => component[way])),
  );
  const units = Math.ceil(place.width / unitWidth);
  const bands = header.components.map((component) => {
    const [wide, tall] = [unitWidth / component.across, unitHeight / component.down];
    const coarser = { coarserAcross: wide > 8 ? 1 : 0, coarserDown: tall > 8 ? 1 : 0 };
    return new Band({ ...component, ...coarser }, Math.min(wide, 8), Math.min(tall, 8), units);
  });
  const blocks = new Blocks(bytes, header.start);
  for (let top = 0, done = 0; top < place.height; top += unitHeight) {
    for (let unit = 0; unit < units; unit++, done++) {
      if (done && header.restartEvery && done % header.restartEvery === 0) {
        blocks.restart();
        for (const band of bands) band.level = 0;
      }
      for (const band of bands) {
        for (let y = 0; y < band.down; y++) {
          for (let x = 0; x < band.across; x++) {
            blocks.read(band, y * band.tall * band.width + (unit * band.across + x) * band.wide);
          }
        }
      }
    }
    for (let y = 0; y < unitHeight && top + y < place.height; y++) {
      paintRow(rgb, place.first + (top + y) * place.down, place, bands, y);
    }
  }
}

/** Fill an RGB array with the upright picture, halved up to three times. Each halving rounds the sides up. */
export const read = (file, pixels, halvings) =>
  viewing([file, pixels], ({ bytes }, upright) => decode(bytes, upright, halvings));
