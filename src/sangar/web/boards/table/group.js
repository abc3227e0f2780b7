// The units that move together with the selected one.

import { words } from "../../shell/words.js";

export class Group {
  /** Whether the player is moving a group, though it may have no companions yet. */
  open = false;
  /** @type {string[]} */
  companions = [];
  /** How far each candidate may go, by heading. @type {Record<string, number[]>} */
  bounds = {};
  #shell;
  #candidates;
  #changed;

  /**
   * @param {import("../../shell/types.js").Shell} shell
   * @param {string[]} candidates
   * @param {() => Promise<void> | void} changed
   */
  constructor(shell, candidates, changed) {
    this.#shell = shell;
    this.#candidates = candidates;
    this.#changed = changed;
  }

  /** @param {string} id */
  admits(id) {
    return this.open && this.#candidates.includes(id);
  }

  /** @param {string} id Joins or leaves. */
  toggle(id) {
    const stays = (/** @type {string} */ unit) => this.companions.includes(unit) !== (unit === id);
    return this.#gather(this.#candidates.filter(stays));
  }

  get toggles() {
    if (!this.#candidates.length) return [];
    /** @param {boolean} on */
    const change = async (on) => {
      if (on) this.bounds = (await this.#shell.ask("bounds", { units: this.#candidates })).bounds;
      this.open = on;
      return this.#gather([]);
    };
    return [{ label: words("page.table.group"), on: this.open, change }];
  }

  /** @returns {import("../../shell/types.js").Picker[]} */
  get pickers() {
    if (!this.open) return [];
    const on = this.companions.length === this.#candidates.length;
    const pick = () => this.#gather(on ? [] : this.#candidates);
    const each = this.#candidates.map((id) => ({
      label: id.toUpperCase(),
      on: this.companions.includes(id),
      pick: () => this.toggle(id),
    }));
    const options = [{ label: words("page.table.all"), on, pick }, ...each];
    return [{ label: words("page.table.companions"), options }];
  }

  /** @param {string[]} companions */
  #gather(companions) {
    this.companions = companions;
    return this.#changed();
  }
}
