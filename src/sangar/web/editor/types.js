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
 * @typedef {object} Typed What is in a field but not yet in the scenario.
 * @property {Record<string, string | boolean>} values Those of its inputs.
 * @property {string} [over] The JSON of the field's value when this was refused.
 * @property {boolean} keeps Text stays in its field when it is refused. A tick does not.
 * @property {boolean} [sent]
 * @property {string} [refusal]
 */

/** @typedef {{edit: Edit, field?: string}} Pending An edit that the server has not yet made. */

/**
 * @typedef {object} Work All that a draft holds, finished or not.
 * @property {Version} version
 * @property {View} view
 * @property {string | null} shelved The player's scenario that it was copied from or saved as.
 * @property {string | null} digest Of the file that it last saved there. Null for any.
 * @property {string | null} traced The id of its traced picture, which stays in the browser.
 * @property {Pending[]} pending
 * @property {Record<string, Typed>} typed By the field's edit, as JSON.
 * @property {Edit | null} stroke A line that is being tapped out.
 * @property {{typed: string, open: boolean, outdated?: boolean} | null} text From "Edit as text".
 */

/**
 * @typedef {object} Draft See `Save` in server/workshop/draft_folder.py.
 * @property {string} id
 * @property {number} revision
 * @property {string} title
 * @property {Work} work
 * @property {Record<string, number>} [follows]
 */

/** @typedef {Draft & {writer: string, serial: number, changed: number}} Save */

/**
 * @typedef {object} FirstReleaseDraft As release 0.1 kept it in the browser.
 * @property {string} id
 * @property {number} revision
 * @property {number} changed
 * @property {string} title
 * @property {Version} version
 * @property {string | null} shelved
 * @property {Blob | null} traced
 */

export {};
