// The map: the server's picture, the things on it, and the marks of faults.

import { fill, find, parseSvg, set, svg } from "../shell/dom.js";
import { Viewport } from "../shell/viewport.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Ground} Ground */

export class Easel {
  trace = svg("g", { class: "inert" });
  pencil = svg("g", { class: "inert" });
  #things = svg("g", { id: "things" });
  #flaws = svg("g", { id: "flaw-marks" });
  #picture = find("#ground", HTMLImageElement);
  #stage = find("#stage", SVGSVGElement);
  /** The viewport reads this very array, so it follows a map that is resized. @type {Point} */
  #size;

  /** @param {Ground} ground */
  constructor(ground) {
    this.ground = ground;
    this.#size = [...ground.size];
    fill(this.#stage, this.trace, this.#things, this.pencil, this.#flaws);
    this.viewport = new Viewport(find("#window"), this.#picture, this.#stage, this.#size);
  }

  /** @param {import("./types.js").Sketch} sketch */
  async show({ ground, things, flaws }) {
    if (ground) await this.#lay(ground);
    fill(this.#things, parseSvg(things));
    const marks = flaws.flatMap(({ spots }, n) => spots.map((spot) => markOf(spot, n)));
    fill(this.#flaws, ...marks);
  }

  /**
   * The topmost thing there, even if a fault's mark is over it.
   * @param {Point} at
   */
  under([x, y]) {
    const seen = new DOMPoint(x, y).matrixTransform(this.#stage.getScreenCTM() ?? undefined);
    const pile = document.elementsFromPoint(seen.x, seen.y);
    return pile.find((element) => this.#things.contains(element)) ?? this.#stage;
  }

  /** @param {Ground} ground */
  async #lay(ground) {
    const [old, loaded] = [this.#picture.src, new Image()];
    loaded.src = URL.createObjectURL(new Blob([ground.picture], { type: "image/svg+xml" }));
    await loaded.decode().catch(() => {});
    this.#picture.src = loaded.src;
    URL.revokeObjectURL(old);
    this.ground = ground;
    if (String(ground.size) === String(this.#size)) return;
    const scale = parseFloat(this.#stage.style.width) / this.#size[0];
    const [width, height] = ground.size.map((length) => `${length * scale}px`);
    for (const { style } of [this.#picture, this.#stage]) Object.assign(style, { width, height });
    Object.assign(this.#size, ground.size);
    set(this.#stage, { viewBox: `0 0 ${ground.size.join(" ")}` });
    this.viewport.fit();
  }
}

/**
 * @param {Point} at
 * @param {number} n
 */
function markOf(at, n) {
  const sign = [svg("path", { d: "M0 0-9-15A11 11 0 1 1 9-15z" }), svg("text", { y: -21 }, "!")];
  const steady = svg("g", { class: "steady" }, ...sign);
  return svg("g", { class: "flaw", "data-flaw": n, transform: `translate(${at})` }, steady);
}
