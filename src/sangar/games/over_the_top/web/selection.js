// Moving or deploying the selected unit, with its group if it has one: the ghosts follow the pointer
// as far as they may go, and the server turns the place where they are dropped into orders.

import { destinationMark } from "/web/boards/destinations.js";
import { fill, svg } from "/web/shell/dom.js";
import { words } from "/web/shell/words.js";
import { centre, inside, minus, nearest, pathOf, plus, rounded } from "/web/boards/geometry.js";
import { Ghosts } from "./ghosts.js";
import { reachOf, withinReach } from "./reach.js";

/** @typedef {import("/web/shell/types.js").Drag} Drag */
/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("./ghosts.js").Places} Places */
/** @typedef {import("./input-queue.js").Draft} Draft */

/** @typedef {import("sangar/games/over_the_top/views/payloads").MovePreview} Proposal */

// A tap this much beyond the unit's reach still means "that way".
const TAP_BEYOND = 1.5;

export class MoveSelection {
  /** @type {Proposal | null} */
  proposal = null;
  /** @type {Promise<unknown>} */
  #answered = Promise.resolve();
  /** What is being asked now. @type {Draft | null} */
  #asking = null;
  /** What the proposal answers. @type {Draft | null} */
  #accepted = null;
  /** @type {Places} */
  #drawn = {};
  /** @type {import("./input-queue.js").Drop | null} */
  #dropped = null;
  #singly = false;
  /** Whether a destination that the move falls short of is kept. */
  #keeps;
  #onward = svg("g");
  #closed = false;
  #shell;
  #scene;
  #unit;
  #card;
  #ghosts;
  #drafts;
  #destinations;

  /**
   * @param {import("./board.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {string} unit
   * @param {import("sangar/games/over_the_top/views/payloads").UnitCard & import("/web/shell/types.js").Card} card
   * @param {string[]} others The units that could move with it.
   * @param {import("./input-queue.js").MoveDrafts} drafts
   * @param {import("/web/boards/destinations.js").Destinations<Point>} destinations
   */
  constructor(shell, scene, unit, card, others, drafts, destinations) {
    this.#shell = shell;
    this.#scene = scene;
    this.#unit = unit;
    this.#card = card;
    this.#drafts = drafts;
    this.#destinations = destinations;
    this.#keeps = destinations.enabled;
    this.group = new Group(
      shell,
      others,
      () => this.#regroup(),
      () => this.#drawReach(),
    );
    this.#ghosts = new Ghosts(scene);
    fill(scene.over, this.#onward, this.#ghosts.element);
    this.#drawReach();
  }

  get members() {
    return [this.#unit, ...this.group.companions];
  }

  /** In millimetres. 0 while it deploys. */
  get longestMove() {
    return Math.max(0, ...this.#bounds(this.#unit));
  }

  get deploying() {
    return Boolean(this.#card.zone);
  }

  /** Resolves when the server has answered all that was asked. */
  get answered() {
    return Promise.all([this.#answered, this.group.measured]);
  }

  get proposing() {
    return Boolean(this.proposal || this.#asking);
  }

  /** @param {Draft | null} draft */
  restore(draft) {
    if (!draft) return;
    const { about } = draft;
    this.#dropped = "at" in about ? { at: about.at, by: about.by } : null;
    this.#singly = draft.question === "figures";
    return "units" in about ? this.group.form(about.units) : this.#propose(draft);
  }

  close() {
    this.#closed = true;
    fill(this.#scene.under);
    fill(this.#scene.over);
  }

  /** @returns {void} */
  show() {
    if (this.#closed) return;
    const { proposal, group } = this;
    const { pickers } = group;
    if (!this.#asking) this.#drawGhosts(proposal?.ghosts ?? {});
    const marks = Object.entries(this.#asking ? {} : this.#kept).map(([id, to]) =>
      destinationMark(centre(this.#drawn[id]), to),
    );
    fill(this.#onward, ...marks);
    // Confirm must not give the last order once the ghost has left that place.
    const stale = this.#asking && { orders: undefined, confirm: undefined };
    if (proposal)
      return this.#shell.showCard({ ...proposal, ...this.#controls(proposal), pickers, ...stale });
    const moveHint = group.open ? "page.ott.group-hint" : "page.ott.move-hint";
    const hint = words(this.deploying ? "page.ott.deploy-hint" : moveHint);
    const toggles = this.deploying ? [] : this.#modeToggles();
    const exit = group.open || this.#asking ? undefined : this.#card.exit;
    const leave = exit && { label: words("page.ott.exit"), run: () => this.#shell.showCard(exit) };
    const actions = [...(leave ? [leave] : []), ...(this.#card.actions ?? [])];
    this.#shell.showCard({ ...this.#card, hint, toggles, pickers, actions });
  }

  /** The destinations that the proposed move would leave for later turns. */
  get #kept() {
    return (this.#keeps && this.proposal?.onward) || {};
  }

  /** @param {Point} at */
  onGhost(at) {
    return nearest(at, Object.values(this.#drawn).flat(), this.#scene.touch) >= 0;
  }

  /**
   * Whether a tap on the ground there is meant as a destination.
   * @param {Point} at
   */
  isDestination(at) {
    const { zone, bounds = [] } = this.#card;
    if (zone) return inside(at, zone);
    if (this.group.open && !this.proposal) return this.#scene.isOnTable(at);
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
    const ghosts = Object.entries(this.#drawn);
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
    /** @param {Point} to */
    const move = (to) => {
      const ghosts = this.members.map((id) => [id, this.#dragged(id, minus(to, grip))]);
      this.#drawGhosts(Object.fromEntries(ghosts));
    };
    return {
      move,
      drop: (at) => {
        move(at);
        this.#dropped = { at: rounded(at), by: rounded(minus(at, grip)) };
        return this.#proposeDrop();
      },
      cancel: () => this.show(),
    };
  }

  /** @param {string} id */
  #origin(id) {
    return this.#card.formation ?? this.#scene.piece(id).figures;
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
      drop: (at) => this.#propose({ question: "figures", about: { figures: adjusted(at) } }),
      cancel: () => this.show(),
    };
  }

  /** @param {boolean} [seek_cover] Without it, the gesture decides. */
  #proposeDrop(seek_cover) {
    if (!this.#dropped) return;
    const [units, { at, by = /** @type {Point} */ ([0, 0]) }] = [this.members, this.#dropped];
    return units.length > 1
      ? this.#propose({ question: "group-drop", about: { at, by, seek_cover, units } })
      : this.#propose({ question: "drop", about: { at, by, seek_cover } });
  }

  #regroup() {
    if (this.#closed) return;
    [this.proposal, this.#singly, this.#asking, this.#accepted] = [null, false, null, null];
    this.#scene.mark("selected", this.members);
    this.#drawReach();
    const figures = this.members.flatMap((id) => this.#origin(id));
    this.#shell.viewport.reveal(figures, Math.max(...this.#bounds(this.#unit)));
    if (this.#dropped) return this.#proposeDrop();
    this.#drafts.keep(this.#unit, null);
    return this.show();
  }

  /**
   * A refusal leaves the ghost where it was.
   * @param {Draft} draft
   */
  async #propose(draft) {
    if (this.#closed) return;
    this.#asking = draft;
    this.#drafts.keep(this.#unit, draft);
    this.show();
    const answer = this.#ask(draft);
    this.#answered = answer.catch(() => {});
    await answer;
  }

  /** @param {Draft} draft */
  async #ask(draft) {
    const latest = () => draft === this.#asking && !this.#closed;
    try {
      const proposal = await this.#shell.ask(draft.question, { unit: this.#unit, ...draft.about });
      if (latest()) [this.proposal, this.#accepted] = [proposal, draft];
    } finally {
      if (latest()) {
        this.#asking = null;
        this.#drafts.keep(this.#unit, this.#accepted);
        this.show();
      }
    }
  }

  /** @param {Proposal} proposal */
  #controls(proposal) {
    const asked = this.#asking?.about;
    const seekCover = {
      label: words("page.ott.seek-cover"),
      on:
        (asked && "seek_cover" in asked ? asked.seek_cover : null) ?? Boolean(proposal.seeks_cover),
      /** @param {boolean} on */
      change: (on) => this.#proposeDrop(on),
    };
    const keep = {
      label: words("page.ott.keep-destination"),
      on: this.#keeps,
      /** @param {boolean} on */
      change: (on) => {
        this.#keeps = on;
        this.show();
      },
    };
    const fallsShort = this.#destinations.enabled && Object.keys(proposal.onward ?? {}).length > 0;
    return {
      confirmed: () => this.#destinations.replace(Object.keys(proposal.ghosts), this.#kept),
      toggles: [
        ...(fallsShort ? [keep] : []),
        ...(typeof proposal.seeks_cover === "boolean" ? [seekCover] : []),
        ...this.#modeToggles(),
      ],
      hint: words(this.#singly ? "page.ott.figures-hint" : "page.ott.ghost-hint"),
    };
  }

  /** A unit moves figure by figure or with others, but not both. */
  #modeToggles() {
    if (this.group.open) return this.group.toggles;
    return [...(this.#singly ? [] : this.group.toggles), this.#singlyToggle()];
  }

  #singlyToggle() {
    /** @param {boolean} on */
    const change = (on) => {
      this.#singly = on;
      return this.proposal
        ? this.show()
        : this.#propose({ question: "figures", about: { figures: this.#origin(this.#unit) } });
    };
    return { label: words("page.ott.single-figures"), on: this.#singly, change };
  }

  /**
   * @param {Places} places
   * @param {number} [measured] The figure to measure. Otherwise the one that goes furthest.
   */
  #drawGhosts(places, measured) {
    if (this.#closed) return; // by Escape, in the middle of a drag
    this.#drawn = places;
    this.#ghosts.show(places);
    this.#ghosts.measure(places, measured);
  }

  #drawReach() {
    if (this.#closed) return;
    const { zone } = this.#card;
    const area = zone
      ? svg("path", { class: "zone", d: pathOf(zone) })
      : reachOf(this.members.map((id) => [this.#origin(id), this.#bounds(id)]));
    fill(this.#scene.under, area);
  }
}

/** The units that move together with the selected one. */
export class Group {
  /** Whether the player is moving a group, though it may have no companions yet. */
  open = false;
  /** @type {string[]} */
  companions = [];
  /** How far each candidate may go, by heading. @type {Record<string, number[]>} */
  bounds = {};
  /** Resolves when `bounds` are known. @type {Promise<unknown>} */
  measured = Promise.resolve();
  #shell;
  #candidates;
  #changed;
  #boundsKnown;

  /**
   * @param {import("./board.js").Shell} shell
   * @param {string[]} candidates
   * @param {() => Promise<void> | void} changed
   * @param {() => void} boundsKnown
   */
  constructor(shell, candidates, changed, boundsKnown) {
    this.#shell = shell;
    this.#candidates = candidates;
    this.#changed = changed;
    this.#boundsKnown = boundsKnown;
  }

  /** @param {string} id */
  accepts(id) {
    return this.open && this.#candidates.includes(id);
  }

  /** @param {string} id Joins or leaves. */
  toggle(id) {
    const stays = (/** @type {string} */ unit) => this.companions.includes(unit) !== (unit === id);
    return this.#setCompanions(this.#candidates.filter(stays));
  }

  /** @param {string[]} units Any that cannot move are left out. */
  async form(units) {
    this.open = true;
    const measuring = this.#measure();
    this.measured = measuring.catch(() => {});
    await Promise.all([
      measuring,
      this.#setCompanions(this.#candidates.filter((id) => units.includes(id))),
    ]);
  }

  get toggles() {
    if (!this.#candidates.length) return [];
    /** @param {boolean} on */
    const change = (on) => {
      this.open = on;
      return on ? this.form([]) : this.#setCompanions([]);
    };
    return [{ label: words("page.ott.group"), on: this.open, change }];
  }

  /** @returns {import("/web/shell/types.js").Picker[]} */
  get pickers() {
    if (!this.open) return [];
    const on = this.companions.length === this.#candidates.length;
    const pick = () => this.#setCompanions(on ? [] : this.#candidates);
    const each = this.#candidates.map((id) => ({
      label: this.#shell.data.names.piece[id],
      piece: id,
      on: this.companions.includes(id),
      pick: () => this.toggle(id),
    }));
    const options = [{ label: words("page.ott.all"), on, pick }, ...each];
    return [{ label: words("page.ott.companions"), options }];
  }

  async #measure() {
    this.bounds = (await this.#shell.ask("bounds", { units: this.#candidates })).bounds;
    this.#boundsKnown();
  }

  /** @param {string[]} companions */
  #setCompanions(companions) {
    this.companions = companions;
    return this.#changed();
  }
}
