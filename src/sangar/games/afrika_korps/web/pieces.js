// Counters: their faces and marks, near and far, and how a stack lies in its hex.

import { placeAt } from "/web/boards/marks.js";
import { svg } from "/web/shell/dom.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("sangar/games/afrika_korps/views/payloads").Layout} Layout */
/** @typedef {import("sangar/games/afrika_korps/summary").Summary} Summary */
/** @typedef {{id: string, offset: Point, size: number, covered: boolean}} Placed */

const STACK_STEP = 5;
const LED_SIZE = 0.9;
export const LEADER_SIZE = 0.5;
const SHARED_SIZE = 0.78;
// Of the row under a stack.
const CONTENTS_SIZE = 0.36;
const CONTENTS_WIDTH = 84;

/**
 * The ids of the symbols that make up a counter now, from the bottom: with its values, and for
 * when those are too small to read.
 * @param {Layout} layout
 * @param {Summary} summary
 * @param {string} id
 * @param {boolean} loaded
 */
export function counterSymbols(layout, summary, id, loaded) {
  const { type, steps, state, spent, dug_in, digging, draw } = summary.pieces[id];
  const marks = { spent, "dug-in": dug_in, digging, loaded, [state]: state !== "good" };
  const shown = Object.keys(marks).filter((mark) => marks[mark]);
  const face = draw ? `${type}/${steps}/${draw}` : `${type}/${steps}`;
  return {
    near: [layout.pieces[id].faces[face], ...shown.map((mark) => `mark-${mark}`)],
    far: [layout.pieces[id].far_faces[face], ...shown.map((mark) => `far-mark-${mark}`)],
  };
}

/**
 * Given both sets of symbols, the style sheet shows the one that suits the zoom.
 * @param {Layout} layout
 * @param {{near?: string[], far?: string[]}} symbols
 * @param {string} [tag] What tells it from others of its kind.
 */
export function counterParts({ counter, fog_of_war }, { near, far }, tag) {
  const square = { x: -counter / 2, y: -counter / 2, width: counter, height: counter, rx: 4 };
  const rims = ["halo", "glow"].map((kind) => svg("rect", { class: kind, ...square }));
  const faces = [
    near && svg("g", { class: far && "when-near" }, ...usesOf(near), tag && tagOf(tag, counter)),
    far && svg("g", { class: near && "when-far" }, ...usesOf(far)),
  ];
  return [
    ...rims,
    ...faces.flatMap((face) => face ?? []),
    ...(fog_of_war ? [eyeBadge(counter)] : []),
  ];
}

/** @param {string[]} symbols */
function usesOf(symbols) {
  return symbols.map((symbol) => svg("use", { href: `#${symbol}` }));
}

/**
 * @param {string} tag
 * @param {number} width The counter's.
 */
function tagOf(tag, width) {
  const half = 3 * tag.length + 4;
  const plate = svg("rect", { x: -half, y: -6, width: 2 * half, height: 12, rx: 4 });
  const transform = `translate(0 ${-width / 2 - 5})`;
  return svg("g", { class: "tag", transform }, plate, svg("text", {}, tag));
}

/**
 * Not shown unless the counter has the class `in-enemy-view`.
 * @param {number} width The counter's.
 */
function eyeBadge(width) {
  const eye = [svg("path", { d: "M-12 0Q0-14 12 0Q0 14-12 0Z" }), svg("circle", { r: 4 })];
  return svg("g", { class: "eye", transform: `translate(${width / 2 + 2} 12)` }, ...eye);
}

/**
 * Units lie in an offset pile, with their leaders small beside it. Two sides in one hex lie apart.
 * @param {Layout} layout
 * @param {Summary} summary
 * @param {string[]} stack Without passengers.
 * @returns {Placed[]} From the bottom.
 */
export function stackLayout(layout, summary, stack) {
  const sides = [...new Set(stack.map((id) => summary.pieces[id].side))].sort();
  const size = sides.length > 1 ? SHARED_SIZE : 1;
  return sides.flatMap((side, place) => {
    const own = stack.filter((id) => summary.pieces[id].side === side).reverse();
    const units = own.filter((id) => !layout.pieces[id].leader);
    const pile = units.length ? units : own;
    const leaders = own.filter((id) => !pile.includes(id));
    const apart = sides.length > 1 ? (place - 0.5) * layout.counter * 0.62 : 0;
    const width = leaders.length ? layout.counter * size * LEADER_SIZE : 0;
    const scale = leaders.length ? size * LED_SIZE : size;
    const spread = (pile.length - 1) * STACK_STEP;
    const pitch = Math.min(width, (2 * width) / leaders.length);
    /** @type {(id: string, x: number, y: number, size: number) => Placed} */
    const placed = (id, x, y, size) => ({
      id,
      offset: [apart + x, apart / 2 + y],
      size,
      covered: pile.slice(0, -1).includes(id),
    });
    return [
      ...pile.map((id, n) => {
        const step = n * STACK_STEP - spread / 2;
        return placed(id, -width / 2 - step, step, scale);
      }),
      ...leaders.map((id, n) => {
        const down = (n - (leaders.length - 1) / 2) * pitch;
        return placed(id, (layout.counter * scale + spread) / 2, down, size * LEADER_SIZE);
      }),
    ];
  });
}

/**
 * What a stack holds besides the counters on show: how many from afar, and their pictures close up.
 * @param {Layout} layout
 * @param {Point} at The middle of its hex.
 * @param {string[][]} covered The symbols of each counter that is underneath or aboard.
 */
export function stackContents({ counter }, at, covered) {
  const pitch = Math.min(counter * CONTENTS_SIZE + 1, CONTENTS_WIDTH / covered.length);
  const row = covered.map((symbols, n) => {
    const across = (n - (covered.length - 1) / 2) * pitch;
    const transform = `translate(${across} ${counter * 0.8}) scale(${CONTENTS_SIZE})`;
    return svg("g", { transform }, ...usesOf(symbols));
  });
  const count = svg(
    "g",
    { class: "when-far count", transform: `translate(${counter * 0.56} ${counter * 0.7})` },
    svg("rect", { x: -19, y: -12, width: 38, height: 24, rx: 9 }),
    svg("text", {}, `+${covered.length}`),
  );
  const mark = svg("g", { class: "contents" }, svg("g", { class: "when-near" }, ...row), count);
  placeAt(mark, at);
  return mark;
}
