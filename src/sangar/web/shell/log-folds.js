// Folds the routine lines of each chapter of the log behind one button, which says what they hold.

import { fill, html, icon, set } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").EventKinds} EventKinds */
/** @typedef {"placements" | "moves" | "heldFire" | "routine"} RoutineKind */
/** @typedef {{element: Element, kind: RoutineKind, side: string, piece: string}} RoutineLine */

/** @type {RoutineKind[]} */
const ROUTINE_KINDS = ["placements", "moves", "heldFire", "routine"];
const LABELS = {
  placements: "page.fold.placements",
  moves: "page.fold.moves",
  heldFire: "page.fold.held-fire",
};

/**
 * Undefined for an event that always shows, as does any that the game has not listed.
 * @param {EventKinds} kinds
 * @param {import("./types.js").GameEvent} event
 */
export function routineKind(kinds, { code }) {
  return ROUTINE_KINDS.find((kind) => kinds[kind].includes(code));
}

/** The lines stay in their places among the others, so opening it gives the order of events. */
export class Fold {
  /** @type {RoutineLine[]} */
  #lines = [];
  #open = false;
  #button = html("button", { class: "fold", tabindex: -1, onclick: () => this.#toggle() });
  #sideNames;

  /**
   * @param {number} moment Of the chapter's heading.
   * @param {Record<string, string>} sideNames
   */
  constructor(moment, sideNames) {
    this.moment = moment;
    this.#sideNames = sideNames;
  }

  /** @param {RoutineLine} line */
  add(line) {
    this.#lines.push(line);
  }

  /** Called once lines have been added to the log, removed from it or struck through. */
  draw() {
    const lines = (this.#lines = this.#lines.filter(({ element }) => element.isConnected));
    // A button in place of one line would save nothing.
    if (lines.length < 2) this.#button.remove();
    else if (!this.#button.isConnected) lines[0].element.before(this.#button);
    for (const { element } of lines)
      element.classList.toggle("folded", lines.length > 1 && !this.#open);
    for (const item of new Set(lines.map(({ element }) => element.parentElement)))
      item?.classList.toggle("folded", !item.querySelector(":scope > :not(.folded, .undone)"));
    set(this.#button, { "aria-expanded": String(this.#open) });
    fill(this.#button, icon("on"), html("span", {}, this.#label()));
  }

  #toggle() {
    this.#open = !this.#open;
    this.draw();
  }

  #label() {
    const standing = this.#lines.filter(({ element }) => !element.closest("[data-undone-by]"));
    const sentences = Object.entries(LABELS).flatMap(([kind, code]) =>
      Object.entries(this.#sideNames).flatMap(([id, side]) => {
        const own = standing.filter((line) => line.kind === kind && line.side === id);
        // A move that is watched for opportunity fire has a line for each step.
        const count = kind === "heldFire" ? own.length : new Set(own.map((l) => l.piece)).size;
        return count ? [words(code, { side, count })] : [];
      }),
    );
    return sentences.join(" ") || words("page.fold.routine", { count: this.#lines.length });
  }
}
