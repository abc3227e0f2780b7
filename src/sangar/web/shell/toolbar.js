// The buttons for a board's tools, of which one at most is held.

import { fill, find, html, icon } from "./dom.js";

export class Toolbar {
  /** @type {string | null} */
  held = null;
  #buttons;

  /**
   * @param {Record<string, string>} labels By the tool's id, which is also its icon's.
   * @param {(tool: string | null) => void} picked
   */
  constructor(labels, picked) {
    this.#buttons = Object.entries(labels).map(([id, label]) => {
      const onclick = () => picked(id === this.held ? null : id);
      const attributes = { value: id, title: label, "aria-label": label, onclick };
      return html("button", attributes, icon(id), html("span", {}, label));
    });
    fill(find("#tools"), ...this.#buttons);
    this.hold(null);
  }

  /** @param {string | null} tool */
  hold(tool) {
    this.held = tool;
    for (const button of this.#buttons) button.ariaPressed = String(button.value === tool);
  }
}
