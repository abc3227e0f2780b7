// What the view should show, so that the player seldom has to drag the map.

import { boxAround, centre, distance, minus, times } from "/web/boards/geometry.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("/web/boards/geometry.js").Box} Box */

// Pixels to a unit at which counters can be read.
const HANDY_SCALE = 0.68;
// The view stays still unless moving it shows this much more of what is wanted.
const WORTH_MOVING = 1.3;

export class View {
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
   * One's own force and what the battle is for, as close as that allows.
   * @param {Point[]} own
   * @param {Point[]} enemies
   * @param {Point[]} objectives
   * @param {string[]} exits The edges that score.
   * @param {Point} size The map's.
   */
  open(own, enemies, objectives, exits, [width, depth]) {
    const viewport = this.#viewport;
    if (!own.length || viewport.scale >= HANDY_SCALE) return;
    const [heart] = byDistance(centre(own), own);
    const [x, y] = heart;
    /** @type {Record<string, Point>} */
    const edges = { north: [x, 0], south: [x, depth], west: [0, y], east: [width, y] };
    const goals = [...objectives, ...exits.map((edge) => edges[edge])];
    const handy = HANDY_SCALE / viewport.scale;
    const apart = this.#zoomToFit([heart, ...goals]) < handy;
    viewport.zoom(apart ? this.#zoomToFit([...own, ...goals]) : handy);
    const others = [...goals, ...byDistance(heart, own), ...byDistance(heart, enemies)];
    const shown = this.#fitting(heart, others);
    const shift = minus(middleOf(viewport.bounds), middleOf(boxAround(shown, 0)));
    viewport.pan(...times(shift, viewport.scale));
  }

  /** @param {Point} point It stays where it is on the screen. */
  closeIn(point) {
    this.#viewport.closeIn(point, HANDY_SCALE);
  }

  /**
   * Shows a point, and as many of the others as fit without zooming out.
   * @param {Point} point
   * @param {Point[]} others The most wanted first.
   */
  follow(point, others) {
    const shown = this.#fitting(point, others);
    const seen = shown.filter((each) => this.#sees(each));
    if (!this.#sees(point) || shown.length > WORTH_MOVING * seen.length)
      this.#viewport.reveal(shown, this.#margin);
  }

  /**
   * Comes back to the nearest of these, if the enemy's moves have led away from them all.
   * @param {Point[]} points
   */
  returnTo(points) {
    if (!points.length || points.some((point) => this.#sees(point))) return;
    const middle = middleOf(this.#viewport.bounds);
    const [nearest, ...rest] = byDistance(middle, points);
    this.follow(nearest, [...rest, middle]);
  }

  /**
   * A hair less than the most, so that rounding cannot leave one out.
   * @param {Point[]} points
   */
  #zoomToFit(points) {
    const [needed, seen] = [boxAround(points, this.#margin), this.#viewport.bounds].map(sizeOf);
    return 0.999 * Math.min(seen[0] / needed[0], seen[1] / needed[1]);
  }

  /** @param {Point} point */
  #sees([x, y]) {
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
export const byDistance = (from, points) =>
  [...points].sort((a, b) => distance(from, a) - distance(from, b));

/** @type {(box: Box) => Point} */
const sizeOf = ({ west, north, east, south }) => [east - west, south - north];

/** @type {(box: Box) => Point} */
const middleOf = ({ west, north, east, south }) => [(west + east) / 2, (north + south) / 2];
