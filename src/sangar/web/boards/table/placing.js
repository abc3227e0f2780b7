// Moving or deploying the selected unit: its ghost follows the pointer as far as it may go, and
// the server turns the place where it is dropped into an order.

import { fill, svg } from "../../shell/dom.js";
import { words } from "../../shell/words.js";
import { figureOf } from "./figures.js";
import {
  centre,
  distance,
  inside,
  minus,
  nearest,
  pathOf,
  plus,
  rounded,
  times,
} from "../geometry.js";
import { rulerOf } from "./ruler.js";

/** @typedef {import("../../shell/types.js").Drag} Drag */
/** @typedef {import("../../shell/types.js").Point} Point */
/** @typedef {import("../../shell/types.js").Card & {figures: Point[], seeks_cover?: boolean | null}} Proposal */

// A tap this much beyond the unit's reach still means "that way".
const TAP_BEYOND = 1.5;

export class Placing {
  /** @type {Proposal | null} */
  proposal = null;
  /** @type {{at: Point, by: Point} | null} */
  #dropped = null;
  #singly = false;
  #closed = false;
  #shell;
  #scene;
  #unit;
  #troop;
  #card;

  /**
   * @param {import("../../shell/types.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {string} unit
   * @param {import("./types.js").UnitCard} card
   */
  constructor(shell, scene, unit, card) {
    this.#shell = shell;
    this.#scene = scene;
    this.#unit = unit;
    this.#troop = scene.troop(unit);
    this.#card = card;
    const area = card.zone ?? this.#reachOutline();
    fill(scene.under, svg("path", { class: card.zone ? "zone" : "reach", d: pathOf(area) }));
  }

  get deploying() {
    return Boolean(this.#card.zone);
  }

  close() {
    this.#closed = true;
    fill(this.#scene.under);
    fill(this.#scene.over);
  }

  /** @returns {void} */
  show() {
    const { proposal } = this;
    this.#drawGhost(proposal?.figures ?? []);
    if (proposal) return this.#shell.showCard({ ...proposal, ...this.#controls(proposal) });
    const hint = words(this.deploying ? "page.table.deploy-hint" : "page.table.move-hint");
    this.#shell.showCard({
      ...this.#card,
      hint,
      toggles: this.deploying ? [] : [this.#singlyToggle()],
    });
  }

  /** @param {Point} at */
  onGhost(at) {
    return nearest(at, this.proposal?.figures ?? [], this.#scene.touch) >= 0;
  }

  /**
   * Whether a tap on the ground there is meant as a destination.
   * @param {Point} at
   */
  invites(at) {
    const { zone, reach } = this.#card;
    if (zone) return inside(at, zone);
    return nearest(at, this.#troop.figures, Math.max(...(reach ?? [])) * TAP_BEYOND) >= 0;
  }

  /** @param {Point} at */
  sendTo(at) {
    return this.drag(centre(this.#origin)).drop(at);
  }

  /** Drags a unit that is not on the table yet. */
  lift() {
    return this.drag(centre(this.#origin));
  }

  /**
   * @param {Point} at A point on the ghost.
   * @returns {Drag}
   */
  dragGhost(at) {
    const figures = this.proposal?.figures ?? [];
    if (this.#singly) return this.#dragFigure(figures, nearest(at, figures), at);
    return this.drag(minus(at, minus(centre(figures), centre(this.#origin))));
  }

  /**
   * @param {Point} grip Where the unit is held, as it stands.
   * @returns {Drag}
   */
  drag(grip) {
    return {
      move: (to) => {
        const by = this.#withinReach(minus(to, grip));
        this.#drawGhost(this.#origin.map((figure) => plus(figure, by)));
      },
      drop: (at) => {
        this.#dropped = { at: rounded(at), by: rounded(minus(at, grip)) };
        return this.#propose("drop", this.#dropped);
      },
      cancel: () => this.show(),
    };
  }

  get #origin() {
    return this.#card.formation ?? this.#troop.figures;
  }

  /**
   * @param {Point[]} figures
   * @param {number} n
   * @param {Point} grip
   * @returns {Drag}
   */
  #dragFigure(figures, n, grip) {
    /** @param {Point} to */
    const adjusted = (to) =>
      figures.map((at, m) => (m === n ? rounded(plus(at, minus(to, grip))) : at));
    return {
      move: (to) => this.#drawGhost(adjusted(to), n),
      drop: (at) => this.#propose("figures", { figures: adjusted(at) }),
      cancel: () => this.show(),
    };
  }

  /**
   * A refusal leaves the ghost where it was.
   * @param {string} question
   * @param {object} about
   */
  async #propose(question, about) {
    try {
      this.proposal = await this.#shell.ask(question, { unit: this.#unit, ...about });
    } finally {
      if (!this.#closed) this.show();
    }
  }

  /** @param {Proposal} proposal */
  #controls(proposal) {
    const seekCover = {
      label: words("page.table.seek-cover"),
      on: Boolean(proposal.seeks_cover),
      /** @param {boolean} on */
      change: (on) => this.#propose("drop", { ...this.#dropped, seek_cover: on }),
    };
    return {
      toggles: [
        ...(typeof proposal.seeks_cover === "boolean" ? [seekCover] : []),
        this.#singlyToggle(),
      ],
      hint: words(this.#singly ? "page.table.figures-hint" : "page.table.ghost-hint"),
    };
  }

  #singlyToggle() {
    /** @param {boolean} on */
    const change = (on) => {
      this.#singly = on;
      return this.proposal ? this.show() : this.#propose("figures", { figures: this.#origin });
    };
    return { label: words("page.table.single-figures"), on: this.#singly, change };
  }

  /**
   * @param {Point[]} figures
   * @param {number} [measured] The figure to measure. Otherwise the one that goes furthest.
   */
  #drawGhost(figures, measured) {
    if (this.#closed) return; // by Escape, in the middle of a drag
    const { sideNumber, roles, facing, figures: from } = this.#troop;
    const rings = figures.map(([cx, cy]) =>
      svg("circle", { cx, cy, r: this.#scene.layout.base / 2 }),
    );
    const men = figures.map((at, n) => figureOf(sideNumber, roles[n], at, facing));
    const ghost = svg("g", { class: "ghost" }, ...rings, ...men);
    const lengths = this.deploying ? [] : figures.map((at, n) => distance(at, from[n]));
    const longest = Math.max(0, ...lengths);
    const [start, end] =
      measured === undefined ? [from, figures] : [[from[measured]], [figures[measured]]];
    const ruler =
      longest > 0 && rulerOf(centre(start), centre(end), lengths[measured ?? -1] ?? longest);
    fill(this.#scene.over, ghost, ruler);
    this.#scene.mark("leaving", figures.length ? [this.#unit] : []);
  }

  /** @param {Point} by */
  #withinReach(by) {
    const { reach } = this.#card;
    const length = Math.hypot(...by);
    if (!reach || !length) return by;
    const turn = Math.atan2(by[1], by[0]) / (2 * Math.PI) + 1;
    return times(by, Math.min(reach[Math.round(turn * reach.length) % reach.length] / length, 1));
  }

  #reachOutline() {
    const [middle, reach] = [centre(this.#troop.figures), this.#card.reach ?? []];
    return reach.map((length, n) => {
      const angle = (2 * Math.PI * n) / reach.length;
      return plus(middle, times([Math.cos(angle), Math.sin(angle)], length));
    });
  }
}
