// Between the camera and the review: the photo travels to the laptop and is read.
import { upload } from "../lib/api.js";
import { heldPhoto, recoverPhoto, releasePhoto } from "../lib/held-photo.js";
import { recall } from "../lib/remember.js";
import { useAction } from "../lib/requests.js";
import { path, replace, within } from "../lib/router.js";
import { useEvent } from "../lib/stream.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { beginWork, dropWork, unsavedPhotos } from "../lib/work.js";
import { PhotoButton } from "../parts/photo-button.js";
import { Screen, Trouble } from "../parts/screen.js";
import { draftUrl } from "./draft.js";

/** Where a draft is reviewed, in a game or with no `gameId` on its own. */
export const reviewAddress = (gameId, draftId) => within(gameId, `/photo/${draftId}`);

function Preview({ file }) {
  const [url, setUrl] = useState(null);
  useEffect(() => {
    const made = URL.createObjectURL(file);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [file]);
  // Most browsers cannot show a HEIC file, which the laptop can still read.
  return url && html`<img class="preview" src=${url} alt="Your photo" onError=${() => setUrl(null)} />`;
}

export function Reading({ game }) {
  // As it stood when the photo was taken: a hand saved from the other phone since then may be this one.
  const [sheet] = useState(game?.sheet);
  const photo = heldPhoto.use();
  const [sent, setSent] = useState(0);
  const { problem, run } = useAction();
  const origin = photo?.draftId ? reviewAddress(sheet?.id, photo.draftId) : within(sheet?.id);

  async function send() {
    const { file, draftId, as } = photo;
    const here = path.get();
    const terms = { rules: sheet?.rules ?? recall("rules alone"), upcard: sheet?.upcard };
    setSent(0);
    const draft = await (draftId
      ? upload(draftUrl(draftId, "/photos"), { photo: file, as }, setSent)
      : upload("/ui/drafts", { photo: file, ...terms }, setSent));
    const review = reviewAddress(sheet?.id, draft.draft_id);
    if (sheet && !draftId) {
      unsavedPhotos(sheet).forEach(dropWork);
      beginWork(review, sheet);
    }
    if (path.get() === here && heldPhoto.get() === photo) replace(review);
    releasePhoto(photo);
  }
  useEffect(() => {
    if (photo) run(send);
  }, [photo]);
  useEffect(() => {
    if (!photo) recoverPhoto().then((found) => found || replace(origin));
  }, []);
  useEvent("hello", () => problem?.code === "offline" && run(send));

  const dock =
    problem &&
    html`
      <${Trouble} problem=${problem} />
      <div class="buttons">
        <${PhotoButton} again gameId=${sheet?.id} draftId=${photo?.draftId} as=${photo?.as}>Retake<//>
        <button class="button primary" onClick=${() => run(send)}>Send it again</button>
      </div>
    `;
  const step = sent < 1 ? "Sending the photo…" : "Reading the cards…";
  return html`
    <${Screen} title="Reading the photo" back=${origin} dock=${dock}>
      <div class="panel">
        ${photo && html`<${Preview} file=${photo.file} />`}
        ${
          !problem &&
          html`
            <p role="status"><b>${step}</b></p>
            ${sent < 1 ? html`<progress key="sent" aria-label=${step} value=${sent} />` : html`<progress key="read" aria-label=${step} />`}
          `
        }
      </div>
    <//>
  `;
}
