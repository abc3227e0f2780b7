// Where hexes are, and shapes made of them.

import { svg } from "../../shell/dom.js";
import { bearing, distance, nearest, pathOf, plus, times } from "../geometry.js";

/** @typedef {import("../../shell/types.js").Point} Point */

export class Grid {
  #centres;
  #points;
  #radius;

  /** @param {import("./types.js").Layout} layout */
  constructor({ centres, radius }) {
    this.#centres = centres;
    this.#radius = radius;
    this.hexes = Object.keys(centres);
    this.#points = Object.values(centres);
  }

  /** @param {string} hex */
  centre(hex) {
    return this.#centres[hex];
  }

  /**
   * @param {Point} point
   * @returns {string | null}
   */
  hexAt(point) {
    return this.hexes[nearest(point, this.#points, this.#radius)] ?? null;
  }

  /**
   * The bearings from a hex to those of the others that touch it.
   * @param {string} hex
   * @param {string[]} others
   */
  links(hex, others) {
    const from = this.centre(hex);
    const near = others.filter(
      (to) => to !== hex && distance(from, this.centre(to)) < 2 * this.#radius,
    );
    return near.map((to) => bearing(from, this.centre(to)));
  }

  /**
   * One element for any number of hexes.
   * @param {string[]} hexes
   * @param {string} kind
   * @param {number} [size] As a share of a hex's.
   */
  area(hexes, kind, size = 1) {
    const corners = [0, 1, 2, 3, 4, 5].map((n) =>
      times([Math.cos((n * Math.PI) / 3), Math.sin((n * Math.PI) / 3)], this.#radius * size),
    );
    const outlines = hexes.map((hex) =>
      pathOf(corners.map((corner) => plus(this.centre(hex), corner))),
    );
    return svg("path", { class: kind, d: outlines.join("") });
  }
}
