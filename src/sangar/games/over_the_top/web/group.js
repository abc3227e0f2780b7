// The units that move together with the selected one.

import { words } from "/web/shell/words.js";

export class Group {
  /** Whether the player is moving a group, though it may have no companions yet. */
  open = false;
  /** @type {string[]} */
  companions = [];
  /** How far each candidate may go, by heading. @type {Record<string, number[]>} */
  bounds = {};
  /** Resolves when they are known. @type {Promise<unknown>} */
  measured = Promise.resolve();
  #shell;
  #candidates;
  #changed;
  #boundsKnown;

  /**
   * @param {import("/web/shell/types.js").Shell} shell
   * @param {string[]} candidates
   * @param {() => Promise<void> | void} changed
   * @param {() => void} boundsKnown
   */
  constructor(shell, candidates, changed, boundsKnown) {
    this.#shell = shell;
    this.#candidates = candidates;
    this.#changed = changed;
    this.#boundsKnown = boundsKnown;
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

  /** @param {string[]} units Those of them that may come along do. */
  async form(units) {
    this.open = true;
    const measuring = this.#measure();
    this.measured = measuring.catch(() => {});
    await Promise.all([
      measuring,
      this.#gather(this.#candidates.filter((id) => units.includes(id))),
    ]);
  }

  get toggles() {
    if (!this.#candidates.length) return [];
    /** @param {boolean} on */
    const change = (on) => {
      this.open = on;
      return on ? this.form([]) : this.#gather([]);
    };
    return [{ label: words("page.table.group"), on: this.open, change }];
  }

  /** @returns {import("/web/shell/types.js").Picker[]} */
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

  async #measure() {
    this.bounds = (await this.#shell.ask("bounds", { units: this.#candidates })).bounds;
    this.#boundsKnown();
  }

  /** @param {string[]} companions */
  #gather(companions) {
    this.companions = companions;
    return this.#changed();
  }
}
