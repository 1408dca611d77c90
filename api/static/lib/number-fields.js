// A tap puts the caret where the finger is, so 25 typed to the left of a field's 0 would make 250.

const NUMBER_FIELDS = "input:is([inputmode=numeric], [inputmode=decimal])";

/** What is typed into a number field replaces what it held. A second tap places the caret as usual. */
export function selectNumbersOnEntry() {
  /** @type {HTMLInputElement | null} */
  let entered = null;
  addEventListener("focusin", ({ target }) => {
    entered = target instanceof HTMLInputElement && target.matches(NUMBER_FIELDS) ? target : null;
    entered?.select();
  });
  // The tap that brought the focus places its caret afterwards.
  addEventListener("click", ({ target }) => {
    if (target !== entered) return;
    entered?.select();
    entered = null;
  });
  addEventListener("input", () => (entered = null));
}
