// The page's end of the worker in which Ginsight's Python runs: starting it, asking it, and starting it again.
import { cell } from "../../static/lib/cell.js";
import { multipart } from "./multipart.js";

// An engine that stops this often within this time is not started again unasked.
const [MOST_STOPS, STOPS_WITHIN_MS] = [3, 5 * 60_000];
const BODILESS = [204, 205, 304];

const INTERRUPTED = "Ginsight was stopped before it could answer. Nothing that was saved is lost: try again.";
const KEEPS_STOPPING =
  "Ginsight keeps being stopped, perhaps for lack of memory. Close other apps and tabs. Your games are safe.";
const TOO_OLD = "This browser is too old for Ginsight. Update it, or try another browser.";

/** `step` is "starting", "restarting", "running" or "failed", the last with a `message`. */
export const engine = cell({ step: "starting" });

const exchanges = new Map();
let lastId = 0;
let stops = [];
let starting = expectation();

function expectation() {
  const made = {};
  made.promise = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
  made.promise.catch(() => {});
  return made;
}

/** Resolves when the engine answers, and rejects if it never will. */
export const running = () => starting.promise;

export function giveUp(message) {
  engine.set({ step: "failed", message });
  starting.reject(new TypeError(message));
}

export function startEngine() {
  const name = `ginsight-engine:${crypto.randomUUID()}`;
  const worker = new Worker("worker.js", { type: "module", name });
  let ended = false;

  function end(finalMessage) {
    if (ended) return;
    ended = true;
    worker.terminate();
    if (engine.get().step === "running") starting = expectation();
    for (const exchange of exchanges.values()) exchange.fail(new TypeError(INTERRUPTED));
    stops = [...stops.filter((time) => Date.now() - time < STOPS_WITHIN_MS), Date.now()];
    if (finalMessage || stops.length >= MOST_STOPS) return giveUp(finalMessage ?? KEEPS_STOPPING);
    engine.set({ step: "restarting" });
    startEngine();
  }

  worker.onerror = () => end();
  worker.onmessage = ({ data }) => {
    if (data.id) exchanges.get(data.id)?.hear(data);
    else if (data.alive) navigator.locks.request(name, () => end());
    else if (data.started) {
      engine.set({ step: "running" });
      starting.resolve(worker);
    } else {
      if (data.crashed) console.error(data.crashed);
      end(data.tooOld ? TOO_OLD : data.refused);
    }
  };
}

/** As `fetch` against a laptop. A request that is made while the engine starts waits its turn. */
export async function engineFetch(resource, init) {
  const form = init?.body instanceof FormData && multipart(init.body);
  const request = new Request(resource, form ? { ...init, body: form } : init);
  const { pathname: path, search } = new URL(request.url);
  const body = await (form || request).arrayBuffer();
  const headers = [...request.headers, ["content-length", String(body.byteLength)]];
  const answer = expectation();
  const { signal, method } = request;
  signal.throwIfAborted();
  signal.addEventListener("abort", () => answer.reject(signal.reason));
  const worker = await Promise.race([running(), answer.promise]);

  const id = ++lastId;
  let outlet = null;
  function abandon() {
    exchanges.delete(id);
    worker.postMessage({ id, abandoned: true });
  }
  function fail(reason) {
    abandon();
    answer.reject(reason);
    outlet?.error(reason);
  }
  function hear({ status, headers, part, whole }) {
    if (status) {
      const source = { start: (controller) => (outlet = controller), cancel: abandon };
      const empty = BODILESS.includes(status) || method === "HEAD";
      answer.resolve(new Response(empty ? null : new ReadableStream(source), { status, headers }));
    } else if (part) outlet?.enqueue(part);
    else if (!whole) fail(new TypeError(INTERRUPTED));
    else {
      exchanges.delete(id);
      outlet?.close();
    }
  }
  exchanges.set(id, { hear, fail });
  signal.addEventListener("abort", () => fail(signal.reason));
  worker.postMessage({ id, method, path, query: search.slice(1), headers, body }, [body]);
  return answer.promise;
}
