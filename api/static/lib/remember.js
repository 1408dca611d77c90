// What this device keeps for itself. A phone short of memory reloads the page on returning from the camera.
import { useLayoutEffect, useRef, useState } from "./ui.js";

/** Sites in two folders of one host share its storage, so whatever is stored has this in its name. */
export const FOLDER = new URL(".", location.href).pathname;
// The second is release 0.1's, which all of a host's folders shared. It is still read, and never written.
const PREFIXES = [`ginsight@${FOLDER}:`, "ginsight:"];
const AGAIN = "ginsight-remember-again";

/** `area` names one of the browser's two storages. Where it is refused, values last until the page is reloaded. */
function memory(area) {
  const unstored = new Map();
  function attempt(act, otherwise) {
    try {
      return act(window[area]);
    } catch {
      return otherwise?.();
    }
  }
  const read = (storage, key) => JSON.parse(PREFIXES.map((prefix) => storage.getItem(prefix + key)).find(Boolean));
  return {
    recall: (key, otherwise = null) => unstored.get(key) ?? attempt((storage) => read(storage, key)) ?? otherwise,
    remember(key, value) {
      unstored.delete(key);
      attempt(
        (storage) => storage.setItem(PREFIXES[0] + key, JSON.stringify(value)),
        () => unstored.set(key, value),
      );
    },
    forget(key) {
      unstored.delete(key);
      for (const prefix of PREFIXES) attempt((storage) => storage.removeItem(prefix + key));
    },
  };
}

/** Kept for good, and shared by this browser's tabs. */
export const onDevice = memory("localStorage");
/** Kept over a reload, and gone with the tab. */
export const inTab = memory("sessionStorage");

export const { recall, remember } = onDevice;

/** Ask the screens to store their state once more, since the browser has lost it. */
export const rememberAgain = () => dispatchEvent(new Event(AGAIN));

/** An object of state that survives a reload, and a function that changes some of its fields. */
export function useRemembered(key, fresh, place = onDevice) {
  const [value, setValue] = useState(() => ({ ...fresh, ...place.recall(key) }));
  const latest = useRef(value);
  useLayoutEffect(() => {
    const again = () => place === inTab && place.remember(key, latest.current);
    addEventListener(AGAIN, again);
    return () => removeEventListener(AGAIN, again);
  }, [key]);
  function change(fields) {
    latest.current = { ...latest.current, ...fields };
    place.remember(key, latest.current);
    setValue(latest.current);
  }
  return [value, change];
}
