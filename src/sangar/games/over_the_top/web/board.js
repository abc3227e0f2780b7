// The board of Over The Top. It turns taps and drags into selections and previews.

import { destinationMark, Destinations } from "/web/boards/destinations.js";
import { boxAround, centre, minus, rounded } from "/web/boards/geometry.js";
import { toast, withRuleLink } from "/web/shell/dialogs.js";
import { fill } from "/web/shell/dom.js";
import { placeName } from "/web/shell/keyboard.js";
import { ServerError } from "/web/shell/requests.js";
import { words } from "/web/shell/words.js";
import { AttackSelection } from "./aiming.js";
import { animate } from "./animation.js";
import { MoveDrafts, InputQueue, PendingDrag, withRetries } from "./input-queue.js";
import { OnwardProposal, VolleysProposal } from "./proposals.js";
import { rosterOf } from "./roster.js";
import { Scene } from "./scene.js";
import { MoveSelection } from "./selection.js";
import { Tools } from "./tools.js";

/** @typedef {import("/web/shell/types.js").Drag} Drag */
/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("sangar/games/over_the_top/views/payloads").Decision} Decision */
/** @typedef {import("sangar/games/over_the_top/summary").Summary} Summary */
/**
 * @typedef {import("/web/shell/types.js").Shell<
 *   import("sangar/games/over_the_top/views").QUERIES,
 *   import("sangar/games/over_the_top/views/payloads").Layout
 * >} Shell
 */
/** @typedef {import("/web/shell/types.js").Board<Summary, Decision>} BoardApi */

// Below this many pixels to a millimetre, figures are too small to handle.
const LEAST_USABLE_SCALE = 0.5;
const VIEW_MARGIN = 45;

/** @implements {BoardApi} */
export class Board {
  /** @type {Decision | null} */
  #decision = null;
  #present = false;
  /** @type {string | null} */
  #selected = null;
  /** Counts selections, so that a late answer about an earlier one is dropped. */
  #selections = 0;
  /** The unit that will be selected once the input is dealt with. @type {string | null} */
  #next = null;
  /** @type {MoveSelection | null} */
  #moving = null;
  /** @type {AttackSelection | null} */
  #attacking = null;
  /** @type {VolleysProposal | OnwardProposal | null} */
  #proposal = null;
  /** @type {import("./proposals.js").Held & {phase: string}} */
  #held = { phase: "", units: null };
  /** Counts the meetings with something that fog had hidden. */
  #contacts = 0;
  #loading = Promise.resolve();
  /** Resolves at the first offer after an entry is played. */
  #played = Promise.resolve();
  /** @type {(() => void) | null} */
  #endPlay = null;
  /** The position and the decision last offered. */
  #offered = "";
  #inputs = new InputQueue(() => this.#caughtUp());
  /** @type {PendingDrag[]} */
  #pending = [];
  /** @type {Destinations<Point>} */
  #destinations;
  #drafts;
  #shell;
  #scene;
  #tools;

  /** @param {Shell} shell */
  constructor(shell) {
    /** @type {typeof shell.ask} */
    const ask = (query, about) => {
      const selection = this.#selections;
      return withRetries(
        () => shell.ask(query, about),
        () => selection === this.#selections,
      );
    };
    /** @param {(import("/web/shell/types.js").Card & {ghosts?: object}) | null} card */
    const showCard = (card) => {
      const run = () =>
        this.#inputs.add(() => this.#confirmAndEnd(Object.keys(card?.ghosts ?? {})));
      shell.showCard(card?.and_end ? { ...card, extra: { label: card.and_end, run } } : card);
    };
    this.#shell = { ...shell, ask, showCard };
    this.#destinations = new Destinations(shell.data);
    this.#drafts = new MoveDrafts(shell.data.id);
    this.#scene = new Scene(shell);
    this.#tools = new Tools(shell, this.#scene, () => this.#toolChanged());
  }

  /** @param {Summary} summary */
  show(summary) {
    this.#scene.show(summary);
  }

  layoutChanged() {
    this.#scene.loadWaves();
  }

  /** @type {BoardApi["play"]} */
  play(entry, after, pause) {
    if (!this.#endPlay) this.#played = new Promise((resolve) => (this.#endPlay = resolve));
    if (this.#selected) this.#drafts.keep(this.#selected, null);
    if (entry.events.some(({ rule }) => rule === "fog-of-war")) this.#contacts += 1;
    fill(this.#scene.destinations);
    this.#offered = "";
    if (this.#present) this.clear();
    return animate(this.#scene, entry, after, pause);
  }

  /** @type {BoardApi["offer"]} */
  offer(decision, present) {
    const { summary } = this.#scene;
    const offered = present ? JSON.stringify([summary, decision]) : "";
    // A failed order changes the revision but not the position, so its preview stays.
    const unchanged = present ? offered === this.#offered : !this.#present;
    [this.#decision, this.#present, this.#offered] = [decision, present, offered];
    this.#endPlay?.();
    this.#endPlay = null;
    this.#scene.mark("ready", decision?.ready ?? []);
    this.#drawDestinations();
    if (this.#held.phase !== this.#phase) this.#held = { phase: this.#phase, units: null };
    this.#tools.calling.offers = (present && decision?.bombardments) || [];
    // The tool is put down after each call, so that the next tap picks up a unit.
    if (!unchanged && this.#tools.held === "bombard") this.#tools.hold(null);
    if (!unchanged) this.clear();
    if (this.#tools.held !== "bombard") this.#tools.follow(present);
    if (unchanged || !decision || !summary) return;
    const drafted = this.#drafts.prune(summary, decision.ready);
    if (this.#next || this.#pending.length || this.#tools.takesPointer) return;
    if (drafted.length && summary.phase === "movement") {
      for (const unit of drafted) this.select(unit);
      return;
    }
    if (!drafted.length && this.#proposeForAll()) return;
    // Not queued: a tap that is waiting is meant for this unit.
    const first = drafted.at(-1) ?? decision.select;
    if (first) this.#load(first).then(() => this.#reveal(first));
  }

  selected() {
    return this.#next ?? this.#selected;
  }

  /** @param {string} id */
  placeOf(id) {
    return this.#scene.pieces.get(id)?.points[0];
  }

  /** @param {string} id */
  pictureOf(id) {
    return this.#scene.pictureOf(id);
  }

  /** @param {string} id */
  async select(id) {
    if (this.#tools.takesPointer) this.#tools.hold(null);
    this.#next = id;
    await this.#inputs.add(() => this.#select(id));
  }

  /** @param {string} id */
  async #select(id) {
    await this.#pickUp(id);
    this.#reveal(id);
  }

  /** @param {string} id */
  #reveal(id) {
    // The view must not move once the player has begun another gesture.
    if (this.#selected !== id || this.#inputs.length > 1) return;
    const targets = [...this.#scene.pieces.values()].filter((piece) =>
      piece.body.matches(".target"),
    );
    const figures = [this.#scene.piece(id), ...targets].flatMap((piece) => piece.points);
    const margin = VIEW_MARGIN + (this.#moving?.longestMove ?? 0);
    if (targets.length || this.#moving) this.#fitTo(figures, margin);
    else this.#shell.viewport.reveal(figures, margin);
  }

  /**
   * @param {Point[]} points
   * @param {number} margin
   */
  #fitTo(points, margin) {
    this.#shell.viewport.fitTo(points, margin, LEAST_USABLE_SCALE);
  }

  /** Proposes the best volleys, or the next moves towards kept destinations. False if there are none. */
  #proposeForAll() {
    const [ready, kept] = [this.#decision?.ready ?? [], this.#kept];
    const shooting = this.#scene.summary?.phase === "shooting" && ready.length > 0;
    if (this.#shell.data.lesson || !(shooting || kept.length)) return false;
    this.clear();
    const parts = /** @type {const} */ ([this.#shell, this.#scene, this.#held]);
    const proposal = shooting ? new VolleysProposal(...parts) : new OnwardProposal(...parts);
    const showing =
      proposal instanceof VolleysProposal
        ? proposal.show(ready)
        : proposal.show(kept, this.#destinations, () => this.#forgotDestinations());
    this.#proposal = proposal;
    showing.then(() => {
      const undisturbed = proposal === this.#proposal && !this.#inputs.length;
      if (undisturbed) this.#fitTo(proposal.points, VIEW_MARGIN);
    });
    return true;
  }

  /** The units that can move now and have kept a destination, each with it. */
  get #kept() {
    const { phase, turn = 0 } = this.#scene.summary ?? {};
    return this.#destinations.of((phase === "movement" && this.#decision?.ready) || [], turn);
  }

  #drawDestinations() {
    const marks = this.#kept.map(([id, to]) =>
      destinationMark(centre(this.#scene.piece(id).figures), to),
    );
    fill(this.#scene.destinations, ...marks);
  }

  #forgotDestinations() {
    this.#drawDestinations();
    this.clear();
  }

  /**
   * Ends the phase after the move on show, unless the move was cut short or met the enemy.
   * @param {string[]} movers
   */
  async #confirmAndEnd(movers) {
    const [phase, contacts] = [this.#phase, this.#contacts];
    await this.#shell.confirm();
    const done = !movers.some((id) => this.#decision?.ready.includes(id));
    if (done && phase === this.#phase && contacts === this.#contacts) await this.#shell.end();
  }

  /** Tells one side's phase of one turn from every other. */
  get #phase() {
    const { turn, phase, to_act } = this.#scene.summary ?? {};
    return [turn, phase, to_act].join();
  }

  cancel() {
    const drag = !this.#inputs.pausedBy && this.#pending.pop();
    if (drag) {
      drag.cancel();
      this.#drafts.keep(drag.unit, null);
      if (drag.unit === this.#selected) this.clear();
      return;
    }
    const unit = this.#selected;
    if (unit) this.#drafts.keep(unit, null);
    else this.#tools.hold(null);
    if (unit && (this.#moving?.proposing || this.#attacking?.lookingAt)) this.#load(unit);
    else this.clear();
  }

  /** Resolves when every gesture so far has been answered. */
  async idle() {
    await this.#inputs.idle();
    await this.#answered();
  }

  async confirmPending() {
    const settled = this.#inputs.add(() => this.#confirmMove());
    await Promise.race([settled, this.#inputs.idle()]);
    if (this.#inputs.pausedBy) throw this.#inputs.pausedBy;
  }

  /**
   * @param {Point} at
   * @param {Element} target
   */
  tap(at, target) {
    if (this.#tools.held === "bombard") return this.#inputs.add(() => this.#tools.tap(at));
    if (this.#tools.takesPointer) return this.#tools.tap(at);
    const unit = this.#scene.unitAt(at, target);
    return this.#inputs.add(() => this.#tap(at, unit));
  }

  /** @type {BoardApi["grab"]} */
  grab(at, target) {
    if (this.#tools.takesPointer) return this.#tools.grab(at);
    const [moving, waiting] = [this.#moving, this.#pending.at(-1)];
    const grip = waiting?.gripAt(at);
    if (waiting && grip) {
      this.#pending.pop()?.cancel();
      return this.#dragOnceReady(waiting.unit, grip);
    }
    if (moving?.onGhost(at)) return moving.dragGhost(at);
    if (moving?.deploying && moving.isDestination(at)) return moving.lift();
    const unit = this.#scene.unitAt(at, target);
    const [phase, selected] = [this.#scene.summary?.phase, this.selected()];
    // The selected unit's zone, or the ground that it may take, is still loading.
    const loading = selected && !moving && this.#decision?.ready.includes(selected);
    if (loading && phase === "deployment" && !unit) return this.lift(selected);
    const takesGround = phase === "combat" && unit === this.#decision?.select;
    if (!unit || !this.#decision?.ready.includes(unit)) return null;
    if (moving?.members.includes(unit)) return moving.drag(at);
    return phase === "movement" || takesGround ? this.#dragOnceReady(unit, at) : null;
  }

  /** @param {string} id */
  lift(id) {
    const { figures } = this.#scene.piece(id);
    return this.#dragOnceReady(id, figures.length ? centre(figures) : null);
  }

  /** @type {BoardApi["roster"]} */
  roster(summary, events) {
    return rosterOf(summary, events);
  }

  async #caughtUp() {
    await this.#shell.sent();
    await this.#played;
    await this.#loading;
    await this.#answered();
  }

  #answered() {
    return Promise.all([
      this.#moving?.answered,
      this.#attacking?.answered,
      this.#proposal?.answered,
    ]);
  }

  /** Turning to something else confirms a move, since it can be undone. Under fog it cannot. */
  async #confirmMove() {
    if (this.#scene.layout.fog) return;
    if (this.#moving?.proposal && !this.#moving.deploying) await this.#shell.confirm();
  }

  /** If the order fails, later input waits until the player has given it again or cancelled it. */
  async #leaveUnit() {
    for (;;) {
      const moving = this.#moving;
      try {
        return await this.#confirmMove();
      } catch (error) {
        if (!(error instanceof ServerError)) throw error;
        toast(...withRuleLink({ text: error.message, rule: error.rule }));
        if (moving === this.#moving) await this.#inputs.pause(error);
        await this.#caughtUp();
      }
    }
  }

  /**
   * @param {Point} at
   * @param {string | null} unit
   */
  async #tap(at, unit) {
    if (this.#moving?.onGhost(at)) return this.#shell.confirmOnceRead();
    if (unit) return this.#tapUnit(unit);
    if (this.#moving?.isDestination(at)) return this.#moving.sendTo(at);
    const lastSeen = this.#scene.lastSeenAt(at);
    if (lastSeen) return this.#tapUnit(lastSeen);
    const mover = this.#scene.summary?.phase === "movement" && !this.#moving?.proposal;
    const actions =
      mover && this.#moving && this.#selected ? [this.#sendAction(this.#selected, at)] : [];
    await this.#leaveUnit();
    // Under fog the move has not been confirmed, and tapping away gives it up.
    if (this.#selected && !this.#moving?.deploying) this.#drafts.keep(this.#selected, null);
    this.clear();
    if (this.#present && this.#scene.isOnTable(at)) this.#showGround(at, actions);
  }

  /**
   * A tap far beyond a unit's reach shows the ground, but may have meant "go there".
   * @param {string} unit
   * @param {Point} at
   */
  #sendAction(unit, at) {
    const label = words("page.ott.send-here", { unit: this.#shell.data.names.piece[unit] });
    const send = () => this.#pickUp(unit, false).then(() => this.#moving?.sendTo(at));
    return { label, piece: unit, run: () => this.#inputs.add(send) };
  }

  /**
   * @param {Point} at
   * @param {import("/web/shell/types.js").Action[]} actions
   */
  async #showGround(at, actions) {
    const selection = this.#selections;
    const card = await this.#shell.ask("ground", { at: rounded(at) });
    if (selection === this.#selections) this.#shell.showCard({ ...card, actions });
  }

  /** @param {string} unit */
  async #tapUnit(unit) {
    const enemy = this.#scene.piece(unit).side !== this.#scene.summary?.to_act;
    const firer = enemy && this.#proposal?.firerAt(unit);
    if (firer) await this.#load(firer);
    const attacking = this.#attacking;
    const hostile =
      this.#selected && this.#scene.piece(unit).side !== this.#scene.piece(this.#selected).side;
    if (attacking && hostile)
      return attacking.target === unit ? this.#shell.confirmOnceRead() : attacking.aimOrLook(unit);
    const moving = this.#moving;
    if (moving?.group.accepts(unit) && !moving.proposal) return moving.group.toggle(unit);
    return this.#select(unit);
  }

  /**
   * The drag starts at once, though the unit's reach is still loading.
   * @param {string} unit
   * @param {Point | null} grip None for a unit that is not on the table.
   * @returns {Drag}
   */
  #dragOnceReady(unit, grip) {
    const drag = new PendingDrag(this.#scene, unit, grip ?? [0, 0]);
    const stopWaiting = () => (this.#pending = this.#pending.filter((other) => other !== drag));
    const held = () => (this.#moving?.members.includes(unit) ? this.#moving : null);
    this.#pending.push(drag);
    this.#inputs.add(async () => {
      try {
        if (!drag.cancelled && !held()) await this.#pickUp(unit, false);
      } finally {
        const moving = drag.cancelled ? null : held();
        drag.handOver(moving && (grip ? moving.drag(grip) : moving.lift()));
        stopWaiting();
        // A group's draft is kept under the unit that leads it.
        if (moving && unit !== this.#selected) this.#drafts.keep(unit, null);
      }
    });
    return {
      move: (to) => drag.move(to),
      drop: (at) => {
        if (drag.cancelled) return;
        drag.move(at);
        const about = { at: rounded(at), by: rounded(minus(at, grip ?? at)) };
        if (this.#pending.includes(drag)) this.#drafts.keep(unit, { question: "drop", about });
        return this.#inputs.add(() => drag.drop(at));
      },
      cancel: () => {
        drag.cancel();
        stopWaiting();
      },
    };
  }

  /**
   * @param {string} id
   * @param {boolean} [withDraft]
   */
  async #pickUp(id, withDraft = true) {
    this.#next ??= id;
    try {
      if (id !== this.#selected) await this.#leaveUnit();
    } finally {
      if (this.#next === id) this.#next = null;
    }
    await this.#load(id, withDraft);
  }

  /**
   * @param {string} id
   * @param {boolean} [withDraft] Whether its ghost goes back where it was last dropped.
   */
  #load(id, withDraft = true) {
    this.#release();
    if (!this.#present) return Promise.resolve(this.#shell.showPast(id));
    this.#scene.mark("selected", [(this.#selected = id)]);
    // Replaces the last unit's card at once, so that its order cannot be confirmed meanwhile.
    this.#shell.showCard({
      title: `${this.#shell.data.names.piece[id]}…`,
      side: this.#scene.piece(id).side,
      piece: id,
    });
    const selection = this.#selections;
    const loading = this.#shell.ask("unit", { unit: id }).then((card) => {
      if (selection !== this.#selections) return;
      this.#offerOrders(id, { ...card, shown: this.#spokenPlace(id, card) });
      if (withDraft) this.#moving?.restore(this.#drafts.of(id));
    });
    this.#loading = loading.catch(() => {});
    return loading;
  }

  /**
   * @param {string} id
   * @param {import("sangar/games/over_the_top/views/payloads").UnitCard} card
   */
  #offerOrders(id, card) {
    const ours = this.#decision?.ready.includes(id);
    /** @param {string} code */
    const backToAll = (code) => ({ label: words(code), run: () => this.#proposeForAll() });
    if (ours && (card.reach || card.zone)) {
      const moving = this.#scene.summary?.phase === "movement";
      const others = this.#decision?.ready.filter((other) => moving && other !== id) ?? [];
      const actions = new Map(this.#kept).has(id) ? [backToAll("page.ott.destinations")] : [];
      this.#moving = new MoveSelection(
        this.#shell,
        this.#scene,
        id,
        { ...card, actions },
        others,
        this.#drafts,
        this.#destinations,
      );
      return this.#moving.show();
    }
    if (!ours || !card.targets) return this.#shell.showCard(card);
    const attacking = (this.#attacking = new AttackSelection(
      this.#shell,
      this.#scene,
      id,
      card.targets,
    ));
    const actions = Object.entries(card.targets).map(([target, odds]) => ({
      label: `${this.#shell.data.names.piece[target]} · ${odds}`,
      piece: target,
      run: () => attacking.aim(target),
    }));
    const volleys = this.#scene.summary?.phase === "shooting" && !this.#shell.data.lesson;
    const asides = volleys ? [backToAll("page.ott.all-volleys")] : [];
    this.#shell.showCard({ ...card, actions, asides, hint: words("page.ott.target-hint") });
  }

  /**
   * @param {string} id
   * @param {import("sangar/games/over_the_top/views/payloads").UnitCard} card
   */
  #spokenPlace(id, { zone }) {
    const [{ layout }, { points }] = [this.#scene, this.#scene.piece(id)];
    if (points.length) return words("page.spoken.at", { place: placeName(layout, centre(points)) });
    if (!zone) return undefined;
    const { west, north, east, south } = boxAround(zone, 0);
    const [first, last] = [placeName(layout, [west, north]), placeName(layout, [east, south])];
    return words("page.spoken.zone", { first, last });
  }

  /** A proposed order stays, so that it can be checked with the tool. */
  #toolChanged() {
    if (!this.#selected || this.#tools.held === "bombard") this.clear();
  }

  clear() {
    this.#release();
    this.#shell.showCard(this.#tools.card);
  }

  #release() {
    this.#selections += 1;
    this.#inputs.resume();
    this.#moving?.close();
    this.#attacking?.close();
    this.#proposal?.close();
    this.#selected = this.#moving = this.#attacking = this.#proposal = null;
    this.#scene.mark("selected", []);
    this.#scene.mark("leaving", []);
  }
}
