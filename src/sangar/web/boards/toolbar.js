// A board's tool buttons. At most one tool is held (active) at a time.

import { fill, find, html, icon } from "../shell/dom.js";
import { words } from "../shell/words.js";

export class Toolbar {
  /** @type {string | null} */
  held = null;
  present = false;
  #buttons;
  #prefix;
  #rules;

  /**
   * @param {string} prefix The catalogue holds `PREFIX.ID` and `PREFIX.ID-help` for each tool.
   * @param {Record<string, string>} rules By the tool's id, which is also its icon's.
   * @param {() => void} changed
   */
  constructor(prefix, rules, changed) {
    this.#prefix = prefix;
    this.#rules = rules;
    this.#buttons = Object.keys(rules).map((id) => {
      const label = words(`${prefix}.${id}`);
      const onclick = () => {
        this.hold(id === this.held ? null : id);
        changed();
      };
      const attributes = { value: id, title: label, "aria-label": label, "aria-pressed": "false" };
      return html("button", { ...attributes, onclick }, icon(id), html("span", {}, label));
    });
    fill(find("#tools"), ...this.#buttons);
  }

  /** @returns {import("../shell/types.js").Card | null} */
  get card() {
    if (!this.held) return null;
    const code = `${this.#prefix}.${this.held}`;
    return {
      title: words(code),
      notes: [{ text: words(`${code}-help`), rule: this.#rules[this.held] }],
    };
  }

  /** @param {string | null} tool */
  hold(tool) {
    this.held = tool;
    for (const button of this.#buttons) button.ariaPressed = String(button.value === tool);
    this.refresh();
  }

  /**
   * Overlays describe the present position, so they are hidden at any other moment.
   * @param {boolean} present
   */
  follow(present) {
    const changed = present || this.present;
    this.present = present;
    if (changed) this.refresh();
  }

  /** Redraws the held tool's overlay. Each board overrides it. */
  async refresh() {}
}
