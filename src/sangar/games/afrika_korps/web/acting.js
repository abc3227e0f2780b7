// Acting out an order on the map.

import { fill } from "/web/shell/dom.js";
import { burstsAmong, tracerOf } from "/web/boards/marks.js";

/** @typedef {import("./scene.js").Scene} Scene */

const TAKING_OVER = ["ak.event.activates", "ak.event.passes"];
const SHOTS = ["ak.event.fires", "ak.event.anti-tank"];
const BLASTS = [
  "ak.event.bombards",
  "ak.event.barrage",
  "ak.event.friendly-fire",
  "ak.event.assaults",
  "ak.event.mines-struck",
];

/**
 * @param {Scene} scene
 * @param {import("/web/shell/viewport.js").Viewport} viewport
 * @param {import("/web/shell/types.js").Entry} entry
 * @param {import("./types.js").Summary} after
 * @param {(beats: number) => Promise<void>} pause
 */
export async function actOut(scene, viewport, entry, after, pause) {
  for (const { code, params } of entry.events) {
    const { hex, piece, pieces = piece ? [piece] : [], start, path } = params;
    const attacks = SHOTS.includes(code) || BLASTS.includes(code);
    if (TAKING_OVER.includes(code)) scene.wipeTrails(params.side);
    if (!hex || !(path || attacks || code === "ak.event.activates")) continue;
    const from = scene.placesOf(pieces);
    const to = scene.grid.centre(hex);
    if (path) scene.leaveTrail(scene.sideOf(piece) ?? "", [start, ...path]);
    // A group that moves in one batch slides together, behind the first of them.
    if (path && entry.follows && scene.summary?.moving) continue;
    viewport.reveal([...from, to], 1.5 * scene.layout.radius);
    for (const step of path ?? []) {
      scene.slide(piece, step);
      await pause(0.3);
    }
    if (!attacks) continue;
    const tracers = SHOTS.includes(code)
      ? from.flatMap((at) => [0, 2, 4].map((n) => tracerOf(at, to, n)))
      : [];
    fill(scene.effects, ...tracers, ...burstsAmong([to], tracers.length ? 1 : 4));
    await pause(1.3);
    fill(scene.effects);
  }
  scene.show(after);
}
