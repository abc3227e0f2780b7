// Where the army builder keeps its lists. Each tab has its own, with their undo history. The browser
// keeps the last that any tab made, for new tabs, and every hand-built list that was displaced.

import { recall, remember, tab } from "/web/shell/memory.js";

/** @typedef {import("./muster.js").Purchase} Purchase */

/**
 * @typedef {object} List
 * @property {Purchase[]} units
 * @property {string} [style] While it is still a ready-made one.
 * @property {number} [limit] The points that it was made for.
 * @property {string[]} [notes] What an import passed over.
 */

/** @typedef {{list: List | null, undo: List[], redo: List[], field?: string}} History */

const MOST_UNDOS = 100;
const MOST_EARLIER = 50;

export class ArmyStore {
  /** @type {Map<string, History>} */
  #sides = new Map();

  /** The points that the player last chose, if any. @returns {number | null} */
  get limit() {
    return tab.recall("army-limit", recall("army-limit", firstRelease().limit));
  }

  set limit(points) {
    tab.remember("army-limit", points);
    remember("army-limit", points);
  }

  /** @param {string} side */
  list(side) {
    return this.history(side).list;
  }

  /**
   * @param {string} side
   * @returns {History}
   */
  history(side) {
    const history =
      this.#sides.get(side) ??
      tab.recall(`army.${side}`, { list: latest(side), undo: [], redo: [] });
    this.#sides.set(side, history);
    return history;
  }

  /**
   * Hand-built lists other than the one on show, newest first.
   * @param {string} side
   */
  earlier(side) {
    const last = latest(side);
    const all = distinct([...(isHandBuilt(last) ? [last.units] : []), ...displaced()]);
    return all.filter((units) => !same(units, this.list(side)?.units));
  }

  /**
   * A ready-made list that the player did not ask for. It is not stored, so it displaces nothing.
   * @param {string} side
   * @param {List} list
   */
  suggest(side, list) {
    this.history(side).list = list;
  }

  /**
   * @param {string} side
   * @param {List} list
   * @param {string} [field] Changes in a row to one field are undone together.
   */
  change(side, list, field) {
    const before = this.history(side);
    if (same(list, before.list)) return;
    const merged = !before.list || (field && field === before.field) ? [] : [before.list];
    const undo = [...before.undo, ...merged].slice(-MOST_UNDOS);
    this.#keep(side, { list, undo, redo: [], field });
  }

  /**
   * @param {string} side
   * @param {List} list
   */
  replace(side, list) {
    setAside(this.list(side));
    this.change(side, list);
  }

  /**
   * @param {string} side
   * @param {"undo" | "redo"} way
   */
  step(side, way) {
    const { list, undo, redo } = this.history(side);
    const to = { undo, redo }[way].at(-1);
    if (!to || !list) return;
    if (way === "undo")
      this.#keep(side, { list: to, undo: undo.slice(0, -1), redo: [...redo, list] });
    else this.#keep(side, { list: to, undo: [...undo, list], redo: redo.slice(0, -1) });
  }

  /**
   * @param {string} side
   * @param {History} history
   */
  #keep(side, history) {
    const last = latest(side);
    if (!same(last, this.list(side))) setAside(last); // another tab's
    this.#sides.set(side, history);
    tab.remember(`army.${side}`, history);
    remember(`army.${side}`, history.list);
  }
}

/**
 * What the first release stored, which is read but never written.
 * @returns {{limit: number | null, lists: Record<string, Purchase[]>, styles: [string, string][]}}
 */
function firstRelease() {
  return recall("armies", { limit: null, lists: {}, styles: [] });
}

/**
 * @param {string} side
 * @returns {List | null}
 */
function latest(side) {
  const { lists, styles } = firstRelease();
  const old = Object.hasOwn(lists, side) && {
    units: lists[side],
    style: new Map(styles).get(side),
  };
  return recall(`army.${side}`, old || null);
}

/** @returns {Purchase[][]} */
function displaced() {
  return recall("army-earlier", []);
}

/** @param {List | null} list */
function setAside(list) {
  if (isHandBuilt(list))
    remember("army-earlier", distinct([list.units, ...displaced()]).slice(0, MOST_EARLIER));
}

/**
 * @param {List | null} list
 * @returns {list is List}
 */
function isHandBuilt(list) {
  return Boolean(list?.units.length && !list.style);
}

/** @param {Purchase[][]} lists */
function distinct(lists) {
  return [...new Map(lists.map((units) => [JSON.stringify(units), units])).values()];
}

/**
 * @param {unknown} a
 * @param {unknown} b
 */
function same(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}
