// The one event stream from the laptop, which keeps every device in step.

import { reachable } from "./api.js";
import { api, EVENTS } from "./client.js";
import { phone } from "./phone.js";
import { useEffect, useRef } from "./ui.js";

// The server pings every 10 s. A phone that leaves the Wi-Fi gets no error, only silence.
const SILENCE_MS = 25_000;
const RETRY_MS = 2_000;

const events = new EventTarget();
const names = new Set(["hello", "ping"]);
let source = null;
let timer = null;

function close() {
  clearTimeout(timer);
  source?.close();
  source = null;
}

function lost() {
  close();
  reachable.set(false);
  timer = setTimeout(connect, RETRY_MS);
}

function watchForSilence() {
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
}

function heard({ type, data }) {
  watchForSilence();
  // Anything that failed to load while the laptop seemed away gets its second chance from a "hello".
  if (!reachable.get() && type !== "hello") events.dispatchEvent(new CustomEvent("hello"));
  reachable.set(true);
  events.dispatchEvent(new CustomEvent(type, { detail: JSON.parse(data) }));
}

function connect() {
  close();
  // Browsers allow six connections to one host, so a forgotten tab must not hold one.
  if (document.hidden) return;
  source = new EventSource(EVENTS);
  source.onerror = () => {
    // A refusal, unlike a broken link, closes the stream. Only an ordinary request can learn its reason.
    if (source.readyState === EventSource.CLOSED) api.games({ limit: 1 }).catch(() => {});
    lost();
  };
  for (const name of names) source.addEventListener(name, heard);
  watchForSilence();
}

/** Start listening. iOS kills a sleeping page's stream without a word, so every waking opens a new one. */
export function openStream() {
  if (phone) return phone.listen((name, detail) => events.dispatchEvent(new CustomEvent(name, { detail })));
  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  addEventListener("pagehide", close);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  connect();
}

/** Call `handler` with the data of each event of this name. "hello" comes with every new connection. */
export function useEvent(name, handler) {
  const latest = useRef();
  latest.current = handler;
  useEffect(() => {
    const listener = ({ detail }) => latest.current(detail);
    names.add(name);
    source?.addEventListener(name, heard);
    events.addEventListener(name, listener);
    return () => events.removeEventListener(name, listener);
  }, [name]);
}
