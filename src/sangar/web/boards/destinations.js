// Where pieces are heading over several turns. It is no part of the game: it stays in this browser,
// and a move is only ever proposed from it.

import { svg } from "../shell/dom.js";
import { readStored, writeStored } from "../shell/storage.js";
import { lineOf, pinAt } from "./marks.js";

/** @typedef {import("../shell/types.js").Point} Point */

/** @template Place */
export class Destinations {
  #key;

  /** @param {import("../shell/types.js").GameData} data */
  constructor({ id, lesson }) {
    this.#key = `destinations.${id}`;
    /** A lesson says what to do at each step, so it keeps none. */
    this.enabled = !lesson;
  }

  /**
   * Those of the pieces that have a destination in this turn, each with it.
   * @param {string[]} pieces
   * @param {number} turn
   * @returns {[string, Place][]}
   */
  of(pieces, turn) {
    const kept = this.#read();
    return pieces.flatMap((id) => {
      const { to, until = turn } = kept.get(id) ?? {};
      return to && turn <= until ? [/** @type {[string, Place]} */ ([id, to])] : [];
    });
  }

  /**
   * After a move made by hand, which replaces whatever its pieces had kept.
   * @param {string[]} pieces
   * @param {Record<string, Place>} onward The destinations still ahead.
   */
  replace(pieces, onward = {}) {
    const kept = this.#read();
    for (const id of pieces) kept.delete(id);
    for (const [id, to] of Object.entries(onward)) kept.set(id, { to });
    this.#write(kept);
  }

  /**
   * They keep it until the turn ends, in case their last move is undone.
   * @param {string[]} pieces
   * @param {number} turn
   */
  arrive(pieces, turn) {
    const kept = this.#read();
    for (const [id, to] of this.of(pieces, turn)) kept.set(id, { to, until: turn });
    this.#write(kept);
  }

  /** @returns {Map<string, {to: Place, until?: number}>} Read each time, as another tab may write. */
  #read() {
    return new Map(readStored(this.#key, []));
  }

  /** @param {Map<string, {to: Place, until?: number}>} kept */
  #write(kept) {
    if (this.enabled) writeStored(this.#key, [...kept]);
  }
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export function destinationMark(from, to) {
  const lines = ["edge", ""].map((kind) => lineOf(from, to, kind));
  return svg("g", { class: "destination" }, ...lines, pinAt(to));
}
