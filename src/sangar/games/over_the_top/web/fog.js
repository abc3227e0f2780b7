// Under fog of war, dims the ground that the viewer's figures cannot see.

import { html, set, svg } from "/web/shell/dom.js";
import { inMillimetres, pathOf } from "/web/boards/geometry.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("sangar/games/over_the_top/summary").Summary} Summary */

// A small bitmap is much quicker to paint than a mask of every figure's field of view.
const LONGEST_SIDE_PIXELS = 600;
const POINTS_PER_QUERY = 100;
const UNSEEN = "rgb(8 12 28 / 0.5)";
const MAY_CONCEAL = "rgb(8 12 28)";
const MAY_CONCEAL_OPACITY = 0.3;

export class UnseenGround {
  element = svg("image", { class: "unseen-ground", preserveAspectRatio: "none" });
  /** The viewer's figures. Null when nothing is dimmed. @type {Point[] | null} */
  #figures = null;
  /** By the figure's point. @type {Map<string, Path2D>} */
  #fieldsOfView = new Map();
  #loading = false;
  /** What the fields of view were worked out for. @type {number | undefined} */
  #visibility;
  #shell;

  /** @param {import("./board.js").Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    const [width, height] = shell.data.layout.size;
    set(this.element, { width, height });
  }

  /** @param {Summary} summary */
  show(summary) {
    if (summary.visibility !== this.#visibility) this.#fieldsOfView.clear();
    this.#visibility = summary.visibility;
    const figures = viewersFigures(summary);
    const unchanged = JSON.stringify(figures) === JSON.stringify(this.#figures);
    this.#figures = figures;
    if (!figures) this.element.removeAttribute("href");
    // A failed query leaves the last picture, and the next position asks again.
    else if (!this.#loading && (!unchanged || this.#missing.length)) this.#load().catch(() => {});
  }

  get #missing() {
    return this.#figures?.filter((at) => !this.#fieldsOfView.has(String(at))) ?? [];
  }

  async #load() {
    this.#loading = true;
    try {
      while (this.#missing.length) {
        const points = this.#missing.slice(0, POINTS_PER_QUERY);
        const { areas } = await this.#shell.ask("sight", { points });
        areas.forEach((area, n) =>
          this.#fieldsOfView.set(String(points[n]), new Path2D(area.map(pathOf).join(""))),
        );
      }
    } finally {
      this.#loading = false;
    }
    if (this.#figures) this.#paint(this.#figures);
  }

  /**
   * Cover that is in sight, but too far away to show a concealed unit, is dimmed less.
   * @param {Point[]} figures
   */
  #paint(figures) {
    const { fog, size } = this.#shell.data.layout;
    const scale = LONGEST_SIDE_PIXELS / Math.max(...size);
    const [width, height] = size.map((length) => Math.round(length * scale));
    const canvas = html("canvas", { width, height });
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    if (!pen || !fog) return;
    const fieldOf = (/** @type {Point} */ at) => this.#fieldsOfView.get(String(at)) ?? new Path2D();
    pen.scale(width / size[0], height / size[1]);
    pen.fillStyle = UNSEEN;
    pen.fillRect(0, 0, ...size);
    pen.fillStyle = pen.strokeStyle = MAY_CONCEAL;
    pen.globalCompositeOperation = "destination-out";
    for (const at of figures) pen.fill(fieldOf(at));

    pen.save();
    Object.assign(pen, { lineCap: "round", lineJoin: "round", globalAlpha: MAY_CONCEAL_OPACITY });
    pen.globalCompositeOperation = "destination-over";
    for (const { points, width } of fog.cover) {
      pen.lineWidth = width;
      if (width) pen.stroke(new Path2D(`M${points.join("L")}`));
      else pen.fill(new Path2D(pathOf(points)));
    }
    pen.restore();

    for (const at of figures) {
      pen.fill(circleOf(at, fog.heard_within));
      pen.save();
      pen.clip(circleOf(at, fog.close_by));
      pen.fill(fieldOf(at));
      pen.restore();
    }
    set(this.element, { href: canvas.toDataURL() });
  }
}

/**
 * Whether the battle has yet to begin. Waves deploy after it has.
 * @param {Summary} summary
 */
export function isSettingUp({ phase, units }) {
  const entering = Object.values(units).some(({ status }) => status === "entering");
  return phase === "edge" || (phase === "deployment" && !entering);
}

/**
 * Null unless the summary is one side's view of a battle that has begun.
 * @param {Summary} summary
 */
function viewersFigures(summary) {
  const own = Object.values(summary.units).filter(
    ({ concealed }) => typeof concealed === "boolean",
  );
  const oneSide = new Set(own.map(({ side }) => side)).size === 1;
  if (!oneSide || isSettingUp(summary)) return null;
  return inMillimetres(own.flatMap(({ figures }) => figures));
}

/**
 * @param {Point} middle
 * @param {number} radius
 */
function circleOf(middle, radius) {
  const path = new Path2D();
  path.arc(...middle, radius, 0, 2 * Math.PI);
  return path;
}
