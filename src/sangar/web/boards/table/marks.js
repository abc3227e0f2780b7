// Rulers and lines.

import { svg } from "../../shell/dom.js";
import { words } from "../../shell/words.js";
import { stand } from "./figures.js";
import { centre, distance } from "./geometry.js";

/** @typedef {import("../../shell/types.js").Point} Point */

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} kind
 */
export function lineOf([x1, y1], [x2, y2], kind) {
  return svg("line", { class: kind, x1, y1, x2, y2, pathLength: kind === "tracer" ? 100 : null });
}

/**
 * A tape with its reading.
 * @param {Point} from
 * @param {Point} to
 * @param {number} [length] In millimetres, when it is not the tape's own.
 */
export function rulerOf(from, to, length = distance(from, to)) {
  const text = words("page.table.centimetres", { length: Math.ceil(length - 1e-6) / 10 });
  const plate = svg("rect", { x: -31, y: -11, width: 62, height: 22, rx: 5 });
  const reading = svg("g", {}, svg("g", { class: "steady" }, plate, svg("text", {}, text)));
  stand(reading, centre([from, to]));
  const tape = [lineOf(from, to, "tape-edge"), lineOf(from, to, "tape")];
  return svg("g", { class: "ruler" }, ...tape, reading);
}
