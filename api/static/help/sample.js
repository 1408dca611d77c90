// A drawn table that comes with the page, and is read and scored like any photo.
import { picture } from "../lib/api.js";
import { holdPhoto } from "../lib/held-photos.js";
import { useAction } from "../lib/requests.js";
import { go } from "../lib/router.js";
import { html } from "../lib/ui.js";
import { Item } from "../parts/controls.js";

const SAMPLE = "/static/help/sample-table.jpg";

export function SampleTable() {
  const { problem, run } = useAction();
  const score = async () => go(`/reading/${await holdPhoto(await picture(SAMPLE), {})}`);
  return html`
    <${Item} icon="gallery" detail=${problem?.message ?? "See a hand scored, with no deck needed"} onClick=${() => run(score)}>
      Try the sample table
    <//>
  `;
}
