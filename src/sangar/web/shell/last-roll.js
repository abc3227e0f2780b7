// The dice that were just thrown, with their result.

import { fill, find, html } from "./dom.js";
import { line } from "./log-lines.js";
import { place } from "./overlays.js";

/**
 * Shows an entry's dice for a moment.
 * @param {import("./types.js").Entry} entry
 * @param {import("./types.js").Layout} layout
 * @param {boolean} [lookingBack] If false, an entry with no lines leaves the last dice showing.
 */
export function showDice(entry, layout, lookingBack = false) {
  const logged = entry.events.filter((event) => !layout.chapters[event.code]);
  if (!logged.length && !lookingBack) return;
  if (!logged.some((event) => event.rolls.length)) return clearDice();
  const box = html("div", { tabindex: -1 }, ...logged.map((event) => line(event, false)));
  place(fill(find("#last-roll"), box));
  box.classList.toggle("crowded", box.scrollHeight > box.clientHeight);
  box.scrollTop = box.scrollHeight;
}

export function clearDice() {
  fill(find("#last-roll"));
}
