// The buttons that answer a decision.

import { fill, find, html, set } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Action} Action */

/**
 * A button with no label is disabled. It keeps its place either way.
 * @param {{hint: boolean, undo: boolean, confirm?: string, end?: string, extra: Action | null}} buttons
 */
export function showButtons({ hint, undo, confirm, end, extra }) {
  set(find("#hint"), { disabled: !hint });
  set(find("#undo"), { disabled: !undo });
  fill(set(find("#confirm"), { disabled: !confirm }), confirm ?? words("page.confirm"));
  fill(set(find("#end"), { disabled: !end }), end ?? words("page.end"));
  fill(set(find("#extra"), { hidden: !extra }), extra?.label).onclick = extra && extra.run;
}

/**
 * @param {import("./types.js").Decision["choices"]} choices
 * @param {(order: string) => unknown} give
 */
export function showChoices(choices = [], give) {
  const buttons = choices.map(({ order, label, detail }) =>
    html(
      "button",
      { "data-order": order, onclick: () => give(order) },
      html("strong", {}, label),
      html("small", {}, detail),
    ),
  );
  fill(find("#choices"), ...buttons);
}
