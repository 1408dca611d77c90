// A form shows what is wrong beside each field, as a `.fault`, and is not sent while it shows one.

/** Bring a fault that keeps a form from being sent into view, even from a closed section. */
function reveal(fault) {
  const section = fault.closest("details");
  if (section) section.open = true;
  fault.scrollIntoView({ block: "center" });
}

/** A form's `onSubmit`, which calls `send` unless the form shows a fault. */
export const unlessFaulty = (send) => (event) => {
  event.preventDefault();
  const fault = event.currentTarget.querySelector(".fault");
  if (fault) reveal(fault);
  else send();
};
