// The versions that Undo and Redo lead to. They outlive a reload, though not the tab.

/** @typedef {import("./types.js").Version} Version */

const MOST_UNDONE = 200;
const KEY = "sangar.undoing";
/** Browsers allow a tab some five million. */
const MOST_CHARACTERS = 2_000_000;

export class Undoing {
  /** @type {Version[]} */
  past = [];
  /** @type {Version[]} */
  future = [];

  /** @param {import("./types.js").Draft} draft */
  constructor(draft) {
    const stamp = () => JSON.stringify([draft.id, draft.work.version]);
    window.addEventListener("pagehide", () => this.#store(stamp()));
    try {
      const stored = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
      if (stored.stamp === stamp()) [this.past, this.future] = [stored.past, stored.future];
    } catch {
      // Storage may be forbidden.
    }
  }

  /** @param {Version} version The one that an edit has just left behind. */
  add(version) {
    this.past.push(version);
    if (this.past.length > MOST_UNDONE) this.past.shift();
    this.future.length = 0;
  }

  /** @param {string} stamp */
  #store(stamp) {
    let room = MOST_CHARACTERS - stamp.length;
    const [past, future] = [this.past, this.future].map((versions) =>
      [...versions]
        .reverse()
        .filter((version) => room > 0 && (room -= JSON.stringify(version).length) > 0)
        .reverse(),
    );
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ stamp, past, future }));
    } catch {
      // Storage may be full or forbidden.
    }
  }
}
