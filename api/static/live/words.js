// What the camera sees, in players' words.
import { counted } from "../lib/words.js";

// The reader's own hints speak of retaking a photo, which nobody does here.
const HINTS = {
  dark: "It is dark. Turn on a light.",
  blurred: "The picture is blurred. Steady the camera, or move it back a little.",
  glare: "Glare washes out some cards. Shift the lamp or the camera.",
  cut_off: "Some cards run off the edge. Move the camera back.",
  too_far: "The cards look small. Move the camera closer.",
  too_steep: "The view is too low. Raise the camera.",
};

export const cardCount = (sight) => (sight?.cards.length ? counted(sight.cards.length, "card") : "No cards yet");

export const hintsOf = (sight) => (sight?.hints ?? []).map((code) => HINTS[code]).filter(Boolean);

export function whatNext(sight, sheet) {
  if (sheet?.over) return "This game is over. Start a rematch to play on.";
  if (sight?.stage === "done") return "This hand has been read. Deal the next.";
  if (sight?.stage === "stuck") return "These cards cannot be scored yet.";
  return "After a knock, lay both hands face up.";
}
