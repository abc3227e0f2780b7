// Wire, ditches, mines and entrenchments, which play can change.

import { svg } from "../../shell/dom.js";

/**
 * @param {import("./grid.js").Grid} grid
 * @param {import("./types.js").Summary} summary
 */
export function worksOf(grid, summary) {
  /** @type {(symbol: string, hex: string, turn?: number) => SVGElement} */
  const put = (symbol, hex, turn = 0) =>
    svg("use", { href: `#${symbol}`, transform: `translate(${grid.centre(hex)}) rotate(${turn})` });

  /** @param {"wire" | "ditch"} kind */
  const belt = (kind) => {
    const arms = summary[kind].flatMap((hex) => {
      const links = grid.links(hex, summary[kind]);
      const [first = 60] = links;
      return (links.length > 1 ? links : [first, first + 180]).map((turn) =>
        put(`${kind}-arm`, hex, turn),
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
      put(`minefield-${strength}`, hex),
    ),
  ];
}

/**
 * How far each ditch has been filled.
 * @param {import("./grid.js").Grid} grid
 * @param {import("./types.js").Summary} summary
 * @param {number} filled The work that fills one.
 */
export function progressOf(grid, summary, filled) {
  return Object.entries(summary.ditch_work).map(([hex, done]) => {
    const [x, y] = grid.centre(hex);
    return svg("text", { class: "progress", x, y: y + 37 }, `${done}/${filled}`);
  });
}
