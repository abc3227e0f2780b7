// The table of Over The Top: what a tap or a drag means now.

import { nameOf } from "../../shell/places.js";
import { words } from "../../shell/words.js";
import { actOut } from "./acting.js";
import { Aiming } from "./aiming.js";
import { boxAround, centre, rounded } from "../geometry.js";
import { Placing } from "./placing.js";
import { Scene } from "./scene.js";
import { Tools } from "./tools.js";

/** @typedef {import("../../shell/types.js").Drag} Drag */
/** @typedef {import("../../shell/types.js").Point} Point */
/** @typedef {import("./types.js").Summary} Summary */

// Below this many pixels to a millimetre, figures are too small to handle.
const HANDY_SCALE = 0.5;
const VIEW_MARGIN = 170;

export class Board {
  /** @type {import("../../shell/types.js").Decision | null} */
  #decision = null;
  #present = false;
  /** @type {string | null} */
  #selected = null;
  /** Counts selections, so that a late answer about an earlier one is dropped. */
  #selections = 0;
  /** The unit to select once the order now under way is done. @type {string | null} */
  #next = null;
  /** @type {Placing | null} */
  #placing = null;
  /** @type {Aiming | null} */
  #aiming = null;
  #loading = Promise.resolve();
  #shell;
  #scene;
  #tools;

  /** @param {import("../../shell/types.js").Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.#scene = new Scene(
      shell.viewport,
      /** @type {import("./types.js").Layout} */ (shell.data.layout),
    );
    this.#tools = new Tools(shell, this.#scene, () => this.#toolChanged());
  }

  /** @param {Summary} summary */
  show(summary) {
    this.#scene.show(summary);
  }

  /** @type {import("../../shell/types.js").Board["play"]} */
  play(entry, after, pause) {
    if (this.#present) this.clear();
    return actOut(this.#scene, this.#shell.viewport, entry, after, pause);
  }

  /** @type {import("../../shell/types.js").Board["offer"]} */
  offer(decision, present) {
    const stillPast = !present && !this.#present;
    [this.#decision, this.#present] = [decision, present];
    this.#scene.mark("ready", decision?.ready ?? []);
    if (!stillPast) this.clear();
    this.#tools.follow(present);
    if (decision?.select && !this.#next && !this.#tools.takesPointer) this.select(decision.select);
  }

  selected() {
    return this.#selected;
  }

  /** @param {string} id */
  placeOf(id) {
    return this.#scene.troops.get(id)?.figures[0];
  }

  /** @param {string} id */
  async select(id) {
    if (this.#tools.takesPointer) this.#tools.hold(null);
    await this.#pickUp(id);
    if (this.#selected !== id) return;
    const { viewport } = this.#shell;
    const targets = [...this.#scene.troops.values()].filter((troop) =>
      troop.body.matches(".target"),
    );
    const figures = [this.#scene.troop(id), ...targets].flatMap((troop) => troop.figures);
    const compact = !targets.length || this.#scene.summary?.phase === "combat";
    if (figures.length && compact) viewport.closeIn(centre(figures), HANDY_SCALE);
    viewport.reveal(figures, targets.length ? VIEW_MARGIN / 3 : VIEW_MARGIN);
  }

  cancel() {
    if (!this.#selected) this.#tools.hold(null);
    if (this.#selected && (this.#placing?.proposal || this.#aiming?.lookingAt))
      this.#load(this.#selected);
    else this.clear();
  }

  /** A move can be undone, so turning to something else confirms it. */
  async settle() {
    if (this.#placing?.proposal && !this.#placing.deploying) await this.#shell.confirm();
  }

  /** @type {import("../../shell/types.js").Board["tap"]} */
  async tap(at, target) {
    if (this.#tools.takesPointer) return this.#tools.tap(at);
    await this.#loading;
    const unit = this.#scene.unitAt(at, target);
    if (this.#placing?.onGhost(at)) return this.#shell.confirmOnceRead();
    if (unit) return this.#tapUnit(unit);
    if (this.#placing?.invites(at)) return this.#placing.sendTo(at);
    await this.settle();
    this.clear();
    const selection = this.#selections;
    const card =
      this.#present && this.#onTable(at) && (await this.#shell.ask("ground", { at: rounded(at) }));
    if (card && selection === this.#selections) this.#shell.showCard(card);
  }

  /** @type {import("../../shell/types.js").Board["grab"]} */
  grab(at, target) {
    if (this.#tools.takesPointer) return this.#tools.grab(at);
    if (this.#placing?.onGhost(at)) return this.#placing.dragGhost(at);
    if (this.#placing?.deploying && this.#placing.invites(at)) return this.#placing.lift();
    const unit = this.#scene.unitAt(at, target);
    const moving =
      this.#scene.summary?.phase === "movement" || (this.#placing && unit === this.#selected);
    if (!unit || !moving || !this.#decision?.ready.includes(unit)) return null;
    if (this.#placing?.members.includes(unit)) return this.#placing.drag(at);
    return this.#dragOnceReady(unit, (placing) => placing.drag(at));
  }

  /** @param {string} id */
  lift(id) {
    return this.#dragOnceReady(id, (placing) => placing.lift());
  }

  /** @param {Summary} summary */
  roster(summary) {
    return Object.entries(summary.units).map(([id, { side, count, figures, broken }]) => {
      const state = !count ? "destroyed" : !figures.length ? "waiting" : broken && "broken";
      const size = this.#scene.layout.sizes[id];
      return { id, side, left: count, size, state: state ? words(`page.table.${state}`) : "" };
    });
  }

  /** @param {string} unit */
  #tapUnit(unit) {
    const aiming = this.#aiming;
    const hostile =
      this.#selected && this.#scene.troop(unit).side !== this.#scene.troop(this.#selected).side;
    if (aiming && hostile)
      return aiming.target === unit ? this.#shell.confirmOnceRead() : aiming.aimOrLook(unit);
    const placing = this.#placing;
    if (placing?.group.admits(unit) && !placing.proposal) return placing.group.toggle(unit);
    return this.select(unit);
  }

  /**
   * The drag starts at once, though the unit's reach is still on its way from the server.
   * @param {string} unit
   * @param {(placing: Placing) => Drag} start
   * @returns {Drag}
   */
  #dragOnceReady(unit, start) {
    const picked = unit === this.#selected ? this.#loading : this.#pickUp(unit);
    const drag = picked.then(() =>
      this.#selected === unit && this.#placing ? start(this.#placing) : null,
    );
    return {
      move: async (to) => (await drag)?.move(to),
      drop: async (at) => (await drag)?.drop(at),
      cancel: async () => (await drag)?.cancel(),
    };
  }

  /** @param {string} id */
  async #pickUp(id) {
    if (id !== this.#selected) {
      this.#next = id;
      await this.settle().finally(() => (this.#next = null));
    }
    await this.#load(id);
  }

  /** @param {string} id */
  #load(id) {
    this.#release();
    if (!this.#present) return Promise.resolve(this.#shell.showPast(id));
    this.#scene.mark("selected", [(this.#selected = id)]);
    const selection = this.#selections;
    const loading = this.#shell.ask("unit", { unit: id }).then((card) => {
      if (selection === this.#selections)
        this.#arm(id, { ...card, shown: this.#whereabouts(id, card) });
    });
    this.#loading = loading.catch(() => {});
    return loading;
  }

  /**
   * @param {string} id
   * @param {import("./types.js").UnitCard} card
   */
  #arm(id, card) {
    const ours = this.#decision?.ready.includes(id);
    if (ours && (card.reach || card.zone)) {
      const moving = this.#scene.summary?.phase === "movement";
      const others = this.#decision?.ready.filter((other) => moving && other !== id) ?? [];
      this.#placing = new Placing(this.#shell, this.#scene, id, card, others);
      return this.#placing.show();
    }
    if (!ours || !card.targets) return this.#shell.showCard(card);
    const aiming = (this.#aiming = new Aiming(this.#shell, this.#scene, id, card.targets));
    const actions = Object.entries(card.targets).map(([target, odds]) => ({
      label: `${target.toUpperCase()} · ${odds}`,
      run: () => aiming.aim(target),
    }));
    this.#shell.showCard({ ...card, actions, hint: words("page.table.target-hint") });
  }

  /**
   * @param {string} id
   * @param {import("./types.js").UnitCard} card
   */
  #whereabouts(id, { zone }) {
    const [{ layout }, { figures }] = [this.#scene, this.#scene.troop(id)];
    if (figures.length) return words("page.spoken.at", { place: nameOf(layout, centre(figures)) });
    if (!zone) return undefined;
    const { west, north, east, south } = boxAround(zone, 0);
    const [first, last] = [nameOf(layout, [west, north]), nameOf(layout, [east, south])];
    return words("page.spoken.zone", { first, last });
  }

  /** A proposed order stays, so that it can be checked with the tool. */
  #toolChanged() {
    if (!this.#selected) this.clear();
  }

  clear() {
    this.#release();
    this.#shell.showCard(this.#tools.card);
  }

  #release() {
    this.#selections += 1;
    this.#placing?.close();
    this.#aiming?.close();
    this.#selected = this.#placing = this.#aiming = null;
    this.#scene.mark("selected", []);
    this.#scene.mark("leaving", []);
  }

  /** @param {Point} at */
  #onTable(at) {
    return at.every((along, axis) => along >= 0 && along <= this.#scene.layout.size[axis]);
  }
}
