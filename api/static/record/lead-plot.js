// The lead in points after each game: above the line it is the first player's, and below it the second's.
import { html } from "../lib/ui.js";
import { counted } from "../lib/words.js";
import { leadWords } from "./words.js";

const [WIDTH, HEIGHT] = [320, 150];
const [SIDE, TOP, BOTTOM] = [6, 20, 20];

export function LeadPlot({ record }) {
  const { players, lead: steps } = record;
  const leads = steps.map((step) => step.lead);
  const [highest, lowest] = [Math.max(0, ...leads), Math.min(0, ...leads)];
  const last = steps.at(-1);
  const x = (games) => SIDE + (games / last.games) * (WIDTH - 2 * SIDE);
  const y = (lead) =>
    TOP + (highest === lowest ? 0.5 : (highest - lead) / (highest - lowest)) * (HEIGHT - TOP - BOTTOM);
  const line = steps.map((step) => `${x(step.games)},${y(step.lead)}`).join(" ");
  // The same shape is drawn twice, and each player's copy is cut off at the level line.
  const halves = [
    [0, y(0)],
    [y(0), HEIGHT - y(0)],
  ];
  const said = `The lead over ${counted(last.games, "game")}. ${leadWords(record)}.`;
  return html`
    <section class="panel">
      <div class="spread">
        <h2 class="eyebrow unbroken">The lead</h2>
        <p class="soft small">over ${counted(last.games, "game")}</p>
      </div>
      <p class="lead-side by-0 clip" aria-hidden="true">▲ ${players[0]} ahead</p>
      <svg class="lead" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${said}>
        ${halves.map(
          ([top, height], player) => html`
            <svg class="by-${player}" y=${top} height=${height} viewBox="0 ${top} ${WIDTH} ${height}">
              <polygon points="${x(0)},${y(0)} ${line} ${x(last.games)},${y(0)}" />
              <polyline points=${line} />
            </svg>
          `,
        )}
        <line class="soft" x1="0" x2=${WIDTH} y1=${y(0)} y2=${y(0)} />
        <circle class=${last.lead < 0 ? "by-1" : "by-0"} cx=${x(last.games)} cy=${y(last.lead)} r="4" />
        ${[highest, lowest].map((lead, player) => {
          if (!lead) return null;
          const at = x(steps[leads.indexOf(lead)].games);
          const anchor = at < WIDTH / 4 ? "start" : at > (WIDTH * 3) / 4 ? "end" : "middle";
          return html`
            <text class="by-${player}" x=${at} y=${y(lead) + (player ? 17 : -8)} text-anchor=${anchor}>
              ${Math.abs(lead)}
            </text>
          `;
        })}
      </svg>
      <p class="lead-side by-1 clip" aria-hidden="true">▼ ${players[1]} ahead</p>
    </section>
  `;
}
