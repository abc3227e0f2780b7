// The ruler, the overlays of sight, threat and command, and standing orders.

import { lineOf, tapeOf } from "/web/boards/marks.js";
import { Toolbar } from "/web/boards/toolbar.js";
import { announce } from "/web/shell/announcements.js";
import { fill } from "/web/shell/dom.js";
import { showStandingOrders } from "./standing.js";

/** @typedef {import("/web/shell/types.js").Point} Point */

const RULES = {
  ruler: "sight",
  sight: "sight",
  fire: "unled-advance",
  command: "command",
  standing: "standing-orders",
};

export class Tools extends Toolbar {
  /** The first of two taps with the ruler. @type {Point | null} */
  #pinned = null;
  #shell;
  #scene;

  /**
   * @param {import("/web/shell/types.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {() => void} changed
   */
  constructor(shell, scene, changed) {
    super("page.hex", RULES, changed);
    this.#shell = shell;
    this.#scene = scene;
  }

  /** Play goes on under the other overlays. */
  get takesPointer() {
    return this.held === "ruler" || this.held === "sight" || this.held === "standing";
  }

  async refresh() {
    const [held, scene] = [this.held, this.#scene];
    const question = { fire: "threat", command: "command" }[held ?? ""];
    const found =
      question && this.present && (await this.#shell.ask(question, { enemy: this.#shell.enemy() }));
    if (held !== this.held) return;
    this.#pinned = null;
    fill(scene.overlay);
    fill(scene.tape);
    scene.mark("unled", (found && found.unled) || []);
    if (held === "standing") await showStandingOrders(this.#shell, []);
    if (!found) return;
    if (held === "fire") {
      fill(
        scene.overlay,
        scene.grid.area(found.bombardment, "shelled", 0.16),
        scene.grid.area(found.direct, "direct-fire"),
        scene.grid.area(found.anti_tank, "anti-tank"),
      );
    } else if (held === "command") {
      /** @type {Point[][]} */
      const links = found.links.map((/** @type {string[]} */ hexes) => scene.centres(hexes));
      fill(
        scene.overlay,
        scene.grid.area(found.leaders, "command"),
        ...links.map(([from, to]) => lineOf(from, to, "chain")),
      );
    }
  }

  /** @param {Point} at */
  async tap(at) {
    const { grid, layout } = this.#scene;
    const hex = grid.hexAt(at);
    if (hex && this.held === "standing") {
      const own = this.#scene
        .stack(hex)
        .filter((id) => this.#scene.sideOf(id) !== this.#shell.enemy());
      await showStandingOrders(
        this.#shell,
        own.filter((id) => !layout.pieces[id].leader),
      );
    } else if (hex && this.held === "ruler") {
      const start = this.#pinned;
      this.#pinned = start ? null : at;
      if (start) await this.grab(start)?.drop(at);
      else fill(this.#scene.tape, grid.area([hex], "pointed"));
    } else if (hex && this.held === "sight") {
      const seen = new Set((await this.#shell.ask("sight", { hex })).seen);
      const unseen = grid.hexes.filter((other) => !seen.has(other));
      if (this.held === "sight")
        fill(this.#scene.overlay, grid.area(unseen, "unseen"), grid.area([hex], "pointed"));
    }
  }

  /**
   * @param {Point} at
   * @returns {import("/web/shell/types.js").Drag | null}
   */
  grab(at) {
    const { grid, tape } = this.#scene;
    const hex = grid.hexAt(at);
    if (this.held !== "ruler" || !hex) return null;
    this.#pinned = null;
    let last = hex;
    /** @param {Point} point */
    const measure = async (point) => {
      const to = grid.hexAt(point);
      if (!to || to === last) return;
      last = to;
      const { text, blockers } = await this.#shell.ask("line", { hex, to });
      if (to !== last || this.held !== "ruler") return;
      fill(tape, grid.area(blockers, "blocker"), tapeOf(grid.centre(hex), grid.centre(to), text));
    };
    /** @param {Point} point */
    const drop = (point) => measure(point).then(() => announce(tape.textContent ?? ""));
    return { move: measure, drop, cancel: () => fill(tape) };
  }
}
