// A confirmed move, remembered in case a question to the enemy cuts it short.

import { recall, remember } from "../../shell/memory.js";

export class Advance {
  /** Where each piece was sent. @type {Record<string, string>} */
  #goals;
  /** Nothing has happened since that the player should weigh first. False after a reload. */
  undisturbed = false;
  #key;

  /** @param {string} game */
  constructor(game) {
    this.#key = `advance.${game}`;
    this.#goals = recall(this.#key, {});
  }

  /**
   * @param {Record<string, string[]>} paths
   * @param {Promise<void>} sending
   */
  begin(paths, sending) {
    this.#keep(
      Object.fromEntries(Object.entries(paths).map(([id, path]) => [id, path[path.length - 1]])),
    );
    this.undisturbed = true;
    sending.catch(() => this.forget());
  }

  /**
   * @param {import("../../shell/types.js").Entry} entry
   * @param {import("./types.js").Summary} after
   */
  witness(entry, after) {
    if (entry.events.some((event) => event.rolls.length)) this.undisturbed = false;
    if (after.phase === "segment") this.forget();
  }

  /** @returns {[string, string][]} Each piece with its goal. They are then forgotten. */
  forget() {
    const goals = Object.entries(this.#goals);
    if (goals.length) this.#keep({});
    return goals;
  }

  /** @param {Record<string, string>} goals */
  #keep(goals) {
    remember(this.#key, (this.#goals = goals));
  }
}
