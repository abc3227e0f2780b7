// What the server sends about a desert map. A hex is its name, such as "0512".

/** @typedef {import("/web/shell/types.js").Card} Card */
/** @typedef {import("/web/shell/types.js").Note} Note */

/**
 * @typedef {object} Piece
 * @property {string} side
 * @property {string} type
 * @property {string | null} at
 * @property {string | null} aboard
 * @property {number} steps
 * @property {string} state
 * @property {string} status
 * @property {boolean} spent
 * @property {boolean} dug_in
 * @property {boolean} digging
 */

/**
 * @typedef {import("/web/shell/types.js").Summary & {
 *   pieces: Record<string, Piece>,
 *   active: string[],
 *   moving: {piece: string} | null,
 *   question: {pieces: string[]} | null,
 *   control: Record<string, string | null>,
 *   night: boolean,
 *   wire: string[],
 *   ditch: string[],
 *   ditch_work: Record<string, number>,
 *   minefields: Record<string, number>,
 *   entrenchments: string[],
 * }} Summary
 */

/**
 * @typedef {import("/web/shell/types.js").Layout & {
 *   symbols: string,
 *   radius: number,
 *   counter: number,
 *   filled: number,
 *   centres: Record<string, import("/web/shell/types.js").Point>,
 *   objectives: Record<string, number | null>,
 *   exits: {side: string, edge: string}[],
 *   pieces: Record<string, {faces: Record<string, string>, leader: boolean, arrives: number}>,
 * }} Layout
 */

/**
 * @typedef {import("/web/shell/types.js").Decision & {
 *   commanders?: string[],
 *   demands?: string[],
 *   barrages: string[],
 *   zone?: string[],
 *   aim?: string,
 * }} Decision
 */

/** @typedef {"piece" | "stack" | "group"} Scope */

/**
 * A piece's card, with what it can do now. With `command` it proposes an activation, and the rest
 * is what `actor` could do then.
 * @typedef {Card & {
 *   activation_notes?: Note[],
 *   command?: string[],
 *   optional_leaders?: string[],
 *   actor?: string,
 *   reach?: Record<string, {cost: string, risky: boolean}>,
 *   targets?: Record<string, string>,
 *   tasks?: {order: string, label: string}[],
 *   only_task?: string | null,
 *   scopes?: Partial<Record<Scope, string[]>>,
 * }} PieceCard
 */

/** @typedef {Card & {paths: Record<string, string[]>, safe: boolean, left?: string, afterwards?: Record<string, string>}} March */

/**
 * Without `orders` it is only the enemy's card.
 * @typedef {Card & {
 *   method: string,
 *   methods: Record<string, string>,
 *   able: string[],
 *   party: string[],
 *   attackers?: string[],
 *   batteries?: number,
 *   battery_labels?: string[],
 * }} Attack
 */

export {};
