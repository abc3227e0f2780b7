// The turn, the score and the one line that says what to do.

import { fill, find, html } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").GameData} GameData */
/** @typedef {import("./types.js").Summary} Summary */

/**
 * @param {GameData} data
 * @param {Summary} summary
 */
export function showClock({ layout, names }, { turn, turns, phase, score }) {
  const steps = (layout.sequence.includes(phase) ? layout.sequence : [phase]).map((step) =>
    html("span", { class: "step", "aria-current": step === phase && "step" }, layout.phases[step]),
  );
  fill(find("#clock"), html("b", {}, words("page.turn", { turn, turns })), ...steps);
  const scores = Object.entries(layout.scored ? score : {}).map(([id, points]) => {
    const side = names.side[id];
    const look = {
      class: "side",
      "--side": layout.colours[id],
      title: words("page.score", { side, points }),
    };
    return html("span", look, html("span", {}, side), " ", html("b", {}, String(points)));
  });
  fill(find("#score"), ...scores);
}

/**
 * @param {GameData} data
 * @param {string | null} side
 * @param {string} text
 */
export function showPrompt({ layout, names }, side, text) {
  const prompt = find("#prompt");
  const name = side ? names.side[side] : "";
  const badge = side && html("b", { class: "side", "--side": layout.colours[side] }, name);
  fill(prompt, badge, " ", html("span", {}, text));
}
