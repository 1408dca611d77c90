// What the players have entered so far. A phone short of memory reloads the page on returning from the camera.
import { useRef, useState } from "./ui.js";

const PREFIX = "ginsight:";
// Private browsing may refuse storage; the page then still works until it is reloaded.
const unstored = new Map();

export function recall(key, otherwise = null) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

export function forget(key) {
  unstored.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Nothing was stored.
  }
}

/** An object of state that survives a reload, and a function that changes some of its fields. */
export function useRemembered(key, fresh) {
  const [value, setValue] = useState(() => ({ ...fresh, ...recall(key) }));
  const latest = useRef(value);
  function change(fields) {
    latest.current = { ...latest.current, ...fields };
    remember(key, latest.current);
    setValue(latest.current);
  }
  return [value, change];
}

/** Every remembered key that starts like this. */
export function rememberedKeys(start) {
  let stored = [];
  try {
    stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    // Nothing was stored.
  }
  const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unstored.keys()]);
  return [...keys].filter((key) => key.startsWith(start));
}
