// Gestures that wait for the server. They take effect in the order made, however slow the replies,
// and an unconfirmed move is kept across a reload.

import { centre, minus, nearest, plus } from "/web/boards/geometry.js";
import { toast } from "/web/shell/dialogs.js";
import { ServerError } from "/web/shell/requests.js";
import { tabStorage } from "/web/shell/storage.js";
import { Ghosts } from "./ghosts.js";

/** @typedef {import("/web/shell/types.js").Drag} Drag */
/** @typedef {import("/web/shell/types.js").Point} Point */

/** @typedef {Omit<import("sangar/games/over_the_top/views/payloads").AboutDrop, "unit">} Drop */
/**
 * The query that previews a move. It is stored under the unit's id.
 * @typedef {{question: "drop", about: Drop}
 *   | {question: "group-drop", about: import("sangar/games/over_the_top/views/payloads").AboutGroupDrop}
 *   | {question: "figures", about: Omit<import("sangar/games/over_the_top/views/payloads").AboutFigures, "unit">}
 * } Draft
 */

const RETRY_MILLISECONDS = 1000;
const TRIES_WHEN_BUSY = 5;

export class InputQueue {
  length = 0;
  /** @type {Error | null} */
  pausedBy = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {(() => void) | null} */
  #resume = null;
  /** @type {(() => void)[]} */
  #awaitingIdle = [];
  #ready;

  /** @param {() => Promise<unknown>} ready Awaited before each step. */
  constructor(ready) {
    this.#ready = ready;
  }

  /** @param {() => unknown} step */
  async add(step) {
    this.resume();
    this.length += 1;
    const done = this.#last.then(this.#ready).then(step);
    this.#last = done.catch(() => {}).then(() => --this.length || this.#tellIdle());
    await done;
  }

  /** Resolves when it is empty, or paused. @returns {Promise<void>} */
  async idle() {
    if (this.length && !this.pausedBy)
      await new Promise((resolve) => this.#awaitingIdle.push(() => resolve(null)));
  }

  /**
   * For a step to await, until `resume` or more input.
   * @param {Error} failure
   * @returns {Promise<void>}
   */
  pause(failure) {
    this.pausedBy = failure;
    this.#tellIdle();
    return new Promise((resolve) => (this.#resume = resolve));
  }

  resume() {
    this.#resume?.();
    this.#resume = this.pausedBy = null;
  }

  #tellIdle() {
    for (const resolve of this.#awaitingIdle.splice(0)) resolve();
  }
}

/** A drag whose unit's reach is not known yet. A faint ghost follows it meanwhile. */
export class PendingDrag {
  cancelled = false;
  /** @type {Drag | null} */
  #real = null;
  /** @type {Point | null} */
  #at = null;
  #scene;
  #ghosts;

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {string} unit
   * @param {Point} grip Where the unit is held, as it stands.
   */
  constructor(scene, unit, grip) {
    this.#scene = scene;
    this.unit = unit;
    this.grip = grip;
    this.#ghosts = new Ghosts(scene);
    scene.pending.append(this.#ghosts.element);
  }

  /** @param {Point} to */
  move(to) {
    this.#at = to;
    if (this.#real) this.#real.move(to);
    else if (this.#figures.length) this.#ghosts.draw({ [this.unit]: this.#figures });
  }

  /**
   * If the point is on the ghost, the matching point on the unit itself.
   * @param {Point} at
   */
  gripAt(at) {
    const [ghost, { figures }] = [this.#figures, this.#scene.piece(this.unit)];
    if (nearest(at, ghost, this.#scene.touch) < 0) return null;
    return minus(at, minus(centre(ghost), centre(figures)));
  }

  /** @param {Drag | null} real */
  handOver(real) {
    this.#ghosts.element.remove();
    this.#real = real;
    if (this.#at) real?.move(this.#at);
  }

  /** @param {Point} at */
  drop(at) {
    return this.#real?.drop(at);
  }

  cancel() {
    this.cancelled = true;
    this.#real?.cancel();
    this.handOver(null);
  }

  get #figures() {
    const by = minus(this.#at ?? this.grip, this.grip);
    return this.#scene.piece(this.unit).figures.map((figure) => plus(figure, by));
  }
}

/** Where units have been dropped in this phase, oldest first. */
export class MoveDrafts {
  #key;
  /** @type {{phase: string, units: [string, Draft][]}} */
  #kept;

  /** @param {string} game */
  constructor(game) {
    this.#key = `drafts.${game}`;
    this.#kept = tabStorage.readStored(this.#key, { phase: "", units: [] });
  }

  /** @param {string} unit */
  of(unit) {
    return new Map(this.#kept.units).get(unit) ?? null;
  }

  /**
   * @param {string} unit
   * @param {Draft | null} draft
   */
  keep(unit, draft) {
    const units = new Map(this.#kept.units);
    if (draft) units.set(unit, draft);
    else units.delete(unit);
    this.#store(this.#kept.phase, [...units]);
  }

  /**
   * Forgets the drafts that can no longer be played.
   * @param {import("sangar/games/over_the_top/summary").Summary} summary
   * @param {string[]} ready
   * @returns {string[]} The units of the rest.
   */
  prune({ turn, phase }, ready) {
    const now = `${turn} ${phase}`;
    const units = now === this.#kept.phase ? this.#kept.units : [];
    const standing = units.filter(([unit]) => ready.includes(unit));
    this.#store(now, standing);
    return standing.map(([unit]) => unit);
  }

  /**
   * @param {string} phase
   * @param {[string, Draft][]} units
   */
  #store(phase, units) {
    tabStorage.writeStored(this.#key, (this.#kept = { phase, units }));
  }
}

/**
 * A query changes nothing, so it is asked again until the server answers.
 * @template T
 * @param {() => Promise<T>} ask
 * @param {() => boolean} stillWanted
 */
export async function withRetries(ask, stillWanted) {
  for (let tries = 1; ; tries++) {
    try {
      const answer = await ask();
      if (tries > 1) toast();
      return answer;
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      const busy = error.status === 429 || error.status >= 500;
      if (!error.unanswered && !(busy && tries < TRIES_WHEN_BUSY)) throw error;
      toast(error.message);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      if (!stillWanted()) throw error;
    }
  }
}
