// What the editor and the server say to each other. See sangar/drafting.

/** @typedef {import("../shell/types.js").Point} Point */
/** @typedef {(string | number)[]} Keys The way to something in a draft's data. */
/** @typedef {{tool: string, keys?: Keys, value?: unknown, points?: Point[]}} Edit */
/** @typedef {{page: string[], selected: Keys}} View */
/** @typedef {"tap" | "brush" | "line" | "outline" | "box"} Gesture */
/** @typedef {{label: string, gesture: Gesture, edit: Edit}} Tool */
/** @typedef {{is: string} & Record<string, any>} Widget */
/** @typedef {{about: string, text: string, spots: Point[], view: View}} Flaw */

/**
 * @typedef {object} Ground
 * @property {string} id
 * @property {string} picture
 * @property {Point} size
 * @property {{label: string, at: Point}[]} anchors
 * @property {{radius: number, centres: Record<string, Point>} | null} cells
 */

/**
 * @typedef {object} Sketch
 * @property {any} data
 * @property {string} title
 * @property {Keys} selected
 * @property {Point} shift
 * @property {Ground | null} ground Null while it is the one that the page has.
 * @property {string} things
 * @property {Flaw[]} flaws
 * @property {Record<string, string>} pages
 * @property {Widget[]} widgets
 */

/**
 * All that undo brings back.
 * @typedef {object} Version
 * @property {any} data
 * @property {string} source The file that was opened, in base64.
 * @property {number[] | null} [trace] The matrix that lays the traced picture on the map.
 */

/**
 * @typedef {object} Kept A draft in the browser's store.
 * @property {string} id
 * @property {number} revision
 * @property {number} changed
 * @property {string} title
 * @property {Version} version
 * @property {string | null} shelved Its id among the player's scenarios.
 * @property {Blob | null} picture
 * @property {Blob | null} traced
 */

export {};
