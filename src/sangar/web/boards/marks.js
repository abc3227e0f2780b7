// Marks that both boards draw: measuring tapes, labels, flags and shots.

import { set, svg } from "../shell/dom.js";
import { centre, minus, plus, times } from "./geometry.js";

/** @typedef {import("../shell/types.js").Point} Point */
/** @typedef {import("../shell/viewport.js").Viewport} Viewport */

const LETTER_PIXELS = 7.6;
const CLEAR_OF_BUTTONS_PIXELS = 70;

/**
 * @param {SVGElement} element
 * @param {Point} at
 * @param {number} [facing]
 */
export function placeAt(element, [x, y], facing = 0) {
  element.style.translate = `${x}px ${y}px`;
  element.style.rotate = `${facing}deg`;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} kind
 */
export function lineOf([x1, y1], [x2, y2], kind) {
  return svg("line", { class: kind, x1, y1, x2, y2 });
}

/**
 * A label that keeps its size on the screen.
 * @param {Point} at
 * @param {string} text
 * @param {string} kind
 */
export function labelOf(at, text, kind) {
  const width = widthOf(text);
  const plate = svg("rect", { x: -width / 2, y: -10, width, height: 20, rx: 5 });
  return fixedSize(at, svg("g", { class: `plate ${kind}` }, plate, svg("text", {}, text)));
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} reading
 * @param {Viewport} [viewport] The reading is kept within it.
 */
export function tapeOf(from, to, reading, viewport) {
  const tape = [lineOf(from, to, "tape-edge"), lineOf(from, to, "tape")];
  const at = viewport ? inView(from, to, widthOf(reading), viewport) : centre([from, to]);
  return svg("g", { class: "ruler" }, ...tape, labelOf(at, reading, "reading"));
}

/** @param {string} text */
function widthOf(text) {
  return text.length * LETTER_PIXELS + 14;
}

/**
 * The middle of as much of a tape as is on the screen, moved in until a label fits there.
 * @param {Point} from
 * @param {Point} to
 * @param {number} width The label's, in pixels.
 * @param {Viewport} viewport
 * @returns {Point}
 */
function inView(from, to, width, { bounds: { west, north, east, south }, scale }) {
  const along = Array.from({ length: 51 }, (_, n) => plus(from, times(minus(to, from), n / 50)));
  const seen = along.filter(([x, y]) => west <= x && x <= east && north <= y && y <= south);
  const [x, y] = centre(seen.length ? seen : [to]);
  const [across, down] = [(width / 2 + 4) / scale, CLEAR_OF_BUTTONS_PIXELS / scale];
  return [
    Math.min(Math.max(x, west + across), east - across),
    Math.min(Math.max(y, north + down), south - down),
  ];
}

/**
 * @param {Point} foot
 * @param {string} text
 */
export function flagOf(foot, text) {
  const pole = svg("path", { class: "pole", d: "M0 0V-30" });
  const cloth = svg("path", { class: "cloth", d: "M0-30H25L20-21.5L25-13H0Z" });
  return fixedSize(foot, pole, cloth, svg("text", { x: 10, y: -21 }, text));
}

/** @param {Point} at */
export function pinAt(at) {
  const pin = svg("path", { d: "M0 0L-6-11A7 7 0 1 1 6-11Z" });
  return fixedSize(at, pin, svg("circle", { cy: -14.5, r: 2.5 }));
}

/**
 * A picture for a list or a card. The name is always beside it, so a screen reader skips it.
 * @param {string[]} symbols The ids of symbols on the board, from the bottom.
 * @param {number} half Half of their width.
 */
export function pictureFrom(symbols, half) {
  const viewBox = [-half, -half, 2 * half, 2 * half].join(" ");
  const parts = symbols.map((symbol) => svg("use", { href: `#${symbol}` }));
  return svg("svg", { class: "picture", viewBox, "aria-hidden": "true" }, ...parts);
}

/**
 * @param {Element} objective
 * @param {string | undefined} colour The colour of the side that holds it.
 */
export function setFlagColour(objective, colour) {
  set(objective, { "--side": colour ?? "var(--paper)" }).classList.toggle("held", Boolean(colour));
}

/** The pattern that `url(#hatch)` names. */
export function hatching() {
  const look = { patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
  return svg(
    "pattern",
    { id: "hatch", width: 14, height: 14, ...look },
    svg("path", { class: "hatch", d: "M0 0V14" }),
  );
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} delay From 0 to 4.
 * @returns {SVGElement}
 */
export function tracerOf(from, to, delay) {
  return set(lineOf(from, to, "tracer"), { pathLength: 100, "--n": delay });
}

/**
 * @param {Point[]} among
 * @param {number} count
 * @returns {SVGElement[]}
 */
export function burstsAmong(among, count) {
  return Array.from({ length: count }, (_, n) => {
    const burst = svg("circle", { class: "burst", r: 26, "--n": n });
    const near = among[Math.floor((n * among.length) / count)];
    placeAt(burst, plus(near, times([Math.cos(2.4 * n), Math.sin(2.4 * n)], 14)));
    return burst;
  });
}

/**
 * @param {Point} at
 * @param {SVGElement[]} parts
 */
function fixedSize(at, ...parts) {
  const anchor = svg("g", {}, svg("g", { class: "fixed-size" }, ...parts));
  placeAt(anchor, at);
  return anchor;
}
