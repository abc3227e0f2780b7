// A stack spread out, large enough to read and to tap.

import { placeAt } from "/web/boards/marks.js";
import { fill, set, svg } from "/web/shell/dom.js";
import { counterParts, counterSymbols } from "./pieces.js";

/** @typedef {["west" | "east", "north" | "south"]} Corner */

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
    const pitch = layout.counter + 18;
    const columns = Math.min(stack.length, POPUP_COLUMNS);
    const [width, height] = [columns * pitch + 8, Math.ceil(stack.length / columns) * pitch + 8];
    const counters = stack.map((id, n) => {
      const symbols = counterSymbols(layout, summary, id, this.#scene.isLoaded(id));
      const parts = counterParts(layout, { near: symbols.near }, this.#scene.tagOf(id));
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
