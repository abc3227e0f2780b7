// Acting out an order on the table.

import { fill } from "/web/shell/dom.js";
import { centre, inMillimetres, times } from "/web/boards/geometry.js";
import { burstsAmong, tracerOf } from "/web/boards/marks.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./types.js").Summary} Summary */

const VIEW_MARGIN = 60;

/**
 * @param {Scene} scene
 * @param {import("/web/shell/viewport.js").Viewport} viewport
 * @param {import("/web/shell/types.js").Entry} entry
 * @param {Summary} after
 * @param {(beats: number) => Promise<void>} pause
 */
export async function animate(scene, viewport, entry, after, pause) {
  const involved = entry.events
    .flatMap(({ params }) => [params.unit, params.target])
    .filter(Boolean);
  const places = involved.flatMap((id) => [
    ...scene.piece(id).figures,
    ...inMillimetres(after.units[id].figures),
  ]);
  viewport.reveal(places, VIEW_MARGIN);

  const { code, params } = entry.events[0] ?? {};
  if (code === "ott.event.shoots") {
    fill(scene.effects, ...volley(scene, params.unit, params.target, params.figures));
    await pause(1.3);
  } else if (code === "ott.event.charges" && scene.summary) {
    const { units } = scene.summary;
    const met = {
      ...units[params.unit],
      figures: params.to.map((/** @type {Point} */ at) => times(at, 0.1)),
    };
    scene.show({ ...scene.summary, units: { ...units, [params.unit]: met } });
    await pause(1);
    fill(scene.effects, ...burstsAmong([...params.to, ...scene.piece(params.target).figures], 6));
    await pause(1.2);
  }
  if (code) fill(scene.effects);
  scene.show(after);
}

/**
 * @param {Scene} scene
 * @param {string} unit
 * @param {string} target
 * @param {number[]} firers
 * @returns {SVGElement[]}
 */
function volley(scene, unit, target, firers) {
  const { figures, roles } = scene.piece(unit);
  const marks = scene.piece(target).figures;
  return firers.flatMap((n, order) => {
    if (roles[n] === "crew") return [];
    if (roles[n] === "artillery")
      return [tracerOf(figures[n], centre(marks), 0), ...burstsAmong(marks, 4)];
    const shots = roles[n] === "machine-gun" ? [order, order + 2, order + 4] : [order];
    return shots.map((shot) => tracerOf(figures[n], marks[shot % marks.length], shot % 5));
  });
}
