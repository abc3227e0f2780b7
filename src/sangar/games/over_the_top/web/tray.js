// The strip that joins a unit's figures, so that neighbours in one trench can be told apart.

import { set, svg } from "/web/shell/dom.js";
import { distance, minus } from "/web/boards/geometry.js";
import { stand } from "/web/boards/marks.js";

/** @typedef {import("/web/shell/types.js").Point} Point */

/** One figure's share of it, in two layers. It slides with the figure. */
export class Link {
  edge = svg("line");
  floor = svg("line");

  /**
   * @param {Point} at
   * @param {Point} to
   */
  join(at, to) {
    const [x2, y2] = minus(to, at);
    for (const line of [this.edge, this.floor]) stand(set(line, { x2, y2 }), at);
  }

  remove() {
    this.edge.remove();
    this.floor.remove();
  }
}

/**
 * The neighbour that each figure is joined to, by the shortest links that join them all. One that
 * has strayed is joined only to itself.
 * @param {Point[]} figures
 * @param {number} longest
 */
export function neighboursOf(figures, longest) {
  const neighbours = [...figures];
  const loose = figures.map((at, n) => ({ n, at, to: at, length: Infinity }));
  while (loose.length) {
    const [joined] = loose.sort((a, b) => a.length - b.length || 0).splice(0, 1);
    if (joined.length <= longest) neighbours[joined.n] = joined.to;
    for (const other of loose) {
      const length = distance(other.at, joined.at);
      if (length < other.length) Object.assign(other, { to: joined.at, length });
    }
  }
  return neighbours;
}
