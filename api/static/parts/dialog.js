import { DOUBLE_TAP_MS } from "../lib/double-tap.js";
import { closeOnBack } from "../lib/router.js";
import { classes, html, useLayoutEffect, useRef } from "../lib/ui.js";
import { Icon } from "./icon.js";

/** A panel that rises from the bottom, where the thumb is. The browser keeps focus in it; Escape and Back close it. */
export function Dialog({ title, onClose, look, children }) {
  const element = useRef();
  const latest = useRef();
  latest.current = onClose;
  const openedAt = useRef(performance.now());
  useLayoutEffect(() => {
    const dialog = element.current;
    const opener = document.activeElement;
    dialog.showModal();
    const forget = closeOnBack(() => latest.current());
    return () => {
      forget();
      dialog.close();
      opener?.focus?.({ preventScroll: true });
    };
  }, []);
  const cancel = (event) => {
    // A file input's own "cancel" bubbles up to here when the camera is closed without a photo.
    if (event.target !== element.current) return;
    event.preventDefault();
    onClose();
  };
  const outside = (event) =>
    event.target === element.current && performance.now() - openedAt.current > DOUBLE_TAP_MS && onClose();
  return html`
    <dialog ref=${element} class=${classes("dialog", look)} aria-label=${title} onCancel=${cancel} onClick=${outside}>
      <div class="dialog-head">
        <h2>${title}</h2>
        <button class="round" aria-label="Close" onClick=${onClose}><${Icon} name="close" /></button>
      </div>
      <div class="dialog-body">${children}</div>
    </dialog>
  `;
}

/** Asks before something that cannot be taken back. */
export const Confirm = ({ title, action, onConfirm, onClose, children }) => html`
  <${Dialog} title=${title} onClose=${onClose}>
    <p>${children}</p>
    <div class="buttons">
      <button class="button" onClick=${onClose}>Cancel</button>
      <button class="button danger" onClick=${onConfirm}>${action}</button>
    </div>
  <//>
`;
