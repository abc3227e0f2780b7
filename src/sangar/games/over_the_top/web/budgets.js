// What each side may spend and buy, and the fields that set its points.

import { html } from "/web/shell/dom.js";
import { readStored, tabStorage, writeStored } from "/web/shell/storage.js";
import { words } from "/web/shell/words.js";

/** @typedef {import("./army-lists.js").Purchase} Purchase */

export class Budgets {
  /** The points of the sides that have their own. @type {Record<string, number>} */
  own = {};
  #sides;
  #ownKey;

  /**
   * @param {import("./army-lists.js").Prices} prices
   * @param {number | null} lastChosen The points a side that the player last chose.
   */
  constructor(prices, lastChosen) {
    this.#sides = prices.budgets;
    this.settled = prices.limits.length === 1;
    this.shared = this.settled ? prices.limit : (lastChosen ?? prices.limit);
    for (const [side, { points }] of Object.entries(prices.budgets))
      if (points) this.own[side] = points;
    this.#ownKey = `points.${JSON.stringify(this.own)}`;
    if (!this.settled) this.own = tabStorage.readStored(this.#ownKey, this.own);
  }

  /** @param {string} side */
  points(side) {
    return Object.hasOwn(this.own, side) ? this.own[side] : this.shared;
  }

  /**
   * @param {string | null} side Null for the points a side.
   * @param {number} points
   */
  setPoints(side, points) {
    if (side) tabStorage.writeStored(this.#ownKey, Object.assign(this.own, { [side]: points }));
    else {
      this.shared = points;
      tabStorage.writeStored("army-limit", points);
      writeStored("army-limit", points);
    }
  }

  /** The sides whose points can be set, and null if some have the points a side. */
  settable() {
    const sides = Object.keys(this.#sides);
    return [...new Set(sides.map((side) => (Object.hasOwn(this.own, side) ? side : null)))];
  }

  /** As a scenario gives them, if the side has any. @param {string} side */
  limits(side) {
    const { at_least, at_most, texts } = this.#sides[side];
    return Object.keys(texts).length ? { at_least, at_most } : undefined;
  }

  /**
   * Each limit in words, and whether the army keeps to it.
   * @param {string} side
   * @param {Purchase[]} units
   */
  checked(side, units) {
    const { at_least, at_most, texts } = this.#sides[side];
    const bought = units.flatMap((unit) => [unit.type, ...unit.teams]);
    return Object.entries(texts).map(([id, text]) => {
      const count = bought.filter((other) => other === id).length;
      return { text, count, met: !(count < at_least[id] || count > at_most[id]) };
    });
  }
}

/** @param {number | null} firstRelease What the first release stored. */
export function lastChosenPoints(firstRelease) {
  return tabStorage.readStored("army-limit", readStored("army-limit", firstRelease));
}

/**
 * A field for the points a side, or for each side's own. They are made once, so typing is not cut short.
 * @param {import("./army-lists.js").ArmyLists} armies
 * @param {Record<string, string>} names By side.
 * @param {() => void} changed
 */
export function pointsFields({ budgets, prices }, names, changed) {
  return budgets.settable().map((side, n) => {
    const input = html("input", {
      id: n ? `limit-${n}` : "limit",
      type: "number",
      inputmode: "numeric",
      required: true,
      min: 1,
      max: prices.most_points,
      value: side ? budgets.points(side) : budgets.shared,
      disabled: budgets.settled,
    });
    input.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    input.addEventListener("input", () => {
      if (input.validity.valid) budgets.setPoints(side, input.valueAsNumber);
      changed();
    });
    const text = side
      ? words("page.army.side-limit", { side: names[side] })
      : words("page.army.limit");
    return { input, label: html("label", {}, text, input) };
  });
}
