// A photo enlarged by a tap, a pinch or two buttons. The browser's own scrolling moves it about.
import { html, useLayoutEffect, useRef, useState } from "../lib/ui.js";
import { Choice } from "./controls.js";
import { Dialog } from "./dialog.js";
import { Icon } from "./icon.js";

// In widths of the screen. At this, a small index in a 12 MP photo is as tall as a fingertip.
const MOST_ZOOM = 8;

const apart = ([one, other]) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** `picture(props)` gives the element to enlarge. */
export function Zoom({ picture, hasMarks, onClose }) {
  // An upright phone already showed the photo at its full width.
  const [zoom, setZoom] = useState(innerWidth < innerHeight ? 2 : 1);
  const [showMarks, setShowMarks] = useState(true);
  const frame = useRef();
  const centre = useRef([0.5, 0.5]);
  const pinch = useRef(null);

  function recentre() {
    const view = frame.current;
    const [x, y] = centre.current;
    view.scrollTo(x * view.scrollWidth - view.clientWidth / 2, y * view.scrollHeight - view.clientHeight / 2);
  }
  useLayoutEffect(recentre, [zoom, showMarks]);

  /** About the point tapped, or else about the middle of what shows. */
  function zoomTo(next, tap) {
    const view = frame.current;
    const shown = tap?.currentTarget.getBoundingClientRect();
    centre.current = tap
      ? [(tap.clientX - shown.left) / shown.width, (tap.clientY - shown.top) / shown.height]
      : [
          (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth,
          (view.scrollTop + view.clientHeight / 2) / view.scrollHeight,
        ];
    setZoom(Math.min(Math.max(next, 1), MOST_ZOOM));
  }
  const touched = ({ touches }) => (pinch.current = touches.length === 2 ? zoom / apart(touches) : null);
  const moved = ({ touches }) => pinch.current && touches.length === 2 && zoomTo(pinch.current * apart(touches));
  const step = (label, icon, factor, disabled) => html`
    <button class="button" aria-label=${label} disabled=${disabled} onClick=${() => zoomTo(zoom * factor)}>
      <${Icon} name=${icon} />
    </button>
  `;
  const views = [
    [true, "Marked"],
    [false, "Plain"],
  ];

  return html`
    <${Dialog} title="The photo" look="zoom" onClose=${onClose}>
      <div class="zoom-frame" ref=${frame} tabindex="0" role="group" aria-label="The photo, enlarged">
        ${picture({
          showMarks: hasMarks && showMarks,
          role: "img",
          "aria-label": "The cards on the table",
          style: { width: `${zoom * 100}%` },
          onClick: (tap) => zoomTo(zoom < MOST_ZOOM ? zoom * 2 : 1, tap),
          onTouchStart: touched,
          onTouchMove: moved,
        })}
      </div>
      <div class="spread">
        ${step("Zoom out", "minus", 1 / 2, zoom === 1)}
        ${hasMarks && html`<${Choice} label="Marks" options=${views} value=${showMarks} onChange=${setShowMarks} />`}
        ${step("Zoom in", "plus", 2, zoom === MOST_ZOOM)}
      </div>
    <//>
  `;
}
