// Pans and zooms the viewport, so that the player seldom has to drag the map.

import { boxAround, centre, distance, minus, times } from "/web/boards/geometry.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("/web/boards/geometry.js").Box} Box */

// Pixels to a unit at which counters are easy to tap.
const USABLE_SCALE = 0.68;
// The view stays still unless moving it shows this much more of what is wanted.
const LEAST_GAIN_TO_MOVE = 1.3;

export class Camera {
  #viewport;
  #margin;

  /**
   * @param {import("/web/shell/viewport.js").Viewport} viewport
   * @param {number} radius A hex's.
   */
  constructor(viewport, radius) {
    this.#viewport = viewport;
    this.#margin = 1.2 * radius;
  }

  /**
   * The opening view: the player's pieces and the objectives, as close up as they fit.
   * @param {Point[]} own
   * @param {Point[]} enemies
   * @param {Point[]} objectives
   * @param {string[]} exits The edges that score.
   * @param {Point} size The map's.
   */
  open(own, enemies, objectives, exits, [width, depth]) {
    const viewport = this.#viewport;
    if (!own.length || viewport.scale >= USABLE_SCALE) return;
    const [central] = byDistance(centre(own), own);
    const [x, y] = central;
    /** @type {Record<string, Point>} */
    const edges = { north: [x, 0], south: [x, depth], west: [0, y], east: [width, y] };
    const goals = [...objectives, ...exits.map((edge) => edges[edge])];
    const usable = USABLE_SCALE / viewport.scale;
    const apart = this.#zoomToFit([central, ...goals]) < usable;
    viewport.zoom(apart ? this.#zoomToFit([...own, ...goals]) : usable);
    const others = [...goals, ...byDistance(central, own), ...byDistance(central, enemies)];
    const shown = this.#fitting(central, others);
    const shift = minus(middleOf(viewport.bounds), middleOf(boxAround(shown, 0)));
    viewport.pan(...times(shift, viewport.scale));
  }

  /** @param {Point[]} points A piece, with all that it can reach or attack. */
  fitTo(points) {
    this.#viewport.fitTo(points, this.#margin, USABLE_SCALE);
  }

  /**
   * Shows a point, and as many of the others as fit without zooming out.
   * @param {Point} point
   * @param {Point[]} others The most wanted first.
   */
  follow(point, others) {
    const shown = this.#fitting(point, others);
    const seen = shown.filter((each) => this.#shows(each));
    if (!this.#shows(point) || shown.length > LEAST_GAIN_TO_MOVE * seen.length)
      this.#viewport.reveal(shown, this.#margin);
  }

  /**
   * Pans to the nearest of the points, if the enemy's moves have led away from them all.
   * @param {Point[]} points
   */
  returnTo(points) {
    if (!points.length || points.some((point) => this.#shows(point))) return;
    const middle = middleOf(this.#viewport.bounds);
    const [nearest, ...rest] = byDistance(middle, points);
    this.follow(nearest, [...rest, middle]);
  }

  /**
   * Slightly less than the greatest zoom that fits, so that rounding cannot leave a point out.
   * @param {Point[]} points
   */
  #zoomToFit(points) {
    const [needed, seen] = [boxAround(points, this.#margin), this.#viewport.bounds].map(sizeOf);
    return 0.999 * Math.min(seen[0] / needed[0], seen[1] / needed[1]);
  }

  /** @param {Point} point */
  #shows([x, y]) {
    const { west, north, east, south } = this.#viewport.bounds;
    const room = this.#margin / 2;
    return west + room <= x && x <= east - room && north + room <= y && y <= south - room;
  }

  /**
   * @param {Point} point
   * @param {Point[]} others
   */
  #fitting(point, others) {
    const [width, height] = sizeOf(this.#viewport.bounds);
    const taken = [point];
    for (const other of others) {
      const [across, down] = sizeOf(boxAround([...taken, other], this.#margin));
      if (across <= width && down <= height) taken.push(other);
    }
    return taken;
  }
}

/** @type {(from: Point, points: Point[]) => Point[]} */
const byDistance = (from, points) =>
  [...points].sort((a, b) => distance(from, a) - distance(from, b));

/** @type {(box: Box) => Point} */
const sizeOf = ({ west, north, east, south }) => [east - west, south - north];

/** @type {(box: Box) => Point} */
const middleOf = ({ west, north, east, south }) => [(west + east) / 2, (north + south) / 2];
