// A confirmed move, remembered in case a question to the enemy cuts it short.

import { readStored, writeStored } from "/web/shell/storage.js";

/** @typedef {{goals: Record<string, string>, afterwards: Record<string, string>}} Rest */

export class Advance {
  /** Where each piece was sent. @type {Record<string, string>} */
  #goals;
  /** What each is to do there, if anything. @type {Record<string, string>} */
  #afterwards;
  /** Nothing has happened since that the player should weigh first. False after a reload. */
  undisturbed = false;
  #key;

  /** @param {string} game */
  constructor(game) {
    this.#key = `advance.${game}`;
    this.#goals = readStored(this.#key, {});
    this.#afterwards = readStored(`${this.#key}.afterwards`, {});
  }

  /**
   * @param {import("./types.js").March} march
   * @param {Promise<void>} sending
   */
  begin({ paths, afterwards = {} }, sending) {
    const ends = Object.entries(paths).map(([id, path]) => [id, path[path.length - 1]]);
    this.#keep({ goals: Object.fromEntries(ends), afterwards });
    this.undisturbed = true;
    sending.catch(() => this.forget());
  }

  /**
   * @param {import("/web/shell/types.js").Entry} entry
   * @param {import("./types.js").Summary} after
   */
  witness(entry, after) {
    if (entry.events.some((event) => event.rolls.length)) this.undisturbed = false;
    if (after.phase === "segment") this.forget();
  }

  /** @returns {Rest} What was remembered. */
  forget() {
    const rest = { goals: this.#goals, afterwards: this.#afterwards };
    if (Object.keys(rest.goals).length) this.#keep({ goals: {}, afterwards: {} });
    return rest;
  }

  /** @param {Rest} rest */
  #keep({ goals, afterwards }) {
    writeStored(this.#key, (this.#goals = goals));
    writeStored(`${this.#key}.afterwards`, (this.#afterwards = afterwards));
  }
}
