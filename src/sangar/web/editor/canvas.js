// The editor's map: the background, the overlay of items, and the marks of faults.

import { fill, find, parseSvg, set, svg } from "../shell/dom.js";
import { Viewport } from "../shell/viewport.js";

/** @typedef {import("sangar/interfaces/payloads").Point} Point */
/** @typedef {import("sangar/server/services/editor").BackgroundPicture} Background */

export class Canvas {
  trace = svg("g", { class: "inert" });
  stroke = svg("g", { class: "inert" });
  #overlay = svg("g", { id: "overlay" });
  #faults = svg("g", { id: "fault-marks" });
  #picture = find("#ground", HTMLImageElement);
  #stage = find("#stage", SVGSVGElement);
  /** The viewport reads this very array, so it follows a map that is resized. @type {Point} */
  #size;

  /** @param {Background} background */
  constructor(background) {
    this.background = background;
    this.#size = [...background.size];
    fill(this.#stage, this.trace, this.#overlay, this.stroke, this.#faults);
    this.viewport = new Viewport(find("#window"), this.#picture, this.#stage, this.#size);
  }

  /** @param {import("sangar/server/services/editor").EditReply} reply */
  async show({ background, overlay, faults }) {
    if (background) await this.#setBackground(background);
    fill(this.#overlay, parseSvg(overlay));
    const marks = faults.flatMap(({ points }, n) => points.map((point) => markOf(point, n)));
    fill(this.#faults, ...marks);
  }

  /**
   * The topmost item there, even if a fault's mark is over it.
   * @param {Point} at
   */
  under([x, y]) {
    const seen = new DOMPoint(x, y).matrixTransform(this.#stage.getScreenCTM() ?? undefined);
    const pile = document.elementsFromPoint(seen.x, seen.y);
    return pile.find((element) => this.#overlay.contains(element)) ?? this.#stage;
  }

  /** @param {Background} background */
  async #setBackground(background) {
    const [old, loaded] = [this.#picture.src, new Image()];
    loaded.src = URL.createObjectURL(new Blob([background.svg], { type: "image/svg+xml" }));
    await loaded.decode().catch(() => {});
    this.#picture.src = loaded.src;
    URL.revokeObjectURL(old);
    this.background = background;
    if (String(background.size) === String(this.#size)) return;
    const scale = parseFloat(this.#stage.style.width) / this.#size[0];
    const [width, height] = background.size.map((length) => `${length * scale}px`);
    for (const { style } of [this.#picture, this.#stage]) Object.assign(style, { width, height });
    Object.assign(this.#size, background.size);
    set(this.#stage, { viewBox: `0 0 ${background.size.join(" ")}` });
    this.viewport.fit();
  }
}

/**
 * @param {Point} at
 * @param {number} n
 */
function markOf(at, n) {
  const sign = [svg("path", { d: "M0 0-9-15A11 11 0 1 1 9-15z" }), svg("text", { y: -21 }, "!")];
  const steady = svg("g", { class: "fixed-size" }, ...sign);
  return svg("g", { class: "fault", "data-fault": n, transform: `translate(${at})` }, steady);
}
