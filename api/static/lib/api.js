// How the calls of client.js travel, and pictures too. Only this file and stream.js ever reach the server.
// Every failure becomes a Problem whose message can be shown to a player.
import { cell } from "./cell.js";
import { phone } from "./phone.js";

// Longer than any answer that needs no photo; without it a dead link would leave Save waiting for minutes.
const PATIENCE_MS = 20_000;
// A big photo on poor Wi-Fi, behind other phones' photos.
const PHOTO_PATIENCE_MS = 120_000;

/** False from the moment the laptop fails to answer until it answers again. */
export const reachable = cell(true);

/** Why the laptop turns this phone away, if it does: its key has been changed. */
export const shutOut = cell(null);

export class Problem extends Error {
  constructor(code, message, body = {}, status = 0) {
    super(message);
    Object.assign(this, { code, body, status });
  }

  /** No answer came, from the laptop or the phone's own engine, so the request may or may not have been carried out. */
  get unheard() {
    return this.code === "offline" || this.code === "stopped";
  }
}

async function refusal({ status, response }) {
  const body = (response instanceof Blob ? await new Response(response).json().catch(() => null) : response) ?? {};
  const { code = "failed", message = `Ginsight answered with an error (${status}). Try again.` } = body.error ?? {};
  return new Problem(code, message, body, status);
}

async function accepted(call) {
  if (call.status >= 400) throw await refusal(call);
  return call;
}

/** XMLHttpRequest and not fetch, which cannot tell how much of a photo has been sent. */
function askLaptop({ method, url, body, onProgress, file, unhurried }) {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    const isForm = body instanceof FormData;
    call.open(method, url);
    call.responseType = file ? "blob" : "json";
    if (!unhurried) call.timeout = isForm || file ? PHOTO_PATIENCE_MS : PATIENCE_MS;
    if (onProgress) call.upload.onprogress = ({ loaded, total }) => total && onProgress(loaded / total);
    call.onload = async () => {
      const problem = call.status >= 400 && (await refusal(call));
      reachable.set(true);
      shutOut.set(call.status === 401 ? problem.message : null);
      if (problem) reject(problem);
      else resolve(call);
    };
    call.onerror = call.ontimeout = () => {
      reachable.set(false);
      reject(new Problem("offline", "The laptop did not answer. Nothing is lost: try again when it is back."));
    };
    if (body !== undefined && !isForm) call.setRequestHeader("Content-Type", "application/json");
    call.send(isForm ? body : JSON.stringify(body));
  });
}

/**
 * Resolves to the answer's JSON, or to the file that the call asks for.
 * @param {import("./client-types.js").Call} call
 */
export async function exchange(call) {
  const answer = await (phone ? phone.send(call).then(accepted) : askLaptop(call));
  if (!call.file) return answer.response;
  const [, name = ""] = answer.getResponseHeader("Content-Disposition")?.match(/filename="(.+)"/) ?? [];
  return new File([answer.response], name, { type: answer.response.type });
}

/** A picture, as a blob. `usePicture` gives it an address that an element can show. */
export const picture = (url) => exchange({ method: "GET", url, file: true });

/** Names one save, so that sending it twice records it once. `crypto.randomUUID` needs HTTPS. */
export const newRequestId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
