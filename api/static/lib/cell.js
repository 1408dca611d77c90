import { useLayoutEffect, useState } from "./ui.js";

/** A value that lives outside any screen. `use()` reads it in a component and redraws on a change. */
export function cell(value) {
  const watchers = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const watcher of [...watchers]) watcher(next);
    },
    use() {
      const [, redraw] = useState(value);
      useLayoutEffect(() => {
        watchers.add(redraw);
        redraw(value);
        return () => watchers.delete(redraw);
      }, []);
      return value;
    },
  };
}
