// A confirmed move, remembered so that it can be resumed if it is interrupted.

import { readStored, writeStored } from "/web/shell/storage.js";

/** @typedef {Required<import("sangar/games/afrika_korps/views/payloads").ResumeQuery>} Rest */
/** @typedef {import("sangar/games/afrika_korps/summary").Summary} Summary */

export class PendingMove {
  /** Where each piece was sent. @type {Record<string, string>} */
  #goals;
  /** What each is to do there, if anything. @type {Rest["afterwards"]} */
  #afterwards;
  /** Nothing has happened since that the player should consider first. False after a reload. */
  undisturbed = false;
  /** The player has asked for the segment to end once the move is done. */
  #ends = false;
  /** The piece that last moved, if it halted for something it found. @type {string | null} */
  halted = null;
  #key;

  /** @param {string} game */
  constructor(game) {
    this.#key = `advance.${game}`;
    this.#goals = readStored(this.#key, {});
    this.#afterwards = readStored(`${this.#key}.afterwards`, {});
  }

  /**
   * @param {import("sangar/games/afrika_korps/views/payloads").MoveCard} move
   * @param {Promise<void>} sending
   * @param {boolean} endsSegment
   */
  begin({ paths, afterwards = {} }, sending, endsSegment) {
    this.#ends = endsSegment;
    const ends = Object.entries(paths).map(([id, path]) => [id, path[path.length - 1]]);
    this.#store({ goals: Object.fromEntries(ends), afterwards });
    this.undisturbed = true;
    sending.catch(() => this.forget());
  }

  /**
   * @param {import("/web/shell/types.js").Entry} entry
   * @param {Summary | null} before
   * @param {Summary} after
   */
  observe(entry, before, after) {
    // A shot that does nothing changes nothing that the player was not warned of.
    const rolled = entry.events.some(({ rolls }) => rolls.length);
    if (rolled && conditionOf(before) !== conditionOf(after)) this.undisturbed = false;
    for (const { code, params, rule } of entry.events) {
      if (rule === "fog-of-war") this.undisturbed = false;
      if (params.path) this.halted = null;
      if (code !== "ak.event.halts") continue;
      this.halted = params.piece;
      this.forget();
    }
    if (after.moving?.piece !== this.halted && after.phase !== "opportunity") this.halted = null;
    if (after.phase === "segment") this.forget();
  }

  /** @returns {Rest & {ends: boolean}} What was remembered. */
  forget() {
    const rest = { goals: this.#goals, afterwards: this.#afterwards, ends: this.#ends };
    this.#ends = false;
    if (Object.keys(rest.goals).length) this.#store({ goals: {}, afterwards: {} });
    return rest;
  }

  /** @param {Rest} rest */
  #store({ goals, afterwards }) {
    writeStored(this.#key, (this.#goals = goals));
    writeStored(`${this.#key}.afterwards`, (this.#afterwards = afterwards));
  }
}

/** @param {Summary | null} summary */
function conditionOf(summary) {
  const pieces = Object.values(summary?.pieces ?? {});
  return pieces.map(({ status, steps, state }) => [status, steps, state]).join();
}
