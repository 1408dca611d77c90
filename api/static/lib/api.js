// Requests to the laptop. Every failure becomes a Problem whose message can be shown to a player.
import { cell } from "./cell.js";

// Longer than any answer that needs no photo; without it a dead link would leave Save waiting for minutes.
const PATIENCE_MS = 20_000;
// A big photo on poor Wi-Fi, behind other phones' photos.
const PHOTO_PATIENCE_MS = 120_000;

/** False from the moment the laptop fails to answer until it answers again. */
export const reachable = cell(true);

/** Why the laptop turns this phone away, if it does: its key has been changed. */
export const shutOut = cell(null);

export class Problem extends Error {
  constructor(code, message, body = {}) {
    super(message);
    this.code = code;
    this.body = body;
  }
}

function refusal({ status, response }) {
  const { code = "failed", message = `The laptop answered with an error (${status}). Try again.` } =
    response?.error ?? {};
  return new Problem(code, message, response ?? {});
}

/** XMLHttpRequest and not fetch, which cannot tell how much of a photo has been sent. */
function request(method, url, body, onProgress) {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    const isForm = body instanceof FormData;
    call.open(method, url);
    call.responseType = "json";
    call.timeout = isForm ? PHOTO_PATIENCE_MS : PATIENCE_MS;
    if (onProgress) call.upload.onprogress = ({ loaded, total }) => total && onProgress(loaded / total);
    call.onload = () => {
      reachable.set(true);
      shutOut.set(call.status === 401 ? refusal(call).message : null);
      if (call.status < 400) resolve(call.response);
      else reject(refusal(call));
    };
    call.onerror = call.ontimeout = () => {
      reachable.set(false);
      reject(new Problem("offline", "The laptop did not answer. Nothing is lost: try again when it is back."));
    };
    if (body !== undefined && !isForm) call.setRequestHeader("Content-Type", "application/json");
    call.send(isForm ? body : JSON.stringify(body));
  });
}

export const get = (url) => request("GET", url);
export const post = (url, body = {}) => request("POST", url, body);
export const put = (url, body) => request("PUT", url, body);
export const remove = (url) => request("DELETE", url);

/** Post files and fields as a form, leaving out empty ones. `onProgress` hears the share sent, 0 to 1. */
export function upload(url, fields, onProgress) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value == null) continue;
    form.append(name, value instanceof Blob || typeof value === "string" ? value : JSON.stringify(value));
  }
  return request("POST", url, form, onProgress);
}

/** Names one save, so that sending it twice records it once. `crypto.randomUUID` needs HTTPS. */
export const newRequestId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
