// The map of Afrika Korps: what a tap or a drag means now.

import { fill } from "../../shell/dom.js";
import { words } from "../../shell/words.js";
import { plus } from "../geometry.js";
import { plateOf, stand } from "../marks.js";
import { actOut } from "./acting.js";
import { Advance } from "./advance.js";
import { Scene } from "./scene.js";
import { Selection } from "./selection.js";
import { Tools } from "./tools.js";

/** @typedef {import("../../shell/types.js").Board} Contract */
/** @typedef {import("../../shell/types.js").Drag} Drag */
/** @typedef {import("./types.js").Summary} Summary */

// Below this many pixels to a unit, counters cannot be read.
const HANDY_SCALE = 0.8;

export class Board {
  /** @type {import("./types.js").Decision | null} */
  #decision = null;
  #present = false;
  /** @type {Selection} */
  #selection;
  /** @type {import("./selection.js").Habits} */
  #habits;
  #switching = false;
  #loading = Promise.resolve();
  #shell;
  #scene;
  #tools;

  /** @param {import("../../shell/types.js").Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.#habits = { scope: "piece", advance: new Advance(shell.data.id) };
    this.#scene = new Scene(
      shell.viewport,
      /** @type {import("./types.js").Layout} */ (shell.data.layout),
    );
    this.#selection = new Selection(shell, this.#scene, null, this.#habits);
    this.#tools = new Tools(shell, this.#scene, () => this.#toolChanged());
  }

  /** @param {Summary} summary */
  show(summary) {
    if (this.#scene.summary) this.#habits.advance.forget(); // an undo, or looking back
    this.#scene.show(summary);
  }

  /** @type {Contract["play"]} */
  play(entry, after, pause) {
    this.#habits.advance.witness(entry, after);
    // At one screen, the other player is about to look.
    if (this.#tools.held === "standing" && after.to_act !== this.#scene.summary?.to_act)
      this.#tools.hold(null);
    if (this.#present) this.clear();
    return actOut(this.#scene, this.#shell.viewport, entry, after, pause);
  }

  /** @type {Contract["offer"]} */
  async offer(offered, present) {
    const decision = /** @type {import("./types.js").Decision | null} */ (offered);
    const stillPast = !present && !this.#present;
    [this.#decision, this.#present] = [decision, present];
    this.#scene.mark("ready", decision?.ready ?? []);
    this.#drawHints();
    if (!stillPast) this.clear();
    this.#tools.follow(present);
    if (!decision || this.#switching || this.#tools.takesPointer) return;
    if ((await this.#resumeAdvance()) || decision !== this.#decision || !decision.select) return;
    await this.select(decision.select);
    if (decision.aim && decision === this.#decision) await this.#attack(decision.aim, null);
  }

  selected() {
    return this.#selection.piece;
  }

  /**
   * @param {string} id
   * @param {boolean} [underFinger] It must then stay where it is, for a second tap.
   */
  async select(id, underFinger = false) {
    if (this.#tools.takesPointer) this.#tools.hold(null);
    await this.#pickUp(id);
    if (this.selected() !== id) return;
    const points = this.#scene.centres([this.#scene.hexOf(id), this.#decision?.aim ?? null]);
    if (points.length) this.#shell.viewport.closeIn(points[0], HANDY_SCALE);
    if (!underFinger) this.#shell.viewport.reveal(points, 4 * this.#scene.layout.radius);
  }

  cancel() {
    this.#scene.fanOut(null);
    if (this.#selection.proposing && this.#selection.card) return this.#selection.show();
    if (!this.selected()) this.#tools.hold(null);
    this.clear();
  }

  /** A move with no risk can be undone, so turning to something else confirms it. */
  async settle() {
    if (this.#selection.march?.safe) await this.#shell.confirm();
  }

  /** @type {Contract["tap"]} */
  async tap(at, target) {
    if (this.#tools.takesPointer) return this.#tools.tap(at);
    const touched = target.closest(".counter")?.getAttribute("data-unit") ?? null;
    const inFan = Boolean(target.closest(".fan"));
    await this.#loading;
    this.#scene.fanOut(null);
    if (inFan) return touched ? this.#tapInFan(touched) : undefined;
    const hex = touched ? this.#scene.hexOf(touched) : this.#scene.grid.hexAt(at);
    if (!this.#present && touched) return this.#shell.showPast(touched);
    if (!hex || !this.#present) return this.clear();
    if (hex !== this.#selection.confirmsAt || !this.#decision) return this.#tapHex(hex, touched);
    const undoable = this.#selection.march?.safe || !this.#selection.proposing;
    return undoable ? this.#shell.confirm() : this.#shell.confirmOnceRead();
  }

  /** @type {Contract["grab"]} */
  grab(at, target) {
    if (this.#tools.takesPointer) return this.#tools.grab(at);
    const touched = target.closest(".counter")?.getAttribute("data-unit");
    if (!touched) return null;
    const selected = this.selected();
    const sameStack =
      selected &&
      !target.closest(".fan") &&
      this.#scene.hexOf(selected) === this.#scene.hexOf(touched);
    return this.lift(sameStack && this.#isReady(selected) ? selected : touched);
  }

  /**
   * @param {string} id
   * @returns {Drag | null}
   */
  lift(id) {
    const { grid, effects, summary } = this.#scene;
    if (!this.#isReady(id) || !["setup", "activation"].includes(summary?.phase ?? "")) return null;
    this.#scene.fanOut(null);
    const picked = id === this.selected() ? this.#loading : this.#pickUp(id);
    const ghost = this.#scene.ghostOf(id);
    return {
      move: (to) => {
        stand(ghost, to);
        fill(effects, grid.area([grid.hexAt(to) ?? []].flat(), "pointed"), ghost);
      },
      drop: async (at) => {
        fill(effects);
        await picked;
        const hex = grid.hexAt(at);
        if (!hex || hex === this.#scene.hexOf(id) || this.selected() !== id) return;
        await (this.#enemiesIn(hex).length ? this.#attack(hex, null) : this.#selection.moveTo(hex));
      },
      cancel: () => fill(effects),
    };
  }

  /** @param {Summary} summary */
  roster(summary) {
    return Object.entries(summary.pieces).map(([id, { side, steps, state, status }]) => {
      const { steps: size, arrives } = this.#scene.layout.pieces[id];
      const lost = ["eliminated", "surrendered", "burst"].includes(status);
      const mark = status === "on-map" ? state : status;
      const text =
        mark === "waiting"
          ? words("page.hex.arrives", { turn: arrives })
          : mark !== "good" && words(`page.hex.state.${mark}`);
      return { id, side, left: lost ? 0 : steps, size, state: text || "" };
    });
  }

  /**
   * @param {string} hex
   * @param {string | null} touched The counter under the finger, if any.
   */
  async #tapHex(hex, touched) {
    const { card, piece, scope } = this.#selection;
    const stack = this.#scene.stack(hex);
    const ready = stack.filter((id) => this.#isReady(id));
    const reachable = hex in (card?.reach ?? {});
    const aimedAt = hex in (card?.targets ?? {}) || this.#decision?.demands.includes(hex);
    const hostile = this.#decision && this.#enemiesIn(hex).length > 0;
    const heading = reachable || (scope !== "piece" && !hostile);

    if (hostile && (aimedAt || (!ready.length && !reachable))) {
      await this.#attack(hex, touched);
    } else if (!stack.length || (heading && !(touched && ready.length))) {
      if (!card?.reach) this.clear();
      return this.#selection.tapGround(hex);
    } else {
      await this.select(this.#foremost(ready.length ? ready : stack, touched), true);
      if (piece && reachable) this.#selection.offerAlso(this.#joining(piece, hex));
    }
    // A fan would cover hexes that are about to be tapped, so then it takes a second tap.
    const inTheWay = this.#selection.confirmsAt
      ? !this.#selection.card?.command
      : this.#selection.card?.reach && this.selected() !== piece;
    if (this.#present && !inTheWay) this.#scene.fanOut(hex, this.#decision?.ready, this.selected());
  }

  /**
   * A tap on a friend selects it, but may have meant "go there".
   * @param {string} piece
   * @param {string} hex
   */
  #joining(piece, hex) {
    const run = async () => {
      await this.#pickUp(piece);
      await this.#selection.moveTo(hex);
    };
    return {
      label: words("page.hex.move-here", { piece: this.#shell.data.names.piece[piece] }),
      run,
    };
  }

  /**
   * The piece that a tap on a stack most likely means.
   * @param {string[]} pieces
   * @param {string | null} touched
   */
  #foremost(pieces, touched) {
    const commander = this.#decision?.shortlist?.find((id) => pieces.includes(id));
    const kept = pieces.find((id) => id === this.selected());
    return commander ?? kept ?? pieces.find((id) => id === touched) ?? pieces[0];
  }

  /** @param {string} id */
  #tapInFan(id) {
    const hostile = this.#decision && this.#scene.sideOf(id) !== this.#scene.summary?.to_act;
    return hostile ? this.#selection.inspect(id) : this.select(id);
  }

  /**
   * @param {string} hex
   * @param {string | null} touched
   */
  #attack(hex, touched) {
    const selected = this.selected();
    if (!selected || !this.#isReady(selected) || this.#selection.card?.command) this.clear();
    const enemies = this.#enemiesIn(hex);
    return this.#selection.attack(hex, {
      shown: enemies.find((id) => id === touched) ?? enemies[0],
    });
  }

  /** The rest goes on by itself where the enemy only held its fire. */
  async #resumeAdvance() {
    const [{ advance }, selection] = [this.#habits, this.#selection];
    if (this.#scene.summary?.phase !== "activation") return false;
    const left = advance
      .forget()
      .filter(([id, hex]) => this.#isReady(id) && this.#scene.hexOf(id) !== hex);
    const rest =
      left.length > 0 && (await this.#shell.ask("resume", { goals: Object.fromEntries(left) }));
    if (selection !== this.#selection) return true;
    if (!rest?.orders) return false;
    selection.propose({ ...rest, safe: false, hint: words("page.hex.resume-hint") }, null);
    if (advance.undisturbed) await this.#shell.confirm();
    return true;
  }

  /** @param {string} id */
  async #pickUp(id) {
    this.#switching = true;
    await (id === this.selected() ? Promise.resolve() : this.settle()).finally(
      () => (this.#switching = false),
    );
    this.#replaceSelection(this.#present ? id : null);
    if (!this.#present) return this.#shell.showPast(id);
    const loading = this.#selection.load();
    this.#loading = loading.catch(() => {});
    await loading;
  }

  /** A proposed order stays, so that it can be checked with the tool. */
  #toolChanged() {
    if (this.#tools.held === "standing" || !this.selected()) this.clear();
  }

  clear() {
    this.#replaceSelection(null);
    if (this.#tools.held !== "standing") this.#shell.showCard(this.#tools.card);
  }

  /** @param {string | null} piece */
  #replaceSelection(piece) {
    this.#scene.fanOut(null);
    this.#selection.close();
    this.#selection = new Selection(this.#shell, this.#scene, piece, this.#habits);
  }

  #drawHints() {
    const { grid, layout, hints } = this.#scene;
    const { zone = [], demands = [], barrages = [] } = this.#decision ?? {};
    const flags = demands.map((hex) =>
      plateOf(plus(grid.centre(hex), [0, -layout.radius * 0.85]), "⚐ ?", "demand"),
    );
    fill(
      hints,
      grid.area(zone, "zone", 0.96),
      grid.area([...barrages, ...demands], "target", 0.96),
      ...flags,
    );
  }

  /** @param {string} id */
  #isReady(id) {
    return Boolean(this.#decision?.ready.includes(id));
  }

  /** @param {string} hex */
  #enemiesIn(hex) {
    return this.#scene
      .stack(hex)
      .filter((id) => this.#scene.sideOf(id) !== this.#scene.summary?.to_act);
  }
}
