// The code that phones scan, shown on the laptop only.
import { api } from "../lib/client.js";
import { phone } from "../lib/phone.js";
import { useAction, useAnswer, usePicture } from "../lib/requests.js";
import { useEvent } from "../lib/stream.js";
import { html, useState } from "../lib/ui.js";
import { Confirm } from "../parts/dialog.js";
import { Icon } from "../parts/icon.js";
import { Trouble } from "../parts/screen.js";

/** The server tells no other device the key, so no other device asks. */
export const onLaptop = !phone && ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

const Advice = ({ link }) => html`
  <div class="notice">
    <h3>No phone has connected yet</h3>
    <ul class="points-list small">
      <li>Put the phone on the same Wi-Fi as this laptop, and turn off any VPN on both.</li>
      <li>If the laptop's firewall asks, let Python accept connections.</li>
      <li>Guest and hotel networks keep devices apart: join the laptop to the phone's hotspot instead.</li>
      ${link.https && html`<li>The phone will warn about the certificate, which this laptop made. Choose to go on.</li>`}
      ${link.other_urls.map((url) => html`<li>Or type this laptop's other address: <code>${url}</code></li>`)}
    </ul>
  </div>
`;

export function Connect() {
  const { value: link, problem, reload, show } = useAnswer(api.connection);
  const reset = useAction();
  const [asking, setAsking] = useState(false);
  const qr = usePicture(link?.qr);
  useEvent("phone", reload);
  if (!link) return html`<${Trouble} problem=${problem} />`;

  function newKey() {
    setAsking(false);
    reset.run(async () => show(await api.resetKey()));
  }
  const code = () => html`
    <p class="soft">Point each phone's camera at the code. No app, account or internet is needed.</p>
    <img src=${qr} alt="QR code of the address below" />
    <p class="address">${link.url}</p>
    <div role="status">
      ${
        link.phone_connected
          ? html`<p class="connected"><${Icon} name="check" />A phone has connected.</p>`
          : html`<${Advice} link=${link} />`
      }
    </div>
    <${Trouble} problem=${reset.problem} />
    <button class="button quiet" onClick=${() => setAsking(true)}>Make a new code</button>
  `;
  const noCode = link.lan
    ? html`<p>This laptop is on no network. Join a Wi-Fi network or a phone's hotspot, then reload this page.</p>`
    : html`<p>Only this computer can open the page now. To let phones in, start Ginsight like this:</p>
        <p class="address">ginsight serve --lan</p>`;
  return html`
    <section class="panel connect">
      <h2>Play from your phones</h2>
      ${link.url ? code() : noCode}
    </section>
    ${
      asking &&
      html`
        <${Confirm}
          title="Make a new code?"
          action="Make a new code"
          onConfirm=${newKey}
          onClose=${() => setAsking(false)}
        >
          Every phone is shut out until it scans the new code. Your games are kept.
        <//>
      `
    }
  `;
}
