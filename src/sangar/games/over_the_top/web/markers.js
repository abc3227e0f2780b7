// The templates of bombardments and the gaps in the wire.

import { inMillimetres } from "/web/boards/geometry.js";
import { svg } from "/web/shell/dom.js";

/** @typedef {import("sangar/games/over_the_top/summary").Summary} Summary */
/** @typedef {import("sangar/games/over_the_top/summary").TemplateSummary} Template */

/**
 * @param {Summary} summary
 * @param {Record<string, string>} colours By side.
 */
export function markersOf({ gaps = [], templates = [] }, colours) {
  const cuts = gaps.flatMap((corners, n) => {
    const [[x, y], [east, south]] = inMillimetres(corners);
    const box = svg("rect", { x, y, width: east - x, height: south - y });
    return [
      svg("clipPath", { id: `gap-${n}` }, box),
      svg("use", { class: "gap", href: "#cut-wire", "clip-path": `url(#gap-${n})` }),
    ];
  });
  return [...cuts, ...templates.map((template) => templateOf(template, colours))];
}

/**
 * @param {Template} template
 * @param {Record<string, string>} colours
 * @param {number} [opacity]
 */
export function templateOf({ kind, side, at, heading }, colours, opacity = 1) {
  const [[x, y]] = inMillimetres([at]);
  const transform = `translate(${x} ${y})rotate(${heading})`;
  const href = `#template-${kind}`;
  return svg("use", { class: "template", href, transform, color: colours[side], opacity });
}
