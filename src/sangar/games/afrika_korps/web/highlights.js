// Highlights on the map: what can be done, and the order being proposed.

import { destinationMark } from "/web/boards/destinations.js";
import { plus } from "/web/boards/geometry.js";
import { labelOf, lineOf, placeAt } from "/web/boards/marks.js";
import { fill, svg } from "/web/shell/dom.js";
import { words } from "/web/shell/words.js";

/** @typedef {import("./scene.js").Scene} Scene */

/**
 * The choices that need no selected piece: the set-up zone, barrages and demands for surrender.
 * @param {Scene} scene
 * @param {import("sangar/games/afrika_korps/views/payloads").Decision | null} decision
 */
export function drawChoices({ grid, layout, choices }, decision) {
  const { zone = [], demands = [], barrages = [] } = decision ?? {};
  const flags = demands.map((hex) =>
    labelOf(plus(grid.centre(hex), [0, -layout.radius * 0.85]), "⚐ ?", "demand"),
  );
  const targets = grid.area([...barrages, ...demands], "target", 0.96);
  fill(choices, grid.area(zone, "zone"), grid.outline(zone, "zone rim"), targets, ...flags);
}

/**
 * @param {Scene} scene
 * @param {import("sangar/games/afrika_korps/views/payloads").PieceCard} card
 * @param {string | null} from The piece's own hex, which is drawn as a part of its reach.
 */
export function drawOptions(scene, { reach = {}, targets = {}, command = [] }, from) {
  const { grid, layout } = scene;
  const hexes = Object.keys(reach);
  const whole = from && hexes.length ? [from, ...hexes] : hexes;
  const risky = hexes.filter((hex) => reach[hex].risky);
  const costs = hexes.map((hex) => {
    const [x, y] = grid.centre(hex);
    return svg("text", { class: "cost", x, y }, reach[hex].cost);
  });
  const commanded = [...new Set(command.flatMap((id) => scene.hexOf(id) ?? []))];
  fill(
    scene.under,
    grid.area(whole, "reach"),
    grid.area(risky, "reach risky", 0.86),
    grid.outline(whole, "reach rim"),
    grid.area(commanded, "command"),
    grid.area(Object.keys(targets), "target", 0.96),
    ...costs,
  );
  const odds = Object.entries(targets).map(([hex, text]) =>
    labelOf(plus(grid.centre(hex), [0, layout.radius * 0.9]), text, "odds"),
  );
  fill(scene.over, ...odds);
}

/**
 * What `drawOptions` shows, as text for screen readers.
 * @param {Scene} scene
 * @param {Record<string, string>} names Of the pieces.
 * @param {import("sangar/games/afrika_korps/views/payloads").PieceCard} card
 * @param {string | null} place
 */
export function optionsInWords(scene, names, { reach = {}, targets = {} }, place) {
  const hexes = Object.keys(reach).sort();
  const [count, first, last] = [hexes.length, hexes[0], hexes[hexes.length - 1]];
  const odds = Object.entries(targets).map(([hex, text]) =>
    [hex, ...scene.enemiesIn(hex).map((id) => names[id]), text].join(", "),
  );
  const sentences = [
    place && words("page.spoken.at", { place }),
    odds.length && words("page.spoken.targets", { targets: odds.join("; ") }),
    count && words("page.spoken.reach", { count, first, last }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Scene} scene
 * @param {import("sangar/games/afrika_korps/views/payloads").MoveCard} move
 */
export function drawPaths(scene, { paths, left, onward }) {
  const { pieces, radius } = scene.layout;
  const ends = new Map(
    Object.entries(paths)
      .sort(([a], [b]) => Number(pieces[b].leader) - Number(pieces[a].leader)) // units last, on top
      .map(([id, path]) => [path[path.length - 1], id]),
  );
  const ghosts = [...ends].map(([hex, id]) => {
    const ghost = scene.ghostOf(id);
    placeAt(ghost, scene.grid.centre(hex));
    return ghost;
  });
  const routes = Object.values(paths);
  fill(scene.routes, scene.grid.lines(routes, "path edge"), scene.grid.lines(routes, "path"));
  const [end] = scene.centres([...ends.keys()]);
  if (onward) scene.routes.append(destinationMark(end, scene.grid.centre(onward)));
  fill(scene.over, ...ghosts, left && labelOf(plus(end, [0, radius]), left, "reading"));
}

/**
 * One line from each hex whose pieces have kept a destination.
 * @param {Scene} scene
 * @param {[string, string][]} kept Pieces, each with its destination.
 */
export function drawDestinations(scene, kept) {
  const ways = new Map(kept.map(([id, hex]) => [`${scene.hexOf(id)} ${hex}`, { id, hex }]));
  const marks = [...ways.values()].flatMap(({ id, hex }) =>
    scene.placesOf([id]).map((from) => destinationMark(from, scene.grid.centre(hex))),
  );
  fill(scene.destinations, ...marks);
}

/**
 * @param {Scene} scene
 * @param {string} hex
 * @param {string[]} party
 */
export function drawAim(scene, hex, party) {
  const from = scene.placesOf(party);
  fill(scene.routes, ...from.map((at) => lineOf(at, scene.grid.centre(hex), "sightline")));
  fill(scene.over, scene.grid.area([hex], "aimed"));
  scene.mark("selected", party);
}
