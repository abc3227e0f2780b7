// A counter's face and marks, and how a stack lies in its hex.

import { svg } from "/web/shell/dom.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("./types.js").Layout} Layout */
/** @typedef {import("./types.js").Summary} Summary */

const STACK_STEP = 5;
const LEADER_SIZE = 0.58;

/**
 * The ids of the symbols that make up a counter now, from the bottom.
 * @param {Layout} layout
 * @param {Summary} summary
 * @param {string} id
 * @param {boolean} loaded
 */
export function symbolsOf(layout, summary, id, loaded) {
  const { type, steps, state, spent, dug_in, digging } = summary.pieces[id];
  const marks = { spent, "dug-in": dug_in, digging, loaded, [state]: state !== "good" };
  const shown = Object.keys(marks).filter((mark) => marks[mark]);
  return [layout.pieces[id].faces[`${type}/${steps}`], ...shown.map((mark) => `mark-${mark}`)];
}

/**
 * @param {Layout} layout
 * @param {string[]} symbols
 */
export function partsOf({ counter }, symbols) {
  const square = { x: -counter / 2, y: -counter / 2, width: counter, height: counter, rx: 4 };
  const rims = ["halo", "glow"].map((kind) => svg("rect", { class: kind, ...square }));
  return [...rims, ...symbols.map((symbol) => svg("use", { href: `#${symbol}` }))];
}

/**
 * Units lie in an offset pile, with their leaders small on its corner, so that both show. Two
 * sides in one hex lie apart.
 * @param {Layout} layout
 * @param {Summary} summary
 * @param {string[]} stack Without passengers.
 * @returns {{id: string, offset: Point, size: number}[]} From the bottom.
 */
export function arranged(layout, summary, stack) {
  const sides = [...new Set(stack.map((id) => summary.pieces[id].side))].sort();
  const size = sides.length > 1 ? 0.78 : 1;
  return sides.flatMap((side, place) => {
    const own = stack.filter((id) => summary.pieces[id].side === side).reverse();
    const units = own.filter((id) => !layout.pieces[id].leader);
    const leaders = own.filter((id) => layout.pieces[id].leader);
    const apart = sides.length > 1 ? (place - 0.5) * layout.counter * 0.62 : 0;
    const pile = (units.length ? units : leaders).map((id, n, all) => {
      const step = (n - (all.length - 1) / 2) * STACK_STEP;
      return { id, offset: /** @type {Point} */ ([apart - step, apart / 2 + step]), size };
    });
    const corner = layout.counter * 0.42 * size;
    const perched = (units.length ? leaders : []).map((id, n) => ({
      id,
      offset: /** @type {Point} */ ([apart + corner - 2 * n * STACK_STEP, apart / 2 - corner]),
      size: size * LEADER_SIZE,
    }));
    return [...pile, ...perched];
  });
}
