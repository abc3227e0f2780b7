// Draws the player's attention to a scenario's events, which the log alone would let slip by.

import { toast } from "./dialogs.js";

/** @param {import("./types.js").Entry} entry */
export function showScenarioEvents({ events }) {
  const told = events.filter(isScenarioNews);
  if (told.length) toast(told.map(({ text }) => text).join(" "));
}

/** @param {import("./types.js").GameEvent} event */
export function isScenarioNews({ rule, code }) {
  return rule === "events" && !code.endsWith(".no");
}
