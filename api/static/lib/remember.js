// What this device keeps for itself. A phone short of memory reloads the page on returning from the camera.
import { useRef, useState } from "./ui.js";

const PREFIX = "ginsight:";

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
  return {
    recall: (key, otherwise = null) =>
      unstored.get(key) ?? attempt((storage) => JSON.parse(storage.getItem(PREFIX + key))) ?? otherwise,
    remember(key, value) {
      unstored.delete(key);
      attempt(
        (storage) => storage.setItem(PREFIX + key, JSON.stringify(value)),
        () => unstored.set(key, value),
      );
    },
    forget(key) {
      unstored.delete(key);
      attempt((storage) => storage.removeItem(PREFIX + key));
    },
  };
}

/** Kept for good, and shared by this browser's tabs. */
export const onDevice = memory("localStorage");
/** Kept over a reload, and gone with the tab. */
export const inTab = memory("sessionStorage");

export const { recall, remember } = onDevice;

/** An object of state that survives a reload, and a function that changes some of its fields. */
export function useRemembered(key, fresh, place = onDevice) {
  const [value, setValue] = useState(() => ({ ...fresh, ...place.recall(key) }));
  const latest = useRef(value);
  function change(fields) {
    latest.current = { ...latest.current, ...fields };
    place.remember(key, latest.current);
    setValue(latest.current);
  }
  return [value, change];
}
