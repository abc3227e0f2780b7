// Animates one entry of the log: volleys, charges, and enemies coming into sight.

import { fill, set, svg } from "/web/shell/dom.js";
import { words } from "/web/shell/words.js";
import { boxAround, centre, inMillimetres, times } from "/web/boards/geometry.js";
import { burstsAmong, labelOf, tracerOf } from "/web/boards/marks.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("sangar/games/over_the_top/summary").Summary} Summary */
/** @typedef {(beats: number) => Promise<void>} Pause */

const VIEW_MARGIN = 60;
const CONTACT_MARGIN = 28;
const BARRAGE_EVENTS = ["ott.event.falls", "ott.event.falls-on-wire"];

/**
 * @param {Scene} scene
 * @param {Parameters<import("./board.js").BoardApi["play"]>[0]} entry
 * @param {Summary} after
 * @param {Pause} pause
 */
export async function animate(scene, { events }, after, pause) {
  const found = events.flatMap(({ code, params }) =>
    code === "ott.event.spots" ? params.units : [],
  );
  const involved = events.flatMap(({ params }) => [params.unit, params.target]);
  const points = [...involved, ...found].flatMap((id) => [
    ...(scene.pieces.get(id)?.figures ?? []),
    ...inMillimetres(after.units[id]?.figures ?? []),
  ]);
  const barrages = events.filter(({ code }) => BARRAGE_EVENTS.includes(code));
  const called = events.flatMap(({ code, params }) =>
    code === "ott.event.calls" ? [params.at] : [],
  );
  scene.viewport.reveal([...points, ...called], VIEW_MARGIN);

  const { code, params } = events[0] ?? {};
  if (code === "ott.event.shoots") {
    if (!scene.pieces.get(params.unit)?.figures.length)
      showUnit(scene, params.unit, after.units[params.unit]);
    fill(scene.effects, ...volley(scene, params.unit, params.target, params.figures));
    await pause(1.3);
  } else if (code === "ott.event.unseen-fire") {
    fill(scene.effects, ...burstsAmong(scene.piece(params.target).figures, 6));
    await pause(1.3);
  } else if (barrages.length) {
    const bursts = barrages.flatMap(({ params }) => shellBursts(params.box));
    fill(scene.effects, ...bursts);
    await pause(2);
  } else if (code === "ott.event.charges") {
    const charger = scene.summary?.units[params.unit] ?? after.units[params.unit];
    const figures = params.to.map((/** @type {Point} */ at) => times(at, 0.1));
    showUnit(
      scene,
      params.unit,
      charger && { ...charger, figures, count: figures.length, last_seen: null },
    );
    await pause(1);
    fill(scene.effects, ...burstsAmong([...params.to, ...scene.piece(params.target).figures], 6));
    await pause(1.2);
  }
  if (code) fill(scene.effects);
  scene.show(after);
  if (found.length) await showContact(scene, found, pause);
}

/**
 * Changes one unit ahead of the rest of the position.
 * @param {Scene} scene
 * @param {string} id
 * @param {Summary["units"][string] | undefined} unit
 */
function showUnit(scene, id, unit) {
  const { summary } = scene;
  if (summary && unit) scene.show({ ...summary, units: { ...summary.units, [id]: unit } });
}

/**
 * @param {Scene} scene
 * @param {string[]} found
 * @param {Pause} pause
 */
async function showContact(scene, found, pause) {
  const units = found.map((id) => scene.piece(id).figures).filter((figures) => figures.length);
  const marks = units.flatMap((figures) => {
    const { west, north, east, south } = boxAround(figures, CONTACT_MARGIN);
    const box = {
      x: west,
      y: north,
      width: east - west,
      height: south - north,
      rx: CONTACT_MARGIN,
    };
    const label = labelOf([(west + east) / 2, north], words("page.ott.contact"), "contact-label");
    return [svg("rect", { class: "contact", ...box }), label];
  });
  fill(scene.effects, ...marks);
  await pause(2.5);
  fill(scene.effects);
}

/**
 * @param {Scene} scene
 * @param {string} unit
 * @param {string} target
 * @param {number[]} firers
 * @returns {SVGElement[]}
 */
function volley(scene, unit, target, firers) {
  const { figures, points, weapons } = scene.piece(unit);
  const targets = scene.piece(target).figures;
  return firers.flatMap((n, order) => {
    // Under fog, a volley that kills its only watchers leaves just a last-seen mark.
    const from = figures[n] ?? points[0];
    const weapon = weapons[n];
    if (!from || !targets.length || !weapon) return [];
    if (weapon.indirect) return [tracerOf(from, centre(targets), 0), ...burstsAmong(targets, 4)];
    if (weapon.one_use)
      return targets.map((to, n) => set(tracerOf(from, to, n % 5), { class: "tracer flame" }));
    const aim = targets[order % targets.length];
    if (weapon.bursts) return [tracerOf(from, aim, 0), ...burstsAmong([aim], 1)];
    const shots = Array.from({ length: Math.min(weapon.dice, 3) }, (_, die) => order + 2 * die);
    return shots.map((shot) => tracerOf(from, targets[shot % targets.length], shot % 5));
  });
}

/**
 * Bursts along the length of a template.
 * @param {number[]} box Its west, north, east and south sides.
 */
function shellBursts([west, north, east, south]) {
  const places = [0.5, 0.1, 0.8, 0.3, 0.9, 0.2, 0.65, 0.4].map((share) => {
    const [across, down] = east - west > south - north ? [share, 0.5] : [0.5, share];
    return /** @type {Point} */ ([west + (east - west) * across, north + (south - north) * down]);
  });
  return burstsAmong(places, places.length);
}
