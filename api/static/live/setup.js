// What the players tell the camera once: who sits where, and whether to save without a tap.
import { recall, remember, useRemembered } from "../lib/remember.js";
import { html } from "../lib/ui.js";
import { Choice, Switch } from "../parts/controls.js";

const SIDES = [
  ["near", "Bottom"],
  ["far", "Top"],
  ["left", "Left"],
  ["right", "Right"],
];
const OPPOSITE = { near: "far", far: "near", left: "right", right: "left" };
const UNTOLD = { seats: [null, null], autoSave: false };

const keyOf = (gameId) => `live:${gameId}`;

export const setupOf = (gameId) => recall(keyOf(gameId), UNTOLD);
export const copySetup = (from, to) => remember(keyOf(to), setupOf(from));
export const useSetup = (gameId) => useRemembered(keyOf(gameId), UNTOLD);

export function Setup({ players, setup: { seats, autoSave }, onChange }) {
  const told = seats.every(Boolean);
  // Most players sit opposite each other, so one tap usually says it all. At a corner it takes one more.
  function seat(player, side) {
    const first = told && seats[0] !== side ? seats[0] : OPPOSITE[side];
    onChange({ seats: player === 0 ? [side, OPPOSITE[side]] : [first, side] });
  }
  return html`
    <section class=${told ? "panel" : "notice"}>
      <h2>Who sits where?</h2>
      <p class="small">Say where each player's cards lie in the picture.</p>
      ${players.map(
        (name, player) => html`
          <div class="seat">
            <b class="clip" aria-hidden="true">${name}</b>
            <${Choice}
              label="${name}'s side"
              options=${SIDES}
              value=${seats[player]}
              onChange=${(side) => seat(player, side)}
            />
          </div>
        `,
      )}
    </section>
    <label class="panel field inline">
      <span class="grow">
        Auto-save
        <small>
          ${told ? "A hand with no questions saves itself after a countdown." : "First say who sits where."}
        </small>
      </span>
      <${Switch} checked=${autoSave} disabled=${!told} onChange=${(on) => onChange({ autoSave: on })} />
    </label>
  `;
}
