// What a tap or a drag on the map does: it uses the tool in hand, or else picks things up.

import { distance, minus, nearest, pathOf, plus, times } from "../boards/geometry.js";
import { fill, find, html, set, svg } from "../shell/dom.js";
import { words } from "../shell/words.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Tool} Tool */
/** @typedef {import("../shell/types.js").Drag} Drag */

const STEP_PIXELS = 4;
const SAME_SPOT_PIXELS = 12;
const MOST_POINTS = 2000;

export class Hand {
  /** @type {Tool | null} */
  tool = null;
  /** Takes the next taps in place of any tool. @type {((at: Point) => void) | null} */
  #borrower = null;
  /** Those of a line or an outline that is being tapped out. @type {Point[]} */
  #corners = [];
  #easel;
  #bench;
  #changed;

  /**
   * @param {import("./easel.js").Easel} easel
   * @param {import("./bench.js").Bench} bench
   * @param {() => void} changed Called when another tool is taken.
   */
  constructor(easel, bench, changed) {
    this.#easel = easel;
    this.#bench = bench;
    this.#changed = changed;
  }

  /**
   * A line that is being tapped out is finished, not dropped. Undo takes it away.
   * @param {Tool | null} tool
   */
  take(tool) {
    this.finish();
    [this.tool, this.#borrower, this.#corners] = [tool, null, []];
    this.#easel.pencil.querySelector(".pencil:not(.sent)")?.remove();
    document.body.dataset.hand = tool ? "tool" : "empty";
    set(find("#select"), { "aria-pressed": String(!tool) });
    this.#prompt();
    this.#changed();
  }

  /**
   * @param {string} prompt
   * @param {(at: Point) => void} borrower
   */
  lend(prompt, borrower) {
    this.take(null);
    this.#borrower = borrower;
    document.body.dataset.hand = "lent";
    fill(find("#prompt"), prompt);
  }

  /**
   * @param {Point} at
   * @param {Element} target
   */
  tap(at, target) {
    if (this.#borrower) return this.#borrower(at);
    if (!this.tool) return this.#select(at, target);
    if (this.tool.gesture !== "line" && this.tool.gesture !== "outline") return this.#use([at]);
    const reach = SAME_SPOT_PIXELS / this.#easel.viewport.scale;
    const closing = this.tool.gesture === "outline" ? this.#corners.slice(0, 1) : [];
    if (nearest(at, [...closing, ...this.#corners.slice(-1)], reach) >= 0) return this.finish();
    this.#corners.push(at);
    this.#sketch(this.#corners);
    this.#prompt();
    if (!this.#canFinish) return;
    this.#bench.work.stroke = { ...this.tool.edit, points: this.#corners };
    this.#bench.keep();
  }

  /** Ends the line or outline that is being tapped out. */
  finish() {
    if (this.#canFinish) this.#use(this.#corners);
  }

  /**
   * @param {Point} from
   * @param {Element} target
   * @returns {Drag | null}
   */
  grab(from, target) {
    if (this.#borrower || this.tool?.gesture === "tap") return null;
    if (!this.tool) return this.#carry(from, target.closest(".movable"));
    const points = [...this.#corners, from];
    const step = STEP_PIXELS / this.#easel.viewport.scale;
    return {
      move: (to) => {
        if (distance(to, points[points.length - 1]) < step) return;
        if (points.length < MOST_POINTS - 1) points.push(to);
        this.#sketch(points);
      },
      drop: (at) => this.#use([...points, at]),
      cancel: () => this.#sketch(this.#corners),
    };
  }

  get #canFinish() {
    return this.#corners.length >= (this.tool?.gesture === "outline" ? 3 : 2);
  }

  #prompt() {
    const { tool } = this;
    const finish = html("button", { onclick: () => this.finish() }, words("page.editor.finish"));
    const text = tool
      ? words(`page.editor.gesture.${tool.gesture}`, { tool: tool.label })
      : words("page.editor.idle");
    const prompt = find("#prompt");
    // A screen reader would say it again each time that it was written.
    if (prompt.textContent === text + (this.#canFinish ? finish.textContent : "")) return;
    fill(prompt, text, this.#canFinish && finish);
  }

  /**
   * @param {Point} at
   * @param {Element} target
   */
  #select(at, target) {
    const thing = target.closest(".thing");
    if (thing?.matches(".corner")) this.#bench.edit({ ...editOf(thing), points: [at] });
    else this.#bench.look({ selected: thing ? editOf(thing).keys : [] });
  }

  /**
   * @param {Point} from
   * @param {Element | null} thing
   * @returns {Drag | null}
   */
  #carry(from, thing) {
    if (!thing) return null;
    const keys = CSS.escape(thing.getAttribute("data-keys") ?? "");
    const parts = thing.matches(".handle")
      ? [thing]
      : [...document.querySelectorAll(`[data-keys="${keys}"]`)];
    /** @param {string | null} transform */
    const slide = (transform) => parts.forEach((part) => set(part, { transform }));
    const cancel = () => slide(null);
    return {
      move: (to) => slide(`translate(${minus(to, from)})`),
      drop: (at) => this.#bench.edit({ ...editOf(thing), points: [from, at] }).finally(cancel),
      cancel,
    };
  }

  /**
   * The pencil line stays until the server has drawn the real thing.
   * @param {Point[]} points
   */
  #use(points) {
    if (!this.tool) return;
    const line = this.#sketch(points);
    line.classList.add("sent");
    [this.#corners, this.#bench.work.stroke] = [[], null];
    this.#prompt();
    this.#bench.edit({ ...this.tool.edit, points }).finally(() => line.remove());
  }

  /** @param {Point[]} points */
  #sketch(points) {
    const { pencil, ground } = this.#easel;
    const gesture = this.tool?.gesture;
    const line = svg("g", { class: `pencil ${gesture}` });
    pencil.querySelector(".pencil:not(.sent)")?.remove();
    pencil.append(line);
    if (!points.length) return line;
    const [[x, y], [u, v]] = [points[0], points[points.length - 1]];
    const d =
      gesture === "box"
        ? `M${x} ${y}H${u}V${v}H${x}z`
        : `M${x} ${y}L${points.join("L")}${gesture === "outline" ? "z" : ""}`;
    const hexes = ground.cells && gesture !== "line" && hexesUnder(points, ground.cells);
    return fill(line, svg("path", hexes ? { class: "cells", d: hexes } : { d }));
  }
}

/** @param {Element} thing */
function editOf(thing) {
  const keys = JSON.parse(thing.getAttribute("data-keys") ?? "[]");
  return { tool: thing.getAttribute("data-tool") ?? "move", keys };
}

/** Each point's hex, so that a long stroke does not seek them all again. @type {WeakMap<Point, number>} */
const found = new WeakMap();

/**
 * @param {Point[]} points
 * @param {{radius: number, centres: Record<string, Point>}} cells
 */
function hexesUnder(points, { radius, centres }) {
  const all = Object.values(centres);
  for (const point of points) if (!found.has(point)) found.set(point, nearest(point, all));
  const corners = [0, 1, 2, 3, 4, 5].map((n) =>
    times([Math.cos((n * Math.PI) / 3), Math.sin((n * Math.PI) / 3)], radius),
  );
  const hexes = [...new Set(points.map((point) => all[found.get(point) ?? 0]))];
  return hexes.map((hex) => pathOf(corners.map((corner) => plus(hex, corner)))).join("");
}
