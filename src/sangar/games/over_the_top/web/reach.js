// The ground that a move can reach. A reach lists its length by heading, clockwise from east.

import { svg } from "/web/shell/dom.js";
import { centre, minus, pathOf, plus, rounded, times } from "/web/boards/geometry.js";

/** @typedef {import("/web/shell/types.js").Point} Point */

/** @typedef {{figure: Point, corners: Point[], furthest: number}} FigureReach The ground that one figure can reach. */

const HALVINGS = 4;

/**
 * @param {Point} by
 * @param {number[]} reach
 */
export function withinReach(by, reach) {
  const length = Math.hypot(...by);
  if (!length) return by;
  const limit = reach[Math.round(turnOf(by) * reach.length) % reach.length];
  return times(by, Math.min(limit / length, 1));
}

/**
 * All the ground that some figure could step to, as one area.
 * @param {[Point[], number[]][]} units Each one's figures, and its reach.
 */
export function reachOf(units) {
  const areas = units.flatMap(([figures, reach]) => {
    const steps = reach.map((length, n) => {
      const angle = (2 * Math.PI * n) / reach.length;
      return rounded(times([Math.cos(angle), Math.sin(angle)], length));
    });
    const furthest = Math.max(...reach);
    return figures.map((figure) => ({
      figure,
      furthest,
      corners: steps.map((step) => plus(figure, step)),
    }));
  });
  // A mask could hide the inner outlines, but it takes longer to paint than all the rest.
  const rims = areas.map((area) => rimOf(area, areas));
  const ground = areas.map(({ corners }) => pathOf(corners));
  return svg(
    "g",
    { class: "reach" },
    svg("path", { class: "ground", d: ground.join("") }),
    svg("path", { class: "rim", d: rims.join("") }),
  );
}

/**
 * Path data for the parts of one figure's outline that no other figure can reach.
 * @param {FigureReach} area
 * @param {FigureReach[]} areas
 */
function rimOf(area, areas) {
  const others = areas.filter(
    (other) =>
      other !== area &&
      Math.hypot(...minus(other.figure, area.figure)) < other.furthest + area.furthest,
  );
  /** @param {Point} point */
  const hidden = (point) => others.some((other) => holds(other, point));
  /** @type {(seen: Point, unseen: Point) => Point} */
  const crossing = (seen, unseen) => {
    for (let n = 0; n < HALVINGS; n += 1) {
      const middle = centre([seen, unseen]);
      [seen, unseen] = hidden(middle) ? [seen, middle] : [middle, unseen];
    }
    return unseen;
  };
  const { corners } = area;
  const within = corners.map(hidden);
  const sides = corners.map((a, n) => {
    const next = (n + 1) % corners.length;
    const b = corners[next];
    if (within[n] && within[next]) return "";
    return `M${within[n] ? crossing(b, a) : a}L${within[next] ? crossing(a, b) : b}`;
  });
  return sides.join("");
}

/**
 * @param {FigureReach} area
 * @param {Point} point
 */
function holds({ figure, corners, furthest }, point) {
  const away = minus(point, figure);
  if (away[0] ** 2 + away[1] ** 2 > furthest ** 2) return false;
  const n = Math.floor(turnOf(away) * corners.length) % corners.length;
  const [x, y] = minus(corners[(n + 1) % corners.length], corners[n]);
  const [u, v] = minus(point, corners[n]);
  return x * v - y * u > 0;
}

/**
 * Whole turns clockwise from east, kept positive.
 * @param {Point} by
 */
function turnOf([x, y]) {
  return Math.atan2(y, x) / (2 * Math.PI) + 1;
}
