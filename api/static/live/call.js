// A hand that a camera has found, on every device: the chime, the review, and the countdown to saving it.
import { reviewAddress } from "../hand/draft.js";
import { get, post } from "../lib/api.js";
import { markHand } from "../lib/game.js";
import { recall, remember } from "../lib/remember.js";
import { useAction } from "../lib/requests.js";
import { go, path, replace, within } from "../lib/router.js";
import { chime } from "../lib/sound.js";
import { useEvent } from "../lib/stream.js";
import { html, useEffect, useRef, useState } from "../lib/ui.js";
import { whoScores } from "../lib/words.js";
import { dropWork } from "../lib/work.js";
import { toast } from "../parts/status.js";

const TICK_MS = 200;
// How long Undo stays after a save. Later, the hand is deleted from its own screen like any other.
const UNDO_MS = 15_000;

// Not "scroll", which the page also brings about by itself.
const CHECKING = ["pointerdown", "wheel", "keydown"];

const calls = new EventTarget();

/** The camera's own device hears of a call in the answer to its frame too, even while its stream is closed. */
export const hearCall = (call) => calls.dispatchEvent(new CustomEvent("call", { detail: call }));

/** Open a call's review, once. A player in the middle of something else is left to it. */
function open(call, sheet) {
  const address = reviewAddress(sheet?.id, call.draft_id);
  const key = `called:${call.game}`;
  const before = recall(key);
  if (before === address || call.saved || call.problem || (sheet && sheet.revision > call.revision)) return;
  remember(key, address);
  if (sheet) remember(`entry:${address}`, { owners: call.owners });
  if (call.replaces) dropWork(before);
  chime();
  const here = path.get();
  if (here === before && (call.replaces || !sheet)) return replace(address);
  if (![before, within(sheet?.id), within(sheet?.id, "/live")].includes(here)) {
    return toast(sheet ? "The camera has a hand ready, on the sheet." : "The camera has found a hand.");
  }
  if (here === before) toast("The hand before was not saved. Go back to return to it.");
  go(address);
}

export const Bar = ({ children }) => html`<div class="live-bar"><div>${children}</div></div>`;

function Countdown({ call, result }) {
  const [due] = useState(() => Date.now() + call.seconds * 1000);
  const [left, setLeft] = useState(Math.ceil(call.seconds));
  const stop = () => post(`/ui/live/drafts/${call.draft_id}/hold`).catch(({ message }) => toast(message));
  useEffect(() => {
    const timer = setInterval(() => setLeft(Math.max(0, Math.ceil((due - Date.now()) / 1000))), TICK_MS);
    // Whoever begins to check the hand must not have it saved from under their thumb.
    let stopping = false;
    function checking({ target }) {
      if (stopping || target.closest?.(".live-bar")) return;
      stopping = true;
      stop().finally(() => (stopping = false));
    }
    for (const name of CHECKING) addEventListener(name, checking, { capture: true, passive: true });
    return () => {
      clearInterval(timer);
      for (const name of CHECKING) removeEventListener(name, checking, true);
    };
  }, []);
  return html`
    <${Bar}>
      <span class="live-seconds" role="timer" aria-label="Seconds until it is saved">${left}</span>
      <p class="grow clip" role="status"><b>Saving:</b> ${result}</p>
      <button class="button" onClick=${stop}>Undo</button>
    <//>
  `;
}

function Saved({ game, call, result, onDone }) {
  const { busy, problem, run } = useAction();
  const hand = game.sheet.hands.find(({ draft_id: id }) => id === call.draft_id);
  useEffect(() => {
    const timer = setTimeout(onDone, UNDO_MS);
    return () => clearTimeout(timer);
  }, []);
  useEffect(() => void (problem && toast(problem.message)), [problem]);
  if (!hand) return null;
  return html`
    <${Bar}>
      <p class="grow clip" role="status"><b>Saved:</b> ${result}</p>
      <button class="button" disabled=${busy} onClick=${() => run(() => markHand(game, hand, "delete"))}>Undo</button>
    <//>
  `;
}

/** Listens for this game's calls, or without a `game` for hands scored alone. `children` show while there is none. */
export function Calls({ game, children }) {
  const sheet = game?.sheet;
  const [call, setCall] = useState(null);
  const done = () => setCall(null);

  const hear = useRef();
  hear.current = (heard) => {
    if (heard.game !== (sheet?.id ?? null)) return;
    open(heard, sheet);
    setCall(heard);
  };
  // For a phone that was asleep or elsewhere. What has been saved meanwhile is on the sheet, and needs no word.
  async function catchUp() {
    const { call: missed } = sheet ? await get(`/ui/live/games/${sheet.id}/call`).catch(() => ({})) : {};
    if (missed && !missed.saved && !missed.problem) hear.current(missed);
    else if (missed !== undefined) setCall((shown) => (shown?.seconds == null ? shown : missed));
  }
  useEvent("live", (heard) => hear.current(heard));
  useEvent("hello", catchUp);
  useEffect(() => {
    const listener = ({ detail }) => hear.current(detail);
    calls.addEventListener("call", listener);
    catchUp();
    return () => calls.removeEventListener("call", listener);
  }, []);

  if (!call || !sheet) return children;
  const result = whoScores(call, sheet.players);
  const onSheet = sheet.hands.some(({ draft_id: id }) => id === call.draft_id);
  if (call.problem) {
    return html`<${Bar}
      ><p class="grow" role="alert">${call.problem}</p>
      <button class="button" onClick=${done}>OK</button><//
    >`;
  }
  if (call.saved && onSheet) return html`<${Saved} key=${call.draft_id} ...${{ game, call, result }} onDone=${done} />`;
  if (call.seconds !== null && !onSheet) return html`<${Countdown} key=${call.draft_id} ...${{ call, result }} />`;
  return children;
}
