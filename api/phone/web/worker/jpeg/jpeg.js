// The JPEG codec, as vision/backend/browser.py calls it.
export { read, size } from "./decode.js";
export { write } from "./encode.js";
