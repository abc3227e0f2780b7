// Faint copies of units, where a previewed order would put them.

import { centre, distance } from "/web/boards/geometry.js";
import { placeAt } from "/web/boards/marks.js";
import { fill, set, svg } from "/web/shell/dom.js";
import { figureOf } from "./pieces.js";
import { rulerOf } from "./tools.js";

/** @typedef {import("/web/shell/types.js").Point} Point */

/** @typedef {Record<string, Point[]>} Places Each unit's figures. */

export class Ghosts {
  #bodies = svg("g");
  #tapes = svg("g");
  element = svg("g", {}, this.#bodies, this.#tapes);
  /** Kept through a drag, since figures are slow to make. */
  #ghosts = /** @type {Map<string, {rings: Element[], figureElements: SVGElement[]}>} */ (
    new Map()
  );
  #scene;

  /** @param {import("./scene.js").Scene} scene */
  constructor(scene) {
    this.#scene = scene;
  }

  /**
   * Draws the ghosts, and dims the units that would leave.
   * @param {Places} places
   */
  show(places) {
    this.draw(places);
    this.#scene.mark("leaving", Object.keys(places));
  }

  /** @param {Places} places */
  draw(places) {
    const units = Object.keys(places);
    if (String(units) !== String([...this.#ghosts.keys()])) this.#make(places);
    for (const [id, { rings, figureElements }] of this.#ghosts) {
      places[id].forEach(([cx, cy], n) => {
        set(rings[n], { cx, cy });
        placeAt(figureElements[n], [cx, cy], this.#scene.piece(id).facing);
      });
    }
  }

  /**
   * Units that go equally far share one tape.
   * @param {Places} places
   * @param {number} [figure] The one to measure. Otherwise the one that goes furthest.
   */
  measure(places, figure) {
    /** @param {Point[]} figures */
    const measured = (figures) => figures.filter((_, n) => n === (figure ?? n));
    /** @type {Map<string | null, SVGElement>} */
    const tapes = new Map();
    for (const [id, figures] of Object.entries(places)) {
      const [from, to] = [measured(this.#scene.piece(id).figures), measured(figures)];
      const longest = Math.max(0, ...from.map((at, n) => distance(at, to[n])));
      const tape = longest > 0 && rulerOf(this.#scene.viewport, centre(from), centre(to), longest);
      if (tape && !tapes.has(tape.textContent)) tapes.set(tape.textContent, tape);
    }
    fill(this.#tapes, ...tapes.values());
  }

  /** @param {Places} places */
  #make(places) {
    this.#ghosts.clear();
    const bodies = Object.entries(places).map(([id, figures]) => {
      const { sideNumber, roles, facing } = this.#scene.piece(id);
      const rings = figures.map(() => svg("circle", { r: this.#scene.layout.base / 2 }));
      const figureElements = figures.map((at, n) => figureOf(sideNumber, roles[n], at, facing));
      this.#ghosts.set(id, { rings, figureElements });
      return svg("g", { class: "ghost" }, ...rings, ...figureElements);
    });
    fill(this.#bodies, ...bodies);
  }
}
