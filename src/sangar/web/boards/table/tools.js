// The free ruler, and the overlays of sight and of enemy fire.

import { fill, svg } from "../../shell/dom.js";
import { Toolbar } from "../../shell/toolbar.js";
import { words } from "../../shell/words.js";
import { distance, minus, pathOf, plus, rounded, times } from "./geometry.js";
import { rulerOf } from "./marks.js";

/** @typedef {import("../../shell/types.js").Point} Point */

const RULES = { ruler: "measuring", sight: "sight", fire: "shooting" };

export class Tools {
  #shell;
  #scene;
  #toolbar;

  /**
   * @param {import("../../shell/types.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {(tool: string | null) => void} picked
   */
  constructor(shell, scene, picked) {
    this.#shell = shell;
    this.#scene = scene;
    const labels = Object.keys(RULES).map((id) => [id, words(`page.table.${id}`)]);
    this.#toolbar = new Toolbar(Object.fromEntries(labels), picked);
  }

  get held() {
    return this.#toolbar.held;
  }

  /** The ruler and the eye take the pointer. Play goes on under the other overlay. */
  get takesPointer() {
    return this.held === "ruler" || this.held === "sight";
  }

  /** @returns {import("../../shell/types.js").Card | null} */
  get card() {
    const id = /** @type {keyof typeof RULES | null} */ (this.held);
    if (!id) return null;
    const help = { text: words(`page.table.${id}-help`), rule: RULES[id] };
    return { title: words(`page.table.${id}`), notes: [help] };
  }

  /** @param {string | null} tool */
  hold(tool) {
    if (this.held === "ruler") fill(this.#scene.effects);
    this.#toolbar.hold(tool);
    fill(this.#scene.overlay);
    return this.refresh();
  }

  async refresh() {
    if (this.held !== "fire") return;
    const { rifles, teams } = await this.#shell.ask("fire", { side: this.#shell.enemy() });
    if (this.held !== "fire") return;
    const lines = svg("path", { class: "hatch", d: "M0 0V14" });
    const look = { patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
    const hatch = svg("pattern", { id: "hatch", width: 14, height: 14, ...look }, lines);
    const areas = [
      svg("path", { class: "team-fire", d: teams.map(pathOf).join("") }),
      svg("path", { class: "rifle-fire", d: rifles.map(pathOf).join("") }),
    ];
    fill(this.#scene.overlay, hatch, svg("g", { class: "enemy-fire" }, ...areas));
  }

  /** @param {Point} at */
  async tap(at) {
    if (this.held !== "sight") return;
    const [cx, cy] = this.#scene.figureAt(at)?.place ?? rounded(at);
    const { area } = await this.#shell.ask("sight", { at: [cx, cy] });
    if (this.held !== "sight") return;
    const [width, depth] = this.#scene.layout.size;
    const unseen = svg("path", { class: "unseen", d: `M0 0H${width}V${depth}H0Z${pathOf(area)}` });
    fill(
      this.#scene.overlay,
      unseen,
      svg("circle", { class: "eye", cx, cy, r: this.#scene.layout.base * 0.7 }),
    );
  }

  /**
   * @param {Point} at
   * @returns {import("../../shell/types.js").Drag | null}
   */
  grab(at) {
    if (this.held !== "ruler") return null;
    /** @param {Point} to */
    const measure = (to) => fill(this.#scene.effects, this.#ruler(at, to));
    return { move: measure, drop: measure, cancel: () => fill(this.#scene.effects) };
  }

  /**
   * An end that is on a figure measures from the edge of its base.
   * @param {Point} start
   * @param {Point} end
   */
  #ruler(start, end) {
    const radius = this.#scene.layout.base / 2;
    const [first, second] = [start, end].map((at) => this.#scene.figureAt(at, radius)?.place);
    const [from, to] = [first ?? start, second ?? end];
    const length = distance(from, to);
    if (length < 2 * radius) return rulerOf(start, end);
    const edge = times(minus(to, from), radius / length);
    return rulerOf(first ? plus(from, edge) : from, second ? minus(to, edge) : to);
  }
}
