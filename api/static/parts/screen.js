import { goBack } from "../lib/router.js";
import { classes, html, useEffect, useRef } from "../lib/ui.js";
import { Icon } from "./icon.js";

/**
 * The frame of a screen. `back` is an address, `action` a button for the top right, `banner` more on the felt, and
 * `dock` what stays under the thumb. Without a `title` the banner must hold the h1.
 */
export function Screen({ title, back, action, banner, dock, wide, look, children }) {
  const top = useRef();
  useEffect(() => {
    document.title = title ? `${title} – Ginsight` : "Ginsight";
    // Tells a screen reader that this is a new screen, unless the player has already moved on.
    if (document.activeElement === document.body) top.current?.querySelector("h1")?.focus({ preventScroll: true });
  }, [title]);
  // For what sticks below a header that sticks.
  useEffect(() => {
    const measure = ([{ target }]) => target.parentNode?.style.setProperty("--felt-height", `${target.offsetHeight}px`);
    const observer = new ResizeObserver(measure);
    observer.observe(top.current);
    return () => observer.disconnect();
  }, []);
  return html`
    <div class=${classes("screen", wide && "wide", look)}>
      <header class="felt" ref=${top}>
        ${
          title &&
          html`
            <div class="bar">
              <a class="round" href="#${back}" aria-label="Back" onClick=${goBack}><${Icon} name="back" /></a>
              <h1 tabindex="-1">${title}</h1>
              ${action}
            </div>
          `
        }
        ${banner && html`<div class="banner">${banner}</div>`}
      </header>
      <main>${children}</main>
      ${dock && html`<footer class="dock"><div>${dock}</div></footer>`}
    </div>
  `;
}

/** The banner that names Ginsight, with a picture as its child. */
export const Hero = ({ children }) => html`
  <div class="hero">
    <div>
      <h1 tabindex="-1">Ginsight</h1>
      <p>Gin Rummy, scored from a photo.</p>
    </div>
    ${children}
  </div>
`;

/** What went wrong, if anything did. */
export const Trouble = ({ problem }) => problem && html`<p class="notice bad" role="alert">${problem.message}</p>`;

/** A screen whose subject has not arrived, or cannot. Its children are other ways on. */
export const Waiting = ({ title, back, problem, children }) => html`
  <${Screen} title=${title} back=${back}>
    ${
      problem
        ? html`<${Trouble} problem=${problem} />${children}<a class="button" href="#${back}" onClick=${goBack}>Go back</a>`
        : html`<p class="soft" role="status">Loading…</p>`
    }
  <//>
`;
