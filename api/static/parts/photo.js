// A hand's photos: whole, enlarged, and cropped to one card.
import { useEvent } from "../lib/stream.js";
import { classes, html, useState } from "../lib/ui.js";
import { Icon } from "./icon.js";
import { Zoom } from "./zoom.js";

// Of the box's size, all round it: enough of the neighbours to find the card on the table.
const CROP_MARGIN = 0.3;
// A box this many times wider than tall is a pile; an index lying on its side is less.
const STRIP_SHAPE = 3;

/** A photo with its cards marked, if it has such a picture. The picture's own panel would only repeat the page. */
export function markedPhoto(draft, photo) {
  const address = draft.annotated[photo];
  return address && `${address}${address.includes("?") ? "&" : "?"}panel=false`;
}

/** The part of a draft's photo round a box: a square for a card, and a strip for a hand that lies across. */
export function Crop({ draft, photo, box }) {
  if (!box || photo == null) return null;
  const { width, height } = draft.readings[photo];
  const [left, top, right, bottom] = box;
  const [across, down] = [right - left, bottom - top];
  const long = across > STRIP_SHAPE * down;
  const margin = (long ? down : Math.max(across, down)) * CROP_MARGIN;
  const view = [left - margin, top - margin, across + 2 * margin, down + 2 * margin];
  return html`
    <svg
      class=${classes("crop", long && "long")}
      role="img"
      aria-label="This part of the photo"
      viewBox=${view.join(" ")}
    >
      <image href=${draft.photos[photo]} width=${width} height=${height} preserveAspectRatio="none" />
      <rect x=${left} y=${top} width=${across} height=${down} rx=${margin / 5} />
    </svg>
  `;
}

/** Each photo of a draft, with the cards marked on it unless `unmarked`. A tap enlarges it. */
export function Photos({ draft, unmarked }) {
  const [open, setOpen] = useState(null);
  // A busy or absent laptop may fail to draw the marks. The plain photo stands in until it is back.
  const [failed, setFailed] = useState([]);
  useEvent("hello", () => setFailed([]));
  const marked = (photo) =>
    unmarked || failed.includes(markedPhoto(draft, photo)) ? undefined : markedPhoto(draft, photo);
  return html`
    <div class="photos">
      ${draft.photos.map(
        (plain, photo) => html`
          <button class="photo" aria-label="Enlarge photo ${photo + 1}" onClick=${() => setOpen(photo)}>
            <img src=${marked(photo) ?? plain} alt="" onError=${() => setFailed([...failed, marked(photo)])} />
            <span class="round"><${Icon} name="zoom" /></span>
          </button>
        `,
      )}
    </div>
    ${open !== null && html`<${Zoom} plain=${draft.photos[open]} marked=${marked(open)} onClose=${() => setOpen(null)} />`}
  `;
}
