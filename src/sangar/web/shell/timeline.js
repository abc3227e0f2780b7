// Every moment of the game: the log's entries, and the summary after each.

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./types.js").Summary} Summary */

export class Timeline {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Summary[]} */
  summaries = [];

  get last() {
    return this.entries.length - 1;
  }

  /** @param {import("./types.js").View} view */
  update({ known, entries, summary }) {
    this.entries.length = this.summaries.length = known;
    for (const entry of entries) {
      this.entries.push(entry);
      this.summaries.push(entry.patch.reduce(withStep, this.summaries.at(-1) ?? summary));
    }
    this.summaries[this.last] = summary;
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
 * @param {any} before
 * @param {Entry["patch"][number]} step
 * @returns {any}
 */
function withStep(before, [[key, ...deeper], ...value]) {
  if (deeper.length) return { ...before, [key]: withStep(before[key], [deeper, ...value]) };
  const after = { ...before, [key]: value[0] };
  if (!value.length) delete after[key];
  return after;
}
