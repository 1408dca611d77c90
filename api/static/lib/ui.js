// The one place that knows which rendering library the page uses.
import htm from "../vendor/htm/htm.js";
import { h } from "../vendor/preact/preact.js";

export { useEffect, useLayoutEffect, useRef, useState } from "../vendor/preact/hooks.js";
export { render } from "../vendor/preact/preact.js";

/** Markup as a template. Values are always set as text, never parsed, so a name cannot become a tag. */
export const html = htm.bind(h);

/** A class attribute from the names that are not falsy. */
export const classes = (...names) => names.filter(Boolean).join(" ");
