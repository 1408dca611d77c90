// A hand's photos: whole, enlarged, and cropped to one card.
import { html, useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { Choice } from "./controls.js";
import { Dialog } from "./dialog.js";
import { Icon } from "./icon.js";

// In widths of the screen. At 8 a small index in a 12 MP photo is as tall as a fingertip.
const ZOOMS = [1, 2, 4, 8];
// A crop shows this many times its box, so that the card can be found on the table.
const CROP_MARGIN = 1.9;

/** The part of a draft's photo round a box. */
export function Crop({ draft, photo, box }) {
  if (!box || photo == null) return null;
  const { width, height } = draft.readings[photo];
  const [left, top, right, bottom] = box;
  const side = Math.min(Math.max(right - left, bottom - top) * CROP_MARGIN, Math.max(width, height));
  const start = (low, high, whole) => Math.max(0, Math.min((low + high - side) / 2, whole - side));
  const view = [start(left, right, width), start(top, bottom, height), side, side];
  return html`
    <svg class="crop" role="img" aria-label="This part of the photo" viewBox=${view.join(" ")}>
      <image href=${draft.photos[photo]} width=${width} height=${height} preserveAspectRatio="none" />
      <rect x=${left} y=${top} width=${right - left} height=${bottom - top} rx=${side / 30} />
    </svg>
  `;
}

function Zoom({ plain, marked, onClose }) {
  const [step, setStep] = useState(1);
  const [source, setSource] = useState(marked ?? plain);
  const frame = useRef();
  const centre = useRef([0.5, 0.5]);

  function recentre() {
    const view = frame.current;
    const [x, y] = centre.current;
    view.scrollTo(x * view.scrollWidth - view.clientWidth / 2, y * view.scrollHeight - view.clientHeight / 2);
  }
  function zoom(to, { offsetX, offsetY } = {}) {
    const view = frame.current;
    centre.current = [
      (offsetX ?? view.scrollLeft + view.clientWidth / 2) / view.scrollWidth,
      (offsetY ?? view.scrollTop + view.clientHeight / 2) / view.scrollHeight,
    ];
    setStep(to % ZOOMS.length);
  }
  useLayoutEffect(recentre, [step]);

  const button = (label, icon, to) => html`
    <button type="button" class="button" aria-label=${label} disabled=${!(to in ZOOMS)} onClick=${() => zoom(to)}>
      <${Icon} name=${icon} />
    </button>
  `;
  return html`
    <${Dialog} title="The photo" look="zoom" onClose=${onClose}>
      <div class="zoom-frame" ref=${frame} tabindex="0" role="group" aria-label="The photo, enlarged">
        <img
          src=${source}
          alt="The cards on the table"
          style=${{ width: `${ZOOMS[step] * 100}%` }}
          onLoad=${recentre}
          onClick=${(event) => zoom(step + 1, event)}
        />
      </div>
      <div class="spread">
        ${button("Zoom out", "minus", step - 1)}
        ${marked &&
        html`<${Choice} label="Marks" options=${[[marked, "Marked"], [plain, "Plain"]]} value=${source} onChange=${setSource} />`}
        ${button("Zoom in", "plus", step + 1)}
      </div>
    <//>
  `;
}

/** Each photo of a draft, with the cards marked on it unless `unmarked`. A tap enlarges it. */
export function Photos({ draft, unmarked }) {
  const [open, setOpen] = useState(null);
  const marked = (photo) => (unmarked ? undefined : draft.annotated[photo]);
  return html`
    <div class="photos">
      ${draft.photos.map(
        (plain, photo) => html`
          <button type="button" class="photo" aria-label="Enlarge photo ${photo + 1}" onClick=${() => setOpen(photo)}>
            <img src=${marked(photo) ?? plain} alt="" />
            <span class="round"><${Icon} name="zoom" /></span>
          </button>
        `,
      )}
    </div>
    ${open !== null && html`<${Zoom} plain=${draft.photos[open]} marked=${marked(open)} onClose=${() => setOpen(null)} />`}
  `;
}
