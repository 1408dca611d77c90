// The second tap of a double tap must not land on whatever the first one brought up, as Rematch after Save.

/** Android counts two taps within 300 ms as a double tap, and iOS within about 350. Some thumbs are slower. */
export const DOUBLE_TAP_MS = 450;
// In pixels: how far the second tap may be from the first, and how far a dialog still has to rise.
const REACH = 24;
const SPOTS = [0, -REACH, REACH].flatMap((across) => [0, -REACH, REACH].map((down) => [across, down]));
const CONTROLS = "a, button, label, summary";

function controlsRound({ clientX, clientY }) {
  const found = SPOTS.map(([across, down]) => document.elementFromPoint(clientX + across, clientY + down));
  return found.map((element) => element?.closest(CONTROLS)).filter(Boolean);
}

/** For a moment after each tap, controls that turn up under the finger, or are uncovered there, let taps pass through them. */
export function guardDoubleTaps() {
  function tapped(tap) {
    // A key press has no place on the screen.
    if (tap.detail === 0) return;
    const before = new Set(controlsRound(tap));
    const numbed = [];
    const observer = new MutationObserver(() => {
      for (const control of controlsRound(tap).filter((each) => !before.has(each))) {
        control.style.pointerEvents = "none";
        numbed.push(control);
      }
    });
    // A section that is folded or unfolded moves controls without adding any.
    observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["open"] });
    setTimeout(() => {
      observer.disconnect();
      for (const control of numbed) control.style.pointerEvents = "";
    }, DOUBLE_TAP_MS);
  }
  addEventListener("click", tapped, true);
}
