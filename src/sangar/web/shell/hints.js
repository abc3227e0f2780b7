// The Hint button: shows the computer's suggested order on a card and on the board.

import { svg } from "./dom.js";
import { placeName } from "./keyboard.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Point} Point */

const MARGIN = 120;

export class Hints {
  /** Whether the panel shows a hint, or says that one is coming. */
  isOpen = false;
  #marks = svg("g", { class: "advice" });
  /** Counts cards shown, so that advice which comes too late is dropped. */
  #shown = 0;
  #shell;
  #connection;

  /**
   * @param {import("./types.js").Shell} shell
   * @param {import("./connection.js").Connection} connection
   */
  constructor(shell, connection) {
    this.#shell = shell;
    this.#connection = connection;
  }

  /** Called whenever the panel shows another card. */
  clear() {
    this.#shown += 1;
    this.isOpen = false;
    this.#marks.remove();
  }

  /** @param {(revision: number) => boolean} applies Whether advice for that revision still does. */
  async ask(applies) {
    const title = words("page.hint.title");
    this.#shell.showCard({ title, hint: words("page.hint.thinking") });
    this.isOpen = true;
    const shown = this.#shown;
    /** @type {import("sangar/server/payloads").Advice} */
    const advice = await this.#connection.askUnqueued("advice").catch((error) => {
      if (shown === this.#shown) this.#shell.showCard(null);
      throw error;
    });
    if (shown !== this.#shown || !applies(advice.revision)) return;
    if (advice.failed) return this.#shell.showCard({ title, hint: words("page.hint.failed") });
    this.#shell.showCard({
      title,
      lead: { figure: "", text: advice.text },
      reason: advice.reason,
      notes: advice.notes,
      shown: adviceInWords(this.#shell.data.layout, advice.rings, advice.arrows),
      orders: [advice.order],
      confirm: words("page.hint.do-it"),
    });
    this.isOpen = true;
    drawAdvice(this.#shell.viewport, this.#marks, advice.rings, advice.arrows);
  }
}

/**
 * @param {import("./viewport.js").Viewport} viewport
 * @param {SVGGElement} marks
 * @param {Point[]} rings
 * @param {Point[][]} arrows
 */
export function drawAdvice(viewport, marks, rings, arrows) {
  marks.replaceChildren(...marksOf(rings, arrows));
  viewport.stage.append(marks);
  if (rings.length || arrows.length) viewport.reveal([...rings, ...arrows.flat()], MARGIN);
}

/**
 * Rings and arrows with a dark edge, for a group of the class "advice".
 * @param {Point[]} rings
 * @param {Point[][]} arrows
 */
export function marksOf(rings, arrows) {
  const drawn = [...rings.map(([cx, cy]) => ringAt(cx, cy)), ...arrows.flatMap(arrowOf)];
  const edges = drawn.map((mark) => /** @type {SVGElement} */ (mark.cloneNode()));
  return [svg("g", { class: "edge" }, ...edges), ...drawn];
}

/**
 * @param {import("./types.js").Layout} layout
 * @param {Point[]} rings
 * @param {Point[][]} arrows
 */
export function adviceInWords(layout, rings, arrows) {
  /** @type {(code: string, points: Point[]) => string[]} */
  const describe = (code, points) => {
    const names = new Set(points.map((point) => placeName(layout, point)));
    return names.size ? [words(code, { places: [...names].join("; ") })] : [];
  };
  const heads = arrows.flatMap((arrow) => arrow.slice(-1));
  return [...describe("page.spoken.rings", rings), ...describe("page.spoken.arrows", heads)].join(
    " ",
  );
}

/**
 * @param {number} cx
 * @param {number} cy
 */
function ringAt(cx, cy) {
  return svg("circle", { cx, cy, r: 46 });
}

/** @param {Point[]} points */
function arrowOf(points) {
  const [[x0, y0], [x, y]] = points.slice(-2);
  const length = Math.hypot(x - x0, y - y0);
  if (!length) return [];
  const heading = Math.atan2(y - y0, x - x0);
  /** @param {number} turn */
  const barb = (turn) => [x - 16 * Math.cos(heading + turn), y - 16 * Math.sin(heading + turn)];
  return [svg("path", { d: `M${points.join("L")}M${barb(0.5)}L${x},${y}L${barb(-0.5)}` })];
}
