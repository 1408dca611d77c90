// Chimes made by the browser, so that no sound file is needed.
const NOTE_SECONDS = 0.22;
// As gains, of which 1 is the loudest. A fading note cannot reach 0, so it ends at one that nobody hears.
const [STRUCK, FADED] = [0.3, 0.001];
// Rising, so that it is not taken for the turn clock's falling notes.
const RISING_HERTZ = [660, 880];
let audio = null;

/** Phones allow sound only once a tap has asked for it, and an iPhone takes that back whenever it is locked. */
export function allowSoundOnTaps() {
  function allow() {
    audio ??= window.AudioContext ? new AudioContext() : null;
    wake();
  }
  addEventListener("click", allow, true);
  document.addEventListener("visibilitychange", () => !document.hidden && wake());
}

/** Be heard despite an iPhone's silent switch, until the returned function is called. That stops its music. */
export function insistOnSound() {
  const session = navigator.audioSession ?? {};
  session.type = "playback";
  return () => (session.type = "auto");
}

function wake() {
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

/** Play pitches, in hertz, one after another. Silent until the page has been tapped. */
export function chime(pitches = RISING_HERTZ) {
  if (!audio) return;
  wake();
  pitches.forEach((pitch, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency: pitch, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(STRUCK, start);
    volume.gain.exponentialRampToValueAtTime(FADED, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}
