// Where units would stand, and the ground that they can reach.

import { svg } from "../../shell/dom.js";
import { centre, distance, pathOf, plus, times } from "../geometry.js";
import { figureOf } from "./figures.js";
import { rulerOf } from "./ruler.js";

/** @typedef {import("../../shell/types.js").Point} Point */
/** @typedef {import("./troop.js").Troop} Troop */

/**
 * @param {Troop} troop
 * @param {Point[]} figures
 * @param {number} base
 */
export function ghostOf({ sideNumber, roles, facing }, figures, base) {
  const rings = figures.map(([cx, cy]) => svg("circle", { cx, cy, r: base / 2 }));
  const men = figures.map((at, n) => figureOf(sideNumber, roles[n], at, facing));
  return svg("g", { class: "ghost" }, ...rings, ...men);
}

/**
 * A tape that reads the way of the figure that goes furthest.
 * @param {Point[]} from
 * @param {Point[]} to
 */
export function wayOf(from, to) {
  const longest = Math.max(0, ...from.map((at, n) => distance(at, to[n])));
  return longest > 0 && rulerOf(centre(from), centre(to), longest);
}

/**
 * @param {Point} by
 * @param {number[]} reach By heading, clockwise from east.
 */
export function withinReach(by, reach) {
  const length = Math.hypot(...by);
  if (!length) return by;
  const turn = Math.atan2(by[1], by[0]) / (2 * Math.PI) + 1;
  return times(by, Math.min(reach[Math.round(turn * reach.length) % reach.length] / length, 1));
}

/**
 * All the ground that some figure could step to, as one area.
 * @param {[Point[], number[]][]} units Each one's figures, and its reach.
 * @returns {SVGElement}
 */
export function reachOf(units) {
  const outlines = units.flatMap(([figures, reach]) => {
    const steps = reach.map((length, n) => {
      const angle = (2 * Math.PI * n) / reach.length;
      return times([Math.cos(angle), Math.sin(angle)], length);
    });
    return figures.map((figure) => pathOf(steps.map((step) => plus(figure, step))));
  });
  const d = outlines.join("");
  // The mask hides the parts of each outline that lie within another.
  const mask = svg(
    "mask",
    { id: "beyond-reach" },
    svg("path", { class: "rim", d }),
    svg("path", { d }),
  );
  return svg(
    "g",
    { class: "reach" },
    mask,
    svg("path", { class: "ground", d }),
    svg("path", { class: "rim", d, mask: "url(#beyond-reach)" }),
  );
}
