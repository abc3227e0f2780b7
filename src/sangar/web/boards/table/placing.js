// Moving or deploying the selected unit, with its group if it has one: the ghosts follow the pointer
// as far as they may go, and the server turns the place where they are dropped into orders.

import { fill, svg } from "../../shell/dom.js";
import { words } from "../../shell/words.js";
import { centre, inside, minus, nearest, pathOf, plus, rounded } from "../geometry.js";
import { Ghosts } from "./ghost.js";
import { Group } from "./group.js";
import { reachOf, withinReach } from "./reach.js";

/** @typedef {import("../../shell/types.js").Drag} Drag */
/** @typedef {import("../../shell/types.js").Point} Point */
/** @typedef {import("./ghost.js").Places} Places */
/** @typedef {import("../../shell/types.js").Card & {ghosts: Places, seeks_cover?: boolean | null}} Proposal */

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
  #card;
  #ghosts;

  /**
   * @param {import("../../shell/types.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {string} unit
   * @param {import("./types.js").UnitCard} card
   * @param {string[]} others Those that could move with it.
   */
  constructor(shell, scene, unit, card, others) {
    this.#shell = shell;
    this.#scene = scene;
    this.#unit = unit;
    this.#card = card;
    this.group = new Group(shell, others, () => this.#regroup());
    this.#ghosts = new Ghosts(scene);
    fill(scene.over, this.#ghosts.element);
    this.#drawReach();
  }

  get members() {
    return [this.#unit, ...this.group.companions];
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
    const { proposal, group } = this;
    const { pickers } = group;
    this.#drawGhosts(proposal?.ghosts ?? {});
    if (proposal)
      return this.#shell.showCard({ ...proposal, ...this.#controls(proposal), pickers });
    const moveHint = group.open ? "page.table.group-hint" : "page.table.move-hint";
    const hint = words(this.deploying ? "page.table.deploy-hint" : moveHint);
    const toggles = this.deploying ? [] : this.#ways();
    this.#shell.showCard({ ...this.#card, hint, toggles, pickers });
  }

  /** @param {Point} at */
  onGhost(at) {
    return nearest(at, Object.values(this.proposal?.ghosts ?? {}).flat(), this.#scene.touch) >= 0;
  }

  /**
   * Whether a tap on the ground there is meant as a destination.
   * @param {Point} at
   */
  invites(at) {
    const { zone, bounds = [] } = this.#card;
    if (zone) return inside(at, zone);
    const figures = this.members.flatMap((id) => this.#origin(id));
    return nearest(at, figures, Math.max(...bounds) * TAP_BEYOND) >= 0;
  }

  /** @param {Point} at Where the nearest member should go. */
  sendTo(at) {
    const middles = this.members.map((id) => centre(this.#origin(id)));
    return this.drag(middles[nearest(at, middles)]).drop(at);
  }

  /** Drags a unit that is not on the table yet. */
  lift() {
    return this.drag(centre(this.#origin(this.#unit)));
  }

  /**
   * @param {Point} at A point on a ghost.
   * @returns {Drag}
   */
  dragGhost(at) {
    const ghosts = Object.entries(this.proposal?.ghosts ?? {});
    const closest = ghosts.map(([, figures]) => figures[nearest(at, figures)]);
    const [id, figures] = ghosts[nearest(at, closest)];
    if (this.#singly) return this.#dragFigure(figures, nearest(at, figures), at);
    return this.drag(minus(at, minus(centre(figures), centre(this.#origin(id)))));
  }

  /**
   * @param {Point} grip Where the unit is held, as it stands.
   * @returns {Drag}
   */
  drag(grip) {
    return {
      move: (to) => {
        const ghosts = this.members.map((id) => [id, this.#dragged(id, minus(to, grip))]);
        this.#drawGhosts(Object.fromEntries(ghosts));
      },
      drop: (at) => {
        this.#dropped = { at: rounded(at), by: rounded(minus(at, grip)) };
        return this.#proposeDrop();
      },
      cancel: () => this.show(),
    };
  }

  /** @param {string} id */
  #origin(id) {
    return this.#card.formation ?? this.#scene.troop(id).figures;
  }

  /** @param {string} id */
  #bounds(id) {
    return this.group.bounds[id] ?? this.#card.bounds ?? [];
  }

  /**
   * @param {string} id
   * @param {Point} wish
   */
  #dragged(id, wish) {
    // In a group, the friend in the way may be about to leave.
    const reach = this.members.length > 1 ? this.#bounds(id) : this.#card.reach;
    const by = reach ? withinReach(wish, reach) : wish;
    return this.#origin(id).map((figure) => plus(figure, by));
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
      move: (to) => this.#drawGhosts({ [this.#unit]: adjusted(to) }, n),
      drop: (at) => this.#propose("figures", { figures: adjusted(at) }),
      cancel: () => this.show(),
    };
  }

  /** @param {boolean} [seek_cover] Without it, the gesture decides. */
  #proposeDrop(seek_cover) {
    const [units, about] = [this.members, { ...this.#dropped, seek_cover }];
    return units.length > 1
      ? this.#propose("march", { ...about, units })
      : this.#propose("drop", about);
  }

  #regroup() {
    if (this.#closed) return;
    [this.proposal, this.#singly] = [null, false];
    this.#scene.mark("selected", this.members);
    this.#drawReach();
    const figures = this.members.flatMap((id) => this.#origin(id));
    this.#shell.viewport.reveal(figures, Math.max(...this.#bounds(this.#unit)));
    return this.#dropped ? this.#proposeDrop() : this.show();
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
      change: (on) => this.#proposeDrop(on),
    };
    return {
      toggles: [...(typeof proposal.seeks_cover === "boolean" ? [seekCover] : []), ...this.#ways()],
      hint: words(this.#singly ? "page.table.figures-hint" : "page.table.ghost-hint"),
    };
  }

  /** A unit moves figure by figure or with others, but not both. */
  #ways() {
    if (this.group.open) return this.group.toggles;
    return [...(this.#singly ? [] : this.group.toggles), this.#singlyToggle()];
  }

  #singlyToggle() {
    /** @param {boolean} on */
    const change = (on) => {
      this.#singly = on;
      return this.proposal
        ? this.show()
        : this.#propose("figures", { figures: this.#origin(this.#unit) });
    };
    return { label: words("page.table.single-figures"), on: this.#singly, change };
  }

  /**
   * @param {Places} places
   * @param {number} [measured] The figure to measure. Otherwise the one that goes furthest.
   */
  #drawGhosts(places, measured) {
    if (this.#closed) return; // by Escape, in the middle of a drag
    this.#ghosts.show(places);
    this.#ghosts.measure(places, measured);
  }

  #drawReach() {
    const { zone } = this.#card;
    const area = zone
      ? svg("path", { class: "zone", d: pathOf(zone) })
      : reachOf(this.members.map((id) => [this.#origin(id), this.#bounds(id)]));
    fill(this.#scene.under, area);
  }
}
