// The formations that wait off the map: their entry hexes, with a counter and a label for each.

import { labelOf, placeAt } from "/web/boards/marks.js";
import { svg } from "/web/shell/dom.js";
import { words } from "/web/shell/words.js";

/** @typedef {import("sangar/games/afrika_korps/summary").Summary} Summary */
/** @typedef {import("sangar/games/afrika_korps/views/payloads").Layout} Layout */

// In hex radii: about half the width of a label, and the height of its lines.
const LABEL_MARGIN = 3;
const LINE = 0.6;
const LABEL_PIXELS = 20;

/**
 * Each formation that has pieces waiting, with only those pieces.
 * @param {Layout} layout
 * @param {Summary} summary
 */
export function waitingFormations(layout, summary) {
  return layout.reinforcements.flatMap((formation) => {
    const pieces = formation.pieces.filter((id) => summary.pieces[id]?.status === "waiting");
    const due = pieces.some((id) => summary.may_enter?.includes(id));
    const when = due ? words("page.ak.may-enter") : formation.when;
    return pieces.length && formation.hexes.length ? [{ ...formation, pieces, due, when }] : [];
  });
}

/**
 * Where a formation's counter is drawn. Formations that share an edge are spread along it.
 * @param {Layout} layout
 * @param {string} piece
 */
export function waitingHex({ reinforcements }, piece) {
  const own = reinforcements.find(({ pieces }) => pieces.includes(piece));
  if (!own) return null;
  const sharing = reinforcements.filter(({ hexes }) => hexes.join() === own.hexes.join());
  return own.hexes[Math.floor((own.hexes.length * (sharing.indexOf(own) + 0.5)) / sharing.length)];
}

/**
 * @param {import("./scene.js").Scene} scene
 * @param {ReturnType<typeof waitingFormations>} formations
 */
export function entryMarks(scene, formations) {
  const { grid, layout } = scene;
  const [radius, [width, depth]] = [layout.radius, layout.size];
  /** @type {(string | null)[]} */
  const labelled = [];
  return formations.map(({ side, name, when, hexes, pieces, due }) => {
    const hex = waitingHex(layout, pieces[0]);
    const [x, y] = grid.centre(hex ?? hexes[0]);
    const counter = scene.ghostOf(pieces.find((id) => !layout.pieces[id].leader) ?? pieces[0]);
    placeAt(counter, [x, y]);
    const below = y < depth / 2;
    const rows = 2 * labelled.filter((other) => other === hex).length;
    labelled.push(hex);
    const margin = LABEL_MARGIN * radius;
    /** @type {[number, number]} */
    const first = [
      Math.min(Math.max(x, margin), width - margin),
      y + radius * (below ? 1.1 + rows * LINE : -1.1 - (rows + 1) * LINE),
    ];
    // Labels keep their size on the screen, so the second is set off in pixels.
    const second = labelOf(first, when, "reading");
    second.querySelector(".plate")?.setAttribute("transform", `translate(0 ${LABEL_PIXELS})`);
    return svg(
      "g",
      { class: due ? "entry due" : "entry", "--side": layout.colours[side] },
      grid.area(hexes, "entry-hexes", 0.9),
      counter,
      labelOf(first, `${name} (${pieces.length})`, "reading"),
      second,
    );
  });
}
