// The lines of the Forces tab.

import { words } from "/web/shell/words.js";
import { visibilityOf } from "./pieces.js";

/**
 * @param {import("sangar/games/over_the_top/summary").Summary} summary
 * @param {import("/web/shell/types.js").GameEvent[]} events
 */
export function rosterOf(summary, events) {
  // Only the log tells a unit that fled from one that was destroyed. The last event counts.
  const fates = new Map();
  for (const { code, params } of events) {
    if (code === "ott.event.flees") fates.set(params.unit, "fled");
    if (code === "ott.event.destroyed") fates.set(params.unit, "destroyed");
  }
  const routed = events.filter(({ code }) => code === "ott.event.army-breaks");
  return Object.entries(summary.units).map(([id, unit]) => {
    const withArmy = routed.some(({ params }) => params.side === unit.side);
    const fate = fates.get(id) ?? (withArmy ? "fled" : "destroyed");
    const state = unit.count ? stateOf(unit) : fate;
    const text = state ? words(`page.ott.${state}`, { turn: unit.last_seen?.turn ?? 0 }) : "";
    return { id, side: unit.side, left: unit.count, state: text };
  });
}

/**
 * The most important thing to say in the roster about a unit that has figures left.
 * @param {import("sangar/games/over_the_top/summary").UnitSummary} unit
 */
function stateOf(unit) {
  if (unit.last_seen) return "last-seen";
  if (unit.status && !unit.broken) return unit.status;
  if (!unit.figures.length) return "waiting";
  return unit.broken ? "broken" : visibilityOf(unit);
}
