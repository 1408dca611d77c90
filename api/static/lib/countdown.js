// What the turn clock and the countdown to an auto-save share.

// Several times a second, so that no second is seen to be skipped.
export const TICK_MS = 200;

/** Read from the time of day: a phone slows a page's timers when it likes. */
export const secondsUntil = (deadline) => Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
