// The hex grid in the picture's coordinates, and SVG shapes made of hexes.

import { svg } from "/web/shell/dom.js";
import {
  bearing,
  centre,
  distance,
  minus,
  nearest,
  pathOf,
  plus,
  rounded,
  times,
} from "/web/boards/geometry.js";

/** @typedef {import("/web/shell/types.js").Point} Point */

/** @type {Point[]} */
const CORNERS = [0, 1, 2, 3, 4, 5].map((n) => [
  Math.cos((n * Math.PI) / 3),
  Math.sin((n * Math.PI) / 3),
]);

export class Grid {
  #centres;
  #points;
  #radius;

  /** @param {import("sangar/games/afrika_korps/views/payloads").Layout} layout */
  constructor({ centres = {}, radius }) {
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
    return others
      .filter((to) => this.#adjacent(hex, to))
      .map((to) => bearing(from, this.centre(to)));
  }

  /**
   * Splits a path wherever it skips hexes, as one seen through fog of war may.
   * @param {string[]} path
   */
  unbroken(path) {
    /** @type {string[][]} */
    const parts = [];
    path.forEach((hex, n) => {
      if (n && this.#adjacent(path[n - 1], hex)) parts[parts.length - 1].push(hex);
      else parts.push([hex]);
    });
    return parts;
  }

  /**
   * One element for any number of hexes.
   * @param {string[]} hexes
   * @param {string} kind
   * @param {number} [size] As a share of a hex's.
   */
  area(hexes, kind, size = 1) {
    const outlines = hexes.map((hex) => pathOf(this.#corners(hex, size)));
    return svg("path", { class: kind, d: outlines.join("") });
  }

  /**
   * The sides that no two of the hexes share.
   * @param {string[]} hexes
   * @param {string} kind
   */
  outline(hexes, kind) {
    /** By the column and quarter row of its middle. @type {Map<string, string>} */
    const sides = new Map();
    const [origin] = this.#points;
    for (const hex of new Set(hexes)) {
      this.#corners(hex, 1).forEach((from, n, corners) => {
        const to = corners[(n + 1) % 6];
        const [x, y] = times(minus(centre([from, to]), origin), 4 / this.#radius);
        const key = String(rounded([x / 3, y / Math.sqrt(3)]));
        if (!sides.delete(key)) sides.set(key, `M${from}L${to}`);
      });
    }
    return svg("path", { class: kind, d: [...sides.values()].join("") });
  }

  /**
   * @param {string[][]} paths
   * @param {string} kind
   */
  lines(paths, kind) {
    const lines = paths.map((path) => `M${path.map((hex) => this.centre(hex)).join("L")}`);
    return svg("path", { class: kind, d: lines.join("") });
  }

  /** @type {(first: string, second: string) => boolean} */
  #adjacent = (first, second) =>
    first !== second && distance(this.centre(first), this.centre(second)) < 2 * this.#radius;

  /**
   * @param {string} hex
   * @param {number} size
   */
  #corners(hex, size) {
    return CORNERS.map((corner) => plus(this.centre(hex), times(corner, this.#radius * size)));
  }
}
