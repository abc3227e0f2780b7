// The free ruler, and the overlays of sight and of enemy fire.

import { distance, minus, pathOf, plus, rounded, times } from "/web/boards/geometry.js";
import { tapeOf } from "/web/boards/marks.js";
import { Toolbar } from "/web/boards/toolbar.js";
import { announce } from "/web/shell/announcements.js";
import { fill, svg } from "/web/shell/dom.js";
import { words } from "/web/shell/words.js";
import { Calling } from "./calling.js";

/** @typedef {import("/web/shell/types.js").Point} Point */

const RULES = { ruler: "measuring", sight: "sight", fire: "shooting" };

export class Tools extends Toolbar {
  /** The first of two taps with the ruler. @type {Point | null} */
  #pinned = null;
  #shell;
  #scene;

  /**
   * @param {import("./board.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {() => void} changed
   */
  constructor(shell, scene, changed) {
    const more = shell.data.layout.bombardments ? { bombard: "bombardments" } : null;
    super("page.ott", { ...RULES, ...more }, changed);
    this.calling = new Calling(shell, scene, () => {
      this.hold("bombard");
      changed();
    });
    this.#shell = shell;
    this.#scene = scene;
  }

  /** Every tool takes the pointer but the fire overlay, under which play goes on. */
  get takesPointer() {
    return this.held !== null && this.held !== "fire";
  }

  /** With no tool held, the panel offers any bombardments that can be called. */
  get card() {
    const offered = !this.held && this.calling.offers.length > 0;
    return this.held === "bombard" || offered ? this.calling.card : super.card;
  }

  async refresh() {
    const held = this.held;
    this.calling.reset(held !== "bombard");
    const fire =
      held === "fire" &&
      this.present &&
      (await this.#shell.ask("fire", { side: this.#shell.enemy() }));
    if (held !== this.held) return;
    this.#pinned = null;
    fill(this.#scene.tape);
    if (!fire) return void fill(this.#scene.overlay);
    const areas = [
      svg("path", { class: "team-fire", d: fire.teams.map(pathOf).join("") }),
      svg("path", { class: "rifle-fire", d: fire.rifles.map(pathOf).join("") }),
    ];
    fill(this.#scene.overlay, svg("g", { class: "enemy-fire" }, ...areas));
  }

  /** @param {Point} at */
  async tap(at) {
    if (this.held === "bombard" && this.present) return this.calling.tap(at);
    if (this.held === "ruler") return this.#pin(at);
    if (this.held !== "sight" || !this.present) return;
    const [cx, cy] = this.#scene.figureAt(at)?.place ?? rounded(at);
    const {
      areas: [area],
    } = await this.#shell.ask("sight", { points: [[cx, cy]] });
    if (this.held !== "sight") return;
    const [width, depth] = this.#scene.layout.size;
    const unseen = svg("path", {
      class: "unseen",
      d: `M0 0H${width}V${depth}H0Z${area.map(pathOf).join("")}`,
    });
    fill(
      this.#scene.overlay,
      unseen,
      svg("circle", { class: "eye", cx, cy, r: this.#scene.layout.base * 0.7 }),
    );
  }

  /**
   * @param {Point} at
   * @returns {import("/web/shell/types.js").Drag | null}
   */
  grab(at) {
    if (this.held !== "ruler") return null;
    this.#pinned = null;
    return {
      move: (to) => fill(this.#scene.tape, this.#ruler(at, to)),
      drop: (to) => this.#measure(at, to),
      cancel: () => fill(this.#scene.tape),
    };
  }

  /** @param {Point} at */
  async #pin(at) {
    const start = this.#pinned;
    this.#pinned = start ? null : at;
    if (start) return this.#measure(start, at);
    const [cx, cy] = this.#figureUnder(at) ?? at;
    fill(this.#scene.tape, svg("circle", { class: "eye", cx, cy, r: this.#scene.layout.base / 2 }));
  }

  /**
   * @param {Point} start
   * @param {Point} end
   */
  async #measure(start, end) {
    const ruler = this.#ruler(start, end);
    fill(this.#scene.tape, ruler);
    const [from, to] = [start, end].map((at) => this.#figureUnder(at) ?? rounded(at));
    const { blocked } = await this.#shell.ask("line", { ends: [from, to] });
    if (blocked && ruler.isConnected) fill(this.#scene.tape, this.#ruler(start, end, blocked));
    announce(this.#scene.tape.textContent ?? "");
  }

  /** @param {Point} at */
  #figureUnder(at) {
    return this.#scene.figureAt(at, this.#scene.layout.base / 2)?.place;
  }

  /**
   * An end that is on a figure measures from the edge of its base.
   * @param {Point} start
   * @param {Point} end
   * @param {string} [remark]
   */
  #ruler(start, end, remark) {
    const radius = this.#scene.layout.base / 2;
    const [first, second] = [this.#figureUnder(start), this.#figureUnder(end)];
    const [from, to] = [first ?? start, second ?? end];
    const length = distance(from, to);
    if (length < 2 * radius) return rulerOf(this.#shell.viewport, start, end);
    const edge = times(minus(to, from), radius / length);
    const [near, far] = [first ? plus(from, edge) : from, second ? minus(to, edge) : to];
    return rulerOf(this.#shell.viewport, near, far, distance(near, far), remark);
  }
}

/**
 * A tape that reads in centimetres, rounded up as the referee rounds.
 * @param {import("/web/shell/viewport.js").Viewport} viewport
 * @param {import("/web/shell/types.js").Point} from
 * @param {import("/web/shell/types.js").Point} to
 * @param {number} [length] In millimetres, when it is not the tape's own.
 * @param {string | null} [remark]
 */
export function rulerOf(viewport, from, to, length = distance(from, to), remark = null) {
  const centimetres = Math.max(0, Math.ceil(length - 1e-6)) / 10; // never "-0"
  const reading = words("page.ott.centimetres", { length: centimetres });
  return tapeOf(from, to, remark ? `${reading} · ${remark}` : reading, viewport);
}
