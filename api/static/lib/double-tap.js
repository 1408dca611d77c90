// The second tap of a double tap must not land on whatever the first one brought up, as Rematch after Save.

/** Android counts two taps within 300 ms as a double tap, and iOS within about 350. Some thumbs are slower. */
export const DOUBLE_TAP_MS = 450;
// In pixels: how far the second tap may be from the first, and how far a dialog still has to rise.
const REACH = 24;
const SPOTS = [0, -REACH, REACH].flatMap((across) => [0, -REACH, REACH].map((down) => [across, down]));
const CONTROLS = "a, button, label, summary";
const MOVES = ["load", "scroll"];

const controlAt = ({ clientX, clientY }, [across, down] = [0, 0]) =>
  document.elementFromPoint(clientX + across, clientY + down)?.closest(CONTROLS);
const controlsRound = (tap) => SPOTS.map((spot) => controlAt(tap, spot)).filter(Boolean);

/** For a moment after each tap, controls that turn up under the finger, or move there, let taps pass through them. */
export function guardDoubleTaps() {
  function tapped(tap) {
    // A key press has no place on the screen.
    if (tap.detail === 0) return;
    const before = new Set(controlsRound(tap));
    const meant = [tap.target.closest?.(CONTROLS), controlAt(tap)];
    const numbed = [];
    function numbNewcomers() {
      const under = controlAt(tap);
      const isNew = (control) => !before.has(control) || (control === under && !meant.includes(control));
      const newcomers = controlsRound(tap).filter((control) => isNew(control) && !numbed.includes(control));
      for (const control of newcomers) control.style.pointerEvents = "none";
      numbed.push(...newcomers);
      // One control may lie on another, as a card's mark lies on the photo.
      if (newcomers.length) numbNewcomers();
    }
    // Controls also move when a section is folded or unfolded, when a picture arrives, and when the page scrolls itself.
    const observer = new MutationObserver(numbNewcomers);
    observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["open"] });
    for (const name of MOVES) document.addEventListener(name, numbNewcomers, true);
    setTimeout(() => {
      observer.disconnect();
      for (const name of MOVES) document.removeEventListener(name, numbNewcomers, true);
      for (const control of numbed) control.style.pointerEvents = "";
    }, DOUBLE_TAP_MS);
  }
  addEventListener("click", tapped, true);
}
