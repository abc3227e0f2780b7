// A stack spread out, large enough to read and to tap.

import { placeAt } from "/web/boards/marks.js";
import { fill, set, svg } from "/web/shell/dom.js";
import { partsOf, symbolsOf } from "./counters.js";

/** @typedef {["west" | "east", "north" | "south"]} Corner */

const PIXELS = 50;
const SMALL_PIXELS = 36;
const NARROW = 500;
const COLUMNS = 5;
/** The nearest to the card first. @type {Corner[]} */
const CORNERS = [
  ["east", "south"],
  ["east", "north"],
  ["west", "south"],
  ["west", "north"],
];

export class Fan {
  #beside = svg("g", { class: "fan" });
  #corner = svg("svg", { class: "fan cornered" });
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
   * @param {string[]} lit Hexes that are about to be tapped. With any, it keeps to a corner.
   */
  open(hex, ready, selected, lit) {
    const { summary, layout, grid } = this.#scene;
    const stack = this.#scene.stack(hex);
    this.close();
    if (!summary || stack.length < 2) return;
    const pitch = layout.counter + 16;
    const columns = Math.min(stack.length, COLUMNS);
    const [width, height] = [columns * pitch + 8, Math.ceil(stack.length / columns) * pitch + 8];
    const counters = stack.map((id, n) => {
      const parts = partsOf(layout, symbolsOf(layout, summary, id, this.#scene.isLoaded(id)));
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
    if (lit.length) {
      const narrow = (east - west) * this.#viewport.scale < NARROW;
      const size = (narrow ? SMALL_PIXELS : PIXELS) / layout.counter;
      const [across, down] = this.#emptiestCorner([width * size, height * size], lit);
      const look = {
        width: width * size,
        height: height * size,
        viewBox: `0 0 ${width} ${height}`,
      };
      set(fill(this.#corner, ...parts), { ...look, "data-across": across, "data-down": down });
      return;
    }
    const [x, y] = grid.centre(hex);
    const size = Math.max(1, PIXELS / (layout.counter * this.#viewport.scale));
    const above = y - layout.radius - height * size;
    const left = Math.max(Math.min(x - (width * size) / 2, east - width * size), west);
    placeAt(this.#beside, [left, above >= north ? above : y + layout.radius]);
    this.#beside.style.scale = String(size);
    fill(this.#beside, ...parts);
  }

  /**
   * @param {number[]} pixels The fan's width and height.
   * @param {string[]} lit
   */
  #emptiestCorner(pixels, lit) {
    const [{ bounds, scale }, scene] = [this.#viewport, this.#scene];
    const [width, height] = pixels.map((length) => length / scale + scene.layout.radius);
    const pieces = scene.placesOf(Object.keys(scene.summary?.pieces ?? {}));
    /** @type {(corner: Corner, points: number[][]) => number} */
    const hidden = ([across, down], points) =>
      points.filter(
        ([x, y]) => Math.abs(x - bounds[across]) < width && Math.abs(y - bounds[down]) < height,
      ).length;
    /** @param {Corner} corner */
    const harm = (corner) =>
      lit.length * hidden(corner, pieces) + hidden(corner, scene.centres(lit));
    return CORNERS.reduce((best, corner) => (harm(corner) < harm(best) ? corner : best));
  }
}
