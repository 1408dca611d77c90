// Requests as components need them: one to show something, one to do something.
import { Problem } from "./api.js";
import { useEvent } from "./stream.js";
import { useEffect, useRef, useState } from "./ui.js";

/**
 * The answer to `ask()`, asked again when `key` changes and when the laptop comes back.
 * `value` stays on screen while the next is awaited; `fresh` says whether it answers the present key.
 */
export function useAnswer(ask, key = null) {
  const question = JSON.stringify(key);
  const [state, setState] = useState({});
  const turn = useRef(0);

  async function reload() {
    const mine = ++turn.current;
    try {
      const value = await ask();
      if (mine === turn.current) setState({ value, question });
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (mine !== turn.current) return;
      setState((before) => (problem.code === "offline" ? { ...before, problem } : { problem, question }));
    }
  }

  function show(value) {
    turn.current += 1;
    setState({ value, question });
  }

  useEffect(() => void reload(), [question]);
  useEvent("hello", reload);
  return { value: state.value, problem: state.problem, fresh: state.question === question, reload, show };
}

/** `run(work)` does one thing at a time, and keeps what went wrong as `problem`. */
export function useAction() {
  const [state, setState] = useState({ busy: false });
  const running = useRef(false);

  async function run(work) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (problem) {
      setState({ busy: false, problem });
      if (!(problem instanceof Problem)) throw problem;
    } finally {
      running.current = false;
    }
  }

  return { ...state, run };
}
