// Animates one entry of the log: moves, fire, and contact under fog of war.

import { burstsAmong, labelOf, tracerOf } from "/web/boards/marks.js";
import { fill } from "/web/shell/dom.js";
import { flyOver } from "./sky.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("sangar/games/afrika_korps/summary").Summary} Summary */

const SEGMENT_STARTS = ["ak.event.activates", "ak.event.passes"];
const SHOTS = ["ak.event.fires", "ak.event.anti-tank"];
const UNSEEN_FIRE = ["ak.event.unseen-fire", "ak.event.unseen-shot"];
const BLASTS = [
  "ak.event.bombards",
  "ak.event.barrage",
  "ak.event.air-strike",
  "ak.event.friendly-fire",
  "ak.event.assaults",
  "ak.event.mines-struck",
];
const LINGERING = ["ak.event.smoke", "ak.event.aircraft"];
const DISCOVERIES = ["ak.event.spots", "ak.event.finds-mines"];

/**
 * @param {Scene} scene
 * @param {import("./board.js").Shell} shell
 * @param {import("/web/shell/types.js").Entry} entry
 * @param {Summary} after
 * @param {(beats: number) => Promise<void>} pause
 */
export async function animate(scene, shell, entry, after, pause) {
  const margin = 1.5 * scene.layout.radius;
  for (const { code, params } of entry.events) {
    const { hex, piece, pieces = piece ? [piece] : [], start, path } = params;
    const attacks = [SHOTS, BLASTS, UNSEEN_FIRE].some((codes) => codes.includes(code));
    if (SEGMENT_STARTS.includes(code)) scene.clearTrails(params.side);
    if (code === "ak.event.enters") {
      shell.viewport.reveal([scene.grid.centre(hex)], margin);
      scene.appear(piece, hex, after);
    }
    if (code === "ak.event.aircraft") await airStrike(scene, shell, entry, params, pause);
    if (code === "ak.event.smoke") shell.viewport.reveal([scene.grid.centre(hex)], margin);
    if (!hex || !(path || attacks || code === "ak.event.activates")) continue;
    if (path) scene.addTrail(after.pieces[piece].side, [start, ...path]);
    // A group that moves in one batch slides together, behind the first of them.
    if (path && entry.follows && scene.summary?.moving) continue;
    const from = scene.centres(startingHexes(scene, pieces, start, after));
    const to = scene.grid.centre(hex);
    shell.viewport.reveal([...from, to], margin);
    for (const step of path ?? []) {
      scene.slide(piece, step);
      await pause(0.3);
    }
    if (!attacks) continue;
    fill(scene.effects, ...attackEffects(code, from, to, scene.layout.radius));
    await pause(1.3);
    fill(scene.effects);
  }
  scene.show(after);
  if (entry.events.some(({ code }) => LINGERING.includes(code))) await pause(1.5);
  fill(scene.aircraft);

  const found = entry.events
    .filter(({ code, params }) => DISCOVERIES.includes(code) && params.side === shell.fogSide())
    .flatMap(({ params }) => params.hexes ?? [params.hex]);
  if (!found.length) return;
  shell.viewport.reveal(scene.centres(found), margin);
  fill(scene.effects, scene.grid.area(found, "contact"));
  await pause(2.5);
  fill(scene.effects);
}

/**
 * The aircraft come in, and the guns that can be seen fire at them.
 * @param {Scene} scene
 * @param {import("./board.js").Shell} shell
 * @param {import("/web/shell/types.js").Entry} entry
 * @param {Record<string, any>} params Of the event that calls them.
 * @param {(beats: number) => Promise<void>} pause
 */
async function airStrike(scene, shell, { events }, { hex, side }, pause) {
  const at = scene.grid.centre(hex);
  const guns = events.filter(({ code }) => code === "ak.event.anti-aircraft");
  const drivenOff = events.some(({ code }) => code === "ak.event.driven-off");
  const from = scene.placesOf(guns.map(({ params }) => params.piece));
  shell.viewport.reveal([at], 3 * scene.layout.radius);
  flyOver(scene.aircraft, at, side === "axis", drivenOff);
  await pause(1);
  fill(scene.effects, ...from.flatMap((gun) => [0, 2, 4].map((n) => tracerOf(gun, at, n))));
  await pause(1.2);
  fill(scene.effects);
}

/**
 * The hexes from which an event's pieces act. One that was unseen until now appears there.
 * @param {Scene} scene
 * @param {string[]} pieces
 * @param {string | undefined} start Where a move starts, or where it was first seen.
 * @param {Summary} after
 */
function startingHexes(scene, pieces, start, after) {
  const hexes = pieces.map((id) => {
    const hex = start ?? scene.hexOf(id) ?? after.pieces[id]?.at;
    if (hex && !scene.hexOf(id)) scene.appear(id, hex, after);
    return hex;
  });
  return [...new Set(hexes)];
}

/**
 * @param {string} code
 * @param {import("/web/shell/types.js").Point[]} from
 * @param {import("/web/shell/types.js").Point} to
 * @param {number} radius A hex's.
 */
function attackEffects(code, from, to, radius) {
  if (UNSEEN_FIRE.includes(code))
    return [...burstsAmong([to], 3), labelOf([to[0], to[1] - radius], "?", "reading")];
  if (!SHOTS.includes(code)) return burstsAmong([to], 4);
  const tracers = from.flatMap((at) => [0, 2, 4].map((n) => tracerOf(at, to, n)));
  return [...tracers, ...burstsAmong([to], 1)];
}
