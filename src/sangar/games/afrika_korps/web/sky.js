// Smoke on the map, and the animation of aircraft.

import { plus } from "/web/boards/geometry.js";
import { placeAt } from "/web/boards/marks.js";
import { fill, svg } from "/web/shell/dom.js";

/** @typedef {import("/web/shell/types.js").Point} Point */

/** @type {Point[]} Each aircraft's place in the flight. */
const VEE = [
  [0, 0],
  [-52, -58],
  [-52, 58],
];

/**
 * Keeps the clouds that are already drawn, so that only a new one billows up.
 * @param {SVGGElement} layer
 * @param {import("./grid.js").Grid} grid
 * @param {import("sangar/games/afrika_korps/summary").Summary} summary
 */
export function showSmoke(layer, grid, { smoke = {}, turn }) {
  for (const cloud of [...layer.children]) {
    if (!((cloud.getAttribute("data-hex") ?? "") in smoke)) cloud.remove();
  }
  for (const [hex, lastTurn] of Object.entries(smoke)) {
    const cloud = layer.querySelector(`[data-hex="${hex}"]`) ?? cloudAt(grid.centre(hex), hex);
    cloud.classList.toggle("thinning", lastTurn === turn);
    if (!cloud.isConnected) layer.append(cloud);
  }
}

/**
 * A flight that crosses a point, with its shadows on the ground.
 * @param {SVGGElement} layer
 * @param {Point} at
 * @param {boolean} eastwards
 * @param {boolean} drivenOff It turns away before it gets there.
 */
export function flyOver(layer, at, eastwards, drivenOff) {
  /** @type {(kind: string, offset: Point) => SVGElement[]} */
  const shapes = (kind, offset) =>
    VEE.map((place) => {
      const [x, y] = plus(place, offset);
      return svg("use", { href: "#aircraft", class: kind, x, y });
    });
  const parts = [...shapes("shadow", [eastwards ? 16 : -16, 22]), ...shapes("plane", [0, 0])];
  const flight = svg("g", { class: drivenOff ? "flight driven-off" : "flight" }, ...parts);
  const course = svg("g", {}, svg("g", { transform: `scale(${eastwards ? 1 : -1} 1)` }, flight));
  placeAt(course, at);
  fill(layer, course);
}

/**
 * @param {Point} at
 * @param {string} hex
 */
function cloudAt(at, hex) {
  const cloud = svg("g", { class: "smoke", "data-hex": hex }, svg("use", { href: "#smoke" }));
  placeAt(cloud, at);
  return cloud;
}
