// The turn clock: whoever has discarded taps it, and it sounds when a turn runs out.
import { secondsUntil, TICK_MS } from "../lib/countdown.js";
import { chime, insistOnSound } from "../lib/sound.js";
import { classes, html, useEffect, useState } from "../lib/ui.js";
import { Icon } from "../parts/icon.js";

const TIME_UP_HERTZ = [880, 660, 440];
// Long enough to tell from a message's buzz.
const VIBRATION_MS = 400;

export function Clock({ seconds }) {
  const [deadline, setDeadline] = useState(null);
  const [left, setLeft] = useState(seconds);

  const started = deadline !== null;
  useEffect(() => (started ? insistOnSound() : undefined), [started]);
  useEffect(() => {
    if (deadline === null) return;
    const timer = setInterval(() => {
      const remaining = secondsUntil(deadline);
      setLeft(remaining);
      if (remaining > 0) return;
      clearInterval(timer);
      chime(TIME_UP_HERTZ);
      navigator.vibrate?.(VIBRATION_MS);
    }, TICK_MS);
    return () => clearInterval(timer);
  }, [deadline]);

  function reset(running) {
    setLeft(seconds);
    setDeadline(running ? Date.now() + seconds * 1000 : null);
  }
  const words = deadline === null ? "Start the clock" : left > 0 ? "Next turn" : "Time is up";
  return html`
    <div class="spread clock">
      <button class=${classes("button grow", left === 0 && "late")} onClick=${() => reset(true)}>
        <${Icon} name="clock" /><span class="seconds" role="timer">${left}</span>
        <span aria-live="polite">${words}</span>
      </button>
      ${deadline !== null && html`<button class="button" onClick=${() => reset(false)}>Stop</button>`}
    </div>
  `;
}
