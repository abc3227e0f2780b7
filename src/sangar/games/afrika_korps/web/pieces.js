// Counters: their faces and marks, how a stack lies in its hex, and a stack spread out for tapping.

import { placeAt } from "/web/boards/marks.js";
import { fill, set, svg } from "/web/shell/dom.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("sangar/games/afrika_korps/views/payloads").Layout} Layout */
/** @typedef {import("sangar/games/afrika_korps/summary").Summary} Summary */
/** @typedef {["west" | "east", "north" | "south"]} Corner */

const STACK_STEP = 5;
const LEADER_SIZE = 0.58;
const POPUP_COUNTER_PIXELS = 50;
const NARROW_POPUP_COUNTER_PIXELS = 36;
const NARROW_PIXELS = 500;
const POPUP_COLUMNS = 5;
/** In order of preference. @type {Corner[]} */
const CORNERS = [
  ["east", "south"],
  ["east", "north"],
  ["west", "south"],
  ["west", "north"],
];

/**
 * The ids of the symbols that make up a counter now, from the bottom.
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
  return [layout.pieces[id].faces[face], ...shown.map((mark) => `mark-${mark}`)];
}

/**
 * @param {Layout} layout
 * @param {string[]} symbols
 */
export function counterParts({ counter, fog_of_war }, symbols) {
  const square = { x: -counter / 2, y: -counter / 2, width: counter, height: counter, rx: 4 };
  const rims = ["halo", "glow"].map((kind) => svg("rect", { class: kind, ...square }));
  const faces = symbols.map((symbol) => svg("use", { href: `#${symbol}` }));
  return [...rims, ...faces, ...(fog_of_war ? [eyeBadge(counter)] : [])];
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
 * Units lie in an offset pile, with their leaders small on its corner, so that both show. Two
 * sides in one hex lie apart.
 * @param {Layout} layout
 * @param {Summary} summary
 * @param {string[]} stack Without passengers.
 * @returns {{id: string, offset: Point, size: number}[]} From the bottom.
 */
export function stackLayout(layout, summary, stack) {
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
    const onCorner = (units.length ? leaders : []).map((id, n) => ({
      id,
      offset: /** @type {Point} */ ([apart + corner - 2 * n * STACK_STEP, apart / 2 - corner]),
      size: size * LEADER_SIZE,
    }));
    return [...pile, ...onCorner];
  });
}

/** A stack spread out, large enough to read and to tap. */
export class StackPopup {
  #beside = svg("g", { class: "stack-popup" });
  #corner = svg("svg", { class: "stack-popup in-corner" });
  #scene;
  #viewport;

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {import("/web/shell/viewport.js").Viewport} viewport
   */
  constructor(scene, viewport) {
    this.#scene = scene;
    this.#viewport = viewport;
    viewport.stage.append(this.#beside);
    viewport.stage.after(this.#corner);
  }

  close() {
    fill(this.#beside);
    fill(this.#corner);
  }

  /**
   * @param {string} hex
   * @param {string[]} ready
   * @param {string | null} selected
   * @param {string[]} destinations Hexes that are about to be tapped. With any, the popup opens in a corner.
   */
  open(hex, ready, selected, destinations) {
    const { summary, layout, grid } = this.#scene;
    const stack = this.#scene.stack(hex);
    this.close();
    if (!summary || stack.length < 2) return;
    const pitch = layout.counter + 16;
    const columns = Math.min(stack.length, POPUP_COLUMNS);
    const [width, height] = [columns * pitch + 8, Math.ceil(stack.length / columns) * pitch + 8];
    const counters = stack.map((id, n) => {
      const parts = counterParts(
        layout,
        counterSymbols(layout, summary, id, this.#scene.isLoaded(id)),
      );
      const counter = svg("g", { class: "counter", "data-unit": id }, ...parts);
      counter.classList.toggle("ready", ready.includes(id));
      counter.classList.toggle("selected", id === selected);
      placeAt(counter, [
        4 + pitch * ((n % columns) + 0.5),
        4 + pitch * (Math.floor(n / columns) + 0.5),
      ]);
      return counter;
    });
    const parts = [svg("rect", { class: "backing", width, height, rx: 8 }), ...counters];
    const { west, north, east } = this.#viewport.bounds;
    if (destinations.length) {
      const narrow = (east - west) * this.#viewport.scale < NARROW_PIXELS;
      const size = (narrow ? NARROW_POPUP_COUNTER_PIXELS : POPUP_COUNTER_PIXELS) / layout.counter;
      const [across, down] = this.#emptiestCorner([width * size, height * size], destinations);
      const attributes = {
        width: width * size,
        height: height * size,
        viewBox: `0 0 ${width} ${height}`,
      };
      set(fill(this.#corner, ...parts), {
        ...attributes,
        "data-across": across,
        "data-down": down,
      });
      return;
    }
    const [x, y] = grid.centre(hex);
    const size = Math.max(1, POPUP_COUNTER_PIXELS / (layout.counter * this.#viewport.scale));
    const above = y - layout.radius - height * size;
    const left = Math.max(Math.min(x - (width * size) / 2, east - width * size), west);
    placeAt(this.#beside, [left, above >= north ? above : y + layout.radius]);
    this.#beside.style.scale = String(size);
    fill(this.#beside, ...parts);
  }

  /**
   * @param {number[]} pixels The popup's width and height.
   * @param {string[]} destinations
   */
  #emptiestCorner(pixels, destinations) {
    const [{ bounds, scale }, scene] = [this.#viewport, this.#scene];
    const [width, height] = pixels.map((length) => length / scale + scene.layout.radius);
    const pieces = scene.placesOf(Object.keys(scene.summary?.pieces ?? {}));
    /** @type {(corner: Corner, points: number[][]) => number} */
    const covered = ([across, down], points) =>
      points.filter(
        ([x, y]) => Math.abs(x - bounds[across]) < width && Math.abs(y - bounds[down]) < height,
      ).length;
    /** @param {Corner} corner */
    const cost = (corner) =>
      destinations.length * covered(corner, pieces) + covered(corner, scene.centres(destinations));
    return CORNERS.reduce((best, corner) => (cost(corner) < cost(best) ? corner : best));
  }
}
