// The page's end of the service worker: the first download, and taking up a newer version.
import { cell } from "../../static/lib/cell.js";
import { forgetAnswers } from "./last-answers.js";

// Between tries of an interrupted first download.
const RETRY_MS = 3_000;
const NO_ROOM = "This phone has no room to store Ginsight. Free some space and try again.";
const REFUSED =
  "This browser will not let Ginsight store anything. Leave private browsing, or allow this site to store data.";

/** Null unless the first download is under way. Then the `share` that is stored, and whether it was `interrupted`. */
export const download = cell(null);
/** Whether a newer version is stored and waiting. */
export const newerVersion = cell(false);

const workers = () => navigator.serviceWorker;
const once = (target, name) => new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));

async function ask(worker, question) {
  const { port1, port2 } = new MessageChannel();
  const answer = new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  worker.postMessage(question, [port2]);
  return answer;
}

/** The service worker, once it has stored every file, or null if it could not. */
async function installed() {
  const registration = await workers()
    .register("service-worker.js")
    .catch((error) => {
      // A script that could not be fetched is a TypeError, and is tried again.
      if (!(error instanceof TypeError)) throw new Error(REFUSED);
    });
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) await once(worker, "statechange");
  return worker?.state === "activated" ? worker : null;
}

/** What is stored stays stored, so each try goes on where the last one stopped. */
async function downloadEverything() {
  const news = new BroadcastChannel(`ginsight-download:${new URL(".", location.href).pathname}`);
  let full = false;
  news.onmessage = ({ data }) => {
    if (data.full) full = true;
    else if (data.share > download.get().share) download.set({ share: data.share });
  };
  download.set({ share: 0 });
  try {
    for (;;) {
      const worker = await installed();
      if (worker && (await ask(worker, "take charge"))) return;
      download.set({ ...download.get(), interrupted: true });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (full) throw new Error(NO_ROOM);
    }
  } finally {
    news.close();
    download.set(null);
  }
}

/** In charge of this folder, and not of one above it. */
const ours = () =>
  workers().controller?.scriptURL === new URL("service-worker.js", location.href).href ? workers().controller : null;

async function isStored() {
  const { stored, newer } = ours() ? await ask(ours(), "versions") : {};
  newerVersion.set(Boolean(newer));
  return stored;
}

/** Resolves once everything that is needed offline is stored, and served from there. */
export async function storeOffline() {
  if (!(await isStored())) {
    await downloadEverything();
    if (!ours()) await once(workers(), "controllerchange");
  }
  workers().addEventListener("controllerchange", isStored);
}

export async function lookForNewerVersion() {
  await (await workers().getRegistration())?.update().catch(() => {});
}

/** Reloads into the newer version. Resolves to false if another tab still uses this one. */
export async function takeNewerVersion() {
  const switched = await ask(ours(), "switch");
  if (switched) {
    // The newer page may expect them in another form.
    await forgetAnswers();
    location.reload();
  }
  return switched;
}
