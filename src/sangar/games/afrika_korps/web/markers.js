// The markers on the map: wire, ditches, minefields, entrenchments and exit edges.

import { placeAt } from "/web/boards/marks.js";
import { svg } from "/web/shell/dom.js";
import { words } from "/web/shell/words.js";

/**
 * @param {import("./grid.js").Grid} grid
 * @param {import("sangar/games/afrika_korps/summary").Summary} summary
 */
export function markerSymbols(grid, summary) {
  /** @type {(symbol: string, hex: string, angle?: number) => SVGElement} */
  const put = (symbol, hex, angle = 0) =>
    svg("use", {
      href: `#${symbol}`,
      transform: `translate(${grid.centre(hex)}) rotate(${angle})`,
    });

  /** @param {"wire" | "ditch"} kind */
  const belt = (kind) => {
    const arms = summary[kind].flatMap((hex) => {
      const links = grid.links(hex, summary[kind]);
      const [first = 60] = links;
      return (links.length > 1 ? links : [first, first + 180]).map((angle) =>
        put(`${kind}-arm`, hex, angle),
      );
    });
    return svg(
      "g",
      { class: kind },
      ...summary[kind].map((hex) => put(`${kind}-hub`, hex)),
      ...arms,
    );
  };

  return [
    belt("ditch"),
    belt("wire"),
    ...summary.entrenchments.map((hex) => put("entrenchment", hex)),
    ...Object.entries(summary.minefields).map(([hex, strength]) =>
      put(`minefield-${strength ?? "unknown"}`, hex),
    ),
  ];
}

/**
 * How far each ditch has been filled.
 * @param {import("./grid.js").Grid} grid
 * @param {import("sangar/games/afrika_korps/summary").Summary} summary
 * @param {number} filled The work that fills one.
 */
export function ditchProgress(grid, summary, filled) {
  return Object.entries(summary.ditch_work).map(([hex, done]) => {
    const [x, y] = grid.centre(hex);
    return svg("text", { class: "progress", x, y: y + 37 }, `${done}/${filled}`);
  });
}

/**
 * @param {import("sangar/games/afrika_korps/views/payloads").Layout} layout
 * @param {import("sangar/games/afrika_korps/views/payloads").Exit} exit
 */
export function exitBand(layout, { side, edge }) {
  const [width, depth] = layout.size;
  /** @type {Record<string, [[number, number], number, number]>} The middle of each edge, its angle and its length. */
  const edges = {
    north: [[width / 2, 0], 0, width],
    south: [[width / 2, depth], 0, width],
    west: [[0, depth / 2], -90, depth],
    east: [[width, depth / 2], 90, depth],
  };
  const [middle, angle, length] = edges[edge];
  const y = edge === "south" ? -22 : 0;
  const label = svg("text", { y: y + 11 }, words("page.ak.exit"));
  const band = svg(
    "g",
    { class: "exit", "--side": layout.colours[side] },
    svg("rect", { x: -length / 2, y, width: length, height: 22 }),
    label,
  );
  placeAt(band, middle, angle);
  return band;
}
