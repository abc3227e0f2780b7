// The timeline of a game, and which of its moments is on the board. A moment is the number of a log
// entry, and a beat is the unit of animation time.

import { readStored, writeStored } from "./storage.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./types.js").Summary} Summary */

/** The log's entries, and the summary after each. */
export class Timeline {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Summary[]} */
  summaries = [];

  get last() {
    return this.entries.length - 1;
  }

  /** @param {Pick<import("./types.js").GameView, "known" | "entries" | "summary">} view */
  update({ known, entries, summary }) {
    this.entries.length = this.summaries.length = known;
    for (const entry of entries) {
      this.entries.push(entry);
      this.summaries.push(entry.patch.reduce(applyStep, this.summaries.at(-1) ?? summary));
    }
    this.summaries[this.last] = summary;
  }

  /**
   * Whether this entry ends a side's turn of which the viewer saw nothing but its phases go by.
   * @param {number} moment
   * @param {(event: Entry["events"][number]) => boolean} isHeading
   */
  endsUnseenTurn(moment, isHeading) {
    const { side, events } = this.entries[moment];
    if (!moment || !events.length || !isHeading(events[0])) return false;
    const previous = this.entries[this.neighbour(moment, -1)].events.at(-1);
    return Boolean(previous && isHeading(previous) && previous.params.side === side);
  }

  /**
   * If this entry takes orders back by consent, the last moment that still stands.
   * @param {number} moment
   * @returns {number | null}
   */
  takesBackTo(moment) {
    const [first] = this.entries[moment].events;
    return ["match.taken-back", "umpire.event.back"].includes(first?.code)
      ? first.params.moment
      : null;
  }

  /**
   * The side of a piece that an entry names. Under fog it may be known only before or only after.
   * @param {string} id
   * @param {number} moment
   * @param {import("./types.js").EventKinds} kinds
   */
  sideOf(id, moment, { sideOf }) {
    const known = [moment, Math.max(moment - 1, 0)].map((n) => sideOf(this.summaries[n], id));
    return known.find(Boolean);
  }

  /**
   * The next moment in that direction at which something happened.
   * @param {number} from
   * @param {number} step
   */
  neighbour(from, step) {
    let moment = from + step;
    while (this.entries[moment]?.events.length === 0) moment += step;
    return Math.min(Math.max(moment, 0), this.last);
  }
}

/**
 * Applies one step of a patch, `[keys, value]`, or `[keys]` to delete, without changing `before`.
 * @template {Record<string, any>} T
 * @param {T} before
 * @param {Entry["patch"][number]} step
 * @returns {T}
 */
function applyStep(before, [[key, ...deeper], ...value]) {
  if (deeper.length) return { ...before, [key]: applyStep(before[key], [deeper, ...value]) };
  const after = { ...before, [key]: value[0] };
  if (!value.length) delete after[key];
  return after;
}

/** Milliseconds in a beat. @type {Record<string, number>} */
const BEATS = { slow: 800, normal: 450, fast: 200, instant: 0 };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Animates new entries one at a time, or shows an earlier moment. */
export class Playback {
  shown = -1;
  /** The furthest moment that the player has been shown. */
  seen = -1;
  lookingBack = false;
  speed = readStored("speed", "normal");
  caughtUp = Promise.resolve();
  #running = false;
  #skipping = false;
  /** Changes when a jump overtakes the entry being played. */
  #jumps = 0;
  #interrupt = () => {};
  #timeline;
  #board;
  #hooks;

  /**
   * @param {import("./playback.js").Timeline} timeline
   * @param {import("./types.js").Board} board
   * @param {{beatsOn: (entry: Entry) => number, played: (entry: Entry) => void, changed: () => void}} hooks
   */
  constructor(timeline, board, hooks) {
    this.#timeline = timeline;
    this.#board = board;
    this.#hooks = hooks;
    this.#showBeat();
  }

  get atPresent() {
    return !this.#running && this.shown === this.#timeline.last;
  }

  /** @param {string} speed */
  setSpeed(speed) {
    writeStored("speed", (this.speed = speed));
    this.#showBeat();
  }

  /**
   * How long a player needs to take in an entry that is about to be hidden, in milliseconds.
   * @param {Entry} entry
   */
  readingTime(entry) {
    return 2 * this.#hooks.beatsOn(entry) * this.#beat;
  }

  /** Skips all animation, until `stopSkipping`. */
  skip() {
    this.#skipping = true;
    this.#showBeat();
    this.#interrupt();
  }

  stopSkipping() {
    this.#skipping = false;
    this.#showBeat();
  }

  /**
   * Shows a moment at once.
   * @param {number} moment
   */
  jump(moment) {
    this.#jumps += 1;
    this.#interrupt();
    this.shown = moment;
    this.seen = Math.max(Math.min(this.seen, this.#timeline.last), moment);
    this.#board.show(this.#timeline.summaries[moment]);
  }

  /** @param {number} moment */
  lookAt(moment) {
    this.lookingBack = moment < this.#timeline.last;
    this.jump(moment);
    this.#hooks.played(this.#timeline.entries[moment]);
    this.#hooks.changed();
  }

  catchUp() {
    if (!this.#running) this.caughtUp = this.#playOn();
  }

  async #playOn() {
    this.#running = true;
    while (!this.lookingBack && this.shown < this.#timeline.last) await this.#playNext();
    this.#running = false;
    this.#hooks.changed();
  }

  async #playNext() {
    const [moment, jumps] = [this.shown + 1, this.#jumps];
    const entry = this.#timeline.entries[moment];
    /** @param {number} beats */
    const pause = async (beats) => {
      if (jumps === this.#jumps) await this.#pause(beats);
    };
    await this.#board.play(entry, this.#timeline.summaries[moment], pause);
    if (jumps !== this.#jumps) return this.#board.show(this.#timeline.summaries[this.shown]);
    this.shown = moment;
    this.seen = Math.max(this.seen, moment);
    this.#hooks.played(entry);
    const beats = this.#hooks.beatsOn(entry);
    if (beats && moment < this.#timeline.last) await pause(beats);
  }

  /** @param {number} beats */
  async #pause(beats) {
    if (!this.#beat) return;
    this.#hooks.changed();
    await new Promise((resolve) => {
      this.#interrupt = () => resolve(null);
      setTimeout(resolve, beats * this.#beat);
    });
  }

  get #beat() {
    return this.#skipping ? 0 : (BEATS[this.speed] ?? BEATS.normal);
  }

  #showBeat() {
    document.body.style.setProperty("--beat", `${reducedMotion.matches ? 0 : this.#beat}ms`);
  }
}
