// What the server sends about a table. Lengths are millimetres, but centimetres in the summary.

/** @typedef {import("/web/shell/types.js").Point} Point */

/**
 * @typedef {object} Unit
 * @property {string} side
 * @property {number} count
 * @property {Point[]} figures
 * @property {boolean} leader
 * @property {string[]} teams
 * @property {boolean} broken
 */

/**
 * @typedef {import("/web/shell/types.js").Summary & {
 *   units: Record<string, Unit>,
 *   edges: Record<string, "north" | "south">,
 *   objectives: (string | null)[],
 * }} Summary
 */

/**
 * @typedef {import("/web/shell/types.js").Layout & {
 *   symbols: string,
 *   base: number,
 *   link: number,
 *   crew: number,
 *   objectives: {outline: Point[], points: number, name: string}[],
 * }} Layout
 */

/**
 * A unit's card, with what it can do now.
 * @typedef {import("/web/shell/types.js").Card & {
 *   reach?: number[],
 *   bounds?: number[],
 *   zone?: Point[],
 *   formation?: Point[],
 *   targets?: Record<string, string>,
 * }} UnitCard
 * `reach` is its greatest move by heading, clockwise from east. `bounds` is the same, had it no
 * friends to stop short of. `targets` gives each one's odds.
 */

export {};
