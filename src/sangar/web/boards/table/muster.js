// The army lists being built. Totals are worked out afresh each time, so none goes stale; the
// server checks the lists again when the game starts.

import { recall, remember } from "../../shell/memory.js";
import { usualPaper } from "../../shell/printing.js";
import { post, send } from "../../shell/requests.js";

/** @typedef {{type: string, leader: boolean, teams: string[], name?: string}} Purchase */

/**
 * @typedef {object} UnitType
 * @property {string} id
 * @property {string} name
 * @property {string} detail
 * @property {number} size
 * @property {number} points
 * @property {number} most_teams
 * @property {boolean} may_have_leader
 */

/**
 * @typedef {object} Prices
 * @property {number} limit
 * @property {number[]} limits
 * @property {number} leader
 * @property {number} crew
 * @property {UnitType[]} types
 * @property {{id: string, name: string, detail: string, points: number}[]} weapons
 * @property {{id: string, name: string}[]} styles
 * @property {string} symbols
 */

export class Muster {
  /** By side. @type {Record<string, Purchase[]>} */
  lists;
  /** The style of each list that is still a ready-made one. @type {Map<string, string>} */
  styles;
  #path;

  /**
   * @param {string} game
   * @param {Prices} prices
   */
  constructor(game, prices) {
    const draft = recall("armies", { limit: prices.limit, lists: {}, styles: [] });
    this.#path = `/ui/armies/${game}`;
    this.prices = prices;
    this.limit = draft.limit;
    this.lists = draft.lists;
    this.styles = new Map(draft.styles);
    if (prices.limits.length === 1 && prices.limit !== draft.limit) {
      // An invitation fixes the limit, so ready-made lists must be fetched again.
      this.limit = prices.limit;
      for (const side of this.styles.keys()) delete this.lists[side];
    }
  }

  /** @param {Purchase} unit */
  typeOf(unit) {
    return this.prices.types.find((type) => type.id === unit.type) ?? this.prices.types[0];
  }

  /** @param {Purchase} unit */
  cost(unit) {
    const { weapons, leader } = this.prices;
    const teams = unit.teams.map((id) => weapons.find((weapon) => weapon.id === id)?.points ?? 0);
    return sum([this.typeOf(unit).points, unit.leader ? leader : 0, ...teams]);
  }

  /** @param {string} side */
  spent(side) {
    return sum((this.lists[side] ?? []).map((unit) => this.cost(unit)));
  }

  /**
   * @param {string} side
   * @param {Purchase[]} units
   * @param {string} [style]
   */
  replace(side, units, style) {
    this.lists[side] = units;
    if (style) this.styles.set(side, style);
    else this.styles.delete(side);
    this.#keep();
  }

  /**
   * @param {string} side
   * @param {string} style
   */
  async takeReadyMade(side, style) {
    const { units } = await post(`${this.#path}/ready-made/${style}`, { points: this.limit });
    this.replace(side, units, style);
  }

  /**
   * Ready-made lists are fitted to it. The player's own are left alone.
   * @param {number} limit
   */
  async setLimit(limit) {
    this.limit = limit;
    this.#keep();
    for (const [side, style] of [...this.styles]) await this.takeReadyMade(side, style);
  }

  /** @param {string} side */
  async fill(side) {
    const army = { points: this.limit, units: this.lists[side] };
    this.replace(side, (await post(`${this.#path}/fill`, army)).units);
  }

  /**
   * @param {string} side
   * @param {File} file
   */
  async read(side, file) {
    const path = `${this.#path}/import?name=${encodeURIComponent(file.name)}`;
    this.replace(side, (await post(path, file)).units);
  }

  /**
   * @param {string} side
   * @param {string} kind
   */
  async write(side, kind) {
    return (await send("POST", `${this.#path}/export.${kind}`, { units: this.lists[side] })).blob();
  }

  /**
   * @param {string} side
   * @param {string} title
   */
  async roster(side, title) {
    const army = { units: this.lists[side], title, paper: usualPaper() };
    return (await send("POST", `${this.#path}/roster`, army)).blob();
  }

  #keep() {
    remember("armies", { limit: this.limit, lists: this.lists, styles: [...this.styles] });
  }
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
