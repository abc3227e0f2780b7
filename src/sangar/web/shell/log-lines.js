// One event as a line of text, with its dice and the link to its rule.

import { withRuleLink } from "./dialogs.js";
import { html } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").GameEvent} GameEvent */

/**
 * Whether an event is a meeting with something that was hidden: a unit, mines, or unseen fire.
 * @param {GameEvent} event
 */
export function isContact({ rule }) {
  return rule === "fog-of-war";
}

/**
 * @param {GameEvent} event
 * @param {boolean} [linked]
 */
export function line(event, linked = true) {
  const text = html("p", {}, ...(linked ? withRuleLink(event) : [event.text]));
  return html(
    "div",
    { class: isContact(event) ? "line contact" : "line" },
    text,
    ...event.rolls.map(dice),
  );
}

/** @param {import("sangar/server/payloads").Roll} roll */
function dice({ purpose, faces, need, modifiers }) {
  const thrown = faces.map((face, n) => {
    const hit = need !== null && face >= need;
    const label = words(hit ? "page.die-hit" : "page.die", { face });
    const kind = need === null ? "" : hit ? "hit" : "miss";
    return html("span", {
      class: `die ${kind}`,
      "data-face": face,
      role: "img",
      "aria-label": label,
      "--n": n,
    });
  });
  const caption = [purpose, need && `${need}+`, modifiers.length && `(${modifiers.join(", ")})`];
  return html(
    "p",
    { class: "roll" },
    ...thrown,
    html("small", {}, caption.filter(Boolean).join(" ")),
  );
}
