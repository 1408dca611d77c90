// The browser's own voice, for players who are looking at their cards and not at the screen.
import { liveSetup } from "./setup.js";

/** @param {string} text */
export function say(text) {
  if (!liveSetup().aloud) return;
  // Any other voice sends the players' names and scores to its maker, and is silent offline.
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter(
    (each) => each.localService && each.lang.startsWith("en"),
  );
  const voice = voices.find((each) => each.default) ?? voices.find((each) => each.lang === navigator.language);
  const chosen = voice ?? voices[0];
  if (!chosen) return;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice: chosen, lang: chosen.lang }));
}

/** Safari lets a page speak only once it has done so in answer to a tap. */
export const allowSpeech = () => say("");

// Chrome begins to load its voices only when they are first asked for.
window.speechSynthesis?.getVoices();
