// A field for money. The server reads the text, so no amount ever passes through a float.
import { html } from "../lib/ui.js";

const AMOUNT = /^(?=.*\d)\d{0,9}([.,]\d{0,4})?$/;
const THOUSANDS = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** An amount such as 1.125, written so that nobody could mean thousands by it. */
export const unmistakable = (amount) => (THOUSANDS.test(amount) ? `${amount}0` : amount);

function faultOf(text, required) {
  if (!text && !required) return null;
  if (THOUSANDS.test(text)) return `Write ${text.replace(/[.,]/, "")} if you mean that, or else ${unmistakable(text)}.`;
  return AMOUNT.test(text) ? null : "Write a number such as 0.05, with no currency and at most four decimals.";
}

export function Amount({ label, help, value, required, onChange }) {
  const fault = faultOf(value.trim(), required);
  return html`
    <label class="field inline">
      <span class="grow">${label}${help && html`<small>${help}</small>`}</span>
      <input
        class="amount"
        inputmode="decimal"
        placeholder=${required ? undefined : "None"}
        autocomplete="off"
        value=${value}
        onInput=${({ target }) => onChange(target.value)}
      />
    </label>
    ${fault && html`<p class="fault" role="alert">${fault}</p>`}
  `;
}
