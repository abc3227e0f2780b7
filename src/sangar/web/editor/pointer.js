// What a tap or a drag on the map does: it uses the chosen tool, or else selects and drags items.

import { distance, minus, nearest, pathOf, plus, times } from "../boards/geometry.js";
import { fill, find, html, set, svg } from "../shell/dom.js";
import { words } from "../shell/words.js";

/** @typedef {import("sangar/interfaces/payloads").Point} Point */
/** @typedef {import("sangar/interfaces/editor/widgets").ToolButton} Tool */
/** @typedef {import("../shell/types.js").Drag} Drag */

const STEP_PIXELS = 4;
const SAME_SPOT_PIXELS = 12;
const MOST_POINTS = 2000;

export class Pointer {
  /** @type {Tool | null} */
  tool = null;
  /** Receives the next taps in place of any tool. @type {((at: Point) => void) | null} */
  #tapHandler = null;
  /** The corners of a line or an outline that is being tapped out. @type {Point[]} */
  #corners = [];
  #canvas;
  #store;
  #changed;

  /**
   * @param {import("./canvas.js").Canvas} canvas
   * @param {import("./draft-store.js").DraftStore} store
   * @param {() => void} changed Called when another tool is chosen.
   */
  constructor(canvas, store, changed) {
    this.#canvas = canvas;
    this.#store = store;
    this.#changed = changed;
  }

  /**
   * Chooses a tool, or none. A line that is being tapped out is finished first.
   * @param {Tool | null} tool
   */
  setTool(tool) {
    this.finish();
    [this.tool, this.#tapHandler, this.#corners] = [tool, null, []];
    this.#canvas.stroke.querySelector(".stroke:not(.sent)")?.remove();
    document.body.dataset.pointer = tool ? "tool" : "select";
    set(find("#select"), { "aria-pressed": String(!tool) });
    this.#prompt();
    this.#changed();
  }

  /**
   * @param {string} prompt
   * @param {(at: Point) => void} tapHandler
   */
  captureTaps(prompt, tapHandler) {
    this.setTool(null);
    this.#tapHandler = tapHandler;
    document.body.dataset.pointer = "capturing";
    fill(find("#prompt"), prompt);
  }

  /**
   * @param {Point} at
   * @param {Element} target
   */
  tap(at, target) {
    if (this.#tapHandler) return this.#tapHandler(at);
    if (!this.tool) return this.#select(at, target);
    if (this.tool.gesture !== "line" && this.tool.gesture !== "outline") return this.#use([at]);
    const reach = SAME_SPOT_PIXELS / this.#canvas.viewport.scale;
    const closing = this.tool.gesture === "outline" ? this.#corners.slice(0, 1) : [];
    if (nearest(at, [...closing, ...this.#corners.slice(-1)], reach) >= 0) return this.finish();
    this.#corners.push(at);
    this.#drawStroke(this.#corners);
    this.#prompt();
    if (!this.#canFinish) return;
    this.#store.work.stroke = { ...this.tool.edit, points: this.#corners };
    this.#store.save();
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
    if (this.#tapHandler || this.tool?.gesture === "tap") return null;
    if (!this.tool) return this.#dragItem(from, target.closest(".movable"));
    const points = [...this.#corners, from];
    const step = STEP_PIXELS / this.#canvas.viewport.scale;
    return {
      move: (to) => {
        if (distance(to, points[points.length - 1]) < step) return;
        if (points.length < MOST_POINTS - 1) points.push(to);
        this.#drawStroke(points);
      },
      drop: (at) => this.#use([...points, at]),
      cancel: () => this.#drawStroke(this.#corners),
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
    const item = target.closest(".item");
    if (item?.matches(".corner")) this.#store.edit({ ...editOf(item), points: [at] });
    else this.#store.setView({ selected: item ? editOf(item).keys : [] });
  }

  /**
   * @param {Point} from
   * @param {Element | null} item
   * @returns {Drag | null}
   */
  #dragItem(from, item) {
    if (!item) return null;
    const keys = CSS.escape(item.getAttribute("data-keys") ?? "");
    const parts = item.matches(".handle")
      ? [item]
      : [...document.querySelectorAll(`[data-keys="${keys}"]`)];
    /** @param {string | null} transform */
    const slide = (transform) => parts.forEach((part) => set(part, { transform }));
    const cancel = () => slide(null);
    return {
      move: (to) => slide(`translate(${minus(to, from)})`),
      drop: (at) => this.#store.edit({ ...editOf(item), points: [from, at] }).finally(cancel),
      cancel,
    };
  }

  /**
   * Applies the tool. The stroke stays in view until the server has drawn the result.
   * @param {Point[]} points
   */
  #use(points) {
    if (!this.tool) return;
    const line = this.#drawStroke(points);
    line.classList.add("sent");
    [this.#corners, this.#store.work.stroke] = [[], null];
    this.#prompt();
    this.#store.edit({ ...this.tool.edit, points }).finally(() => line.remove());
  }

  /** @param {Point[]} points */
  #drawStroke(points) {
    const { stroke, background } = this.#canvas;
    const gesture = this.tool?.gesture;
    const line = svg("g", { class: `stroke ${gesture}` });
    stroke.querySelector(".stroke:not(.sent)")?.remove();
    stroke.append(line);
    if (!points.length) return line;
    const [[x, y], [u, v]] = [points[0], points[points.length - 1]];
    const d =
      gesture === "box"
        ? `M${x} ${y}H${u}V${v}H${x}z`
        : `M${x} ${y}L${points.join("L")}${gesture === "outline" ? "z" : ""}`;
    const outlines = background.hexes && gesture !== "line" && hexesUnder(points, background.hexes);
    return fill(line, svg("path", outlines ? { class: "hexes", d: outlines } : { d }));
  }
}

/** @param {Element} item */
function editOf(item) {
  const keys = JSON.parse(item.getAttribute("data-keys") ?? "[]");
  return { tool: item.getAttribute("data-tool") ?? "move", keys };
}

/** Each point's hex, so that a long stroke does not seek them all again. @type {WeakMap<Point, number>} */
const found = new WeakMap();

/**
 * @param {Point[]} points
 * @param {import("sangar/interfaces/editor").HexGrid} grid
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
