// Single figures. The server draws one for each side and role.

import { svg } from "/web/shell/dom.js";
import { stand } from "/web/boards/marks.js";

/** @typedef {import("/web/shell/types.js").Point} Point */

/**
 * Figures are listed leader first, then the crews, then the riflemen.
 * @param {{leader: boolean, teams: string[]}} unit
 * @param {number} count
 * @param {number} crew
 */
export function rolesOf({ leader, teams }, count, crew) {
  const crews = teams.flatMap((weapon) => [weapon, ...Array(crew - 1).fill("crew")]);
  const special = [...(leader ? ["leader"] : []), ...crews];
  return Array.from({ length: count }, (_, n) => special[n] ?? "rifleman");
}

/**
 * @param {number} side Its place in the scenario.
 * @param {string} role
 * @param {Point} at
 * @param {number} facing
 */
export function figureOf(side, role, at, facing) {
  const figure = svg("use", { class: "figure", href: `#figure-${side}-${role}` });
  stand(figure, at, facing);
  return figure;
}
