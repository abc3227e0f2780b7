// The map of Afrika Korps as the shell sees it: the position, the decision and who is selected.

import { words } from "/web/shell/words.js";
import { actOut } from "./acting.js";
import { Advance } from "./advance.js";
import { Fan } from "./fan.js";
import { Inputs } from "./inputs.js";
import { Pointer } from "./pointer.js";
import { Scene } from "./scene.js";
import { Selection } from "./selection.js";
import { drawChances } from "./sketches.js";
import { Tools } from "./tools.js";
import { byDistance, View } from "./view.js";

/** @typedef {import("/web/shell/types.js").Board} Contract */
/** @typedef {import("./types.js").Decision} Decision */
/** @typedef {import("./types.js").Summary} Summary */

export class Board {
  unloggedEvents = ["ak.event.terrain"];
  /** @type {Decision | null} */
  decision = null;
  present = false;
  /** @type {Selection} */
  selection;
  inputs = new Inputs(
    () => this.#settled(),
    () => [this.#handovers, this.#scene.summary?.to_act].join(),
  );
  /** Until the first piece of a new decision is selected, and any advance has gone on. */
  #preparing = Promise.resolve();
  /** How often the initiative has changed hands. */
  #handovers = 0;
  /** The pieces that could act before the order now being played out. @type {string[]} */
  #wereReady = [];
  /** A piece picked in the panel, whose selection waits its turn. @type {string | null} */
  #wanted = null;
  /** @type {import("./selection.js").Habits} */
  #habits;
  #switching = false;
  #shell;
  #scene;
  #fan;
  #view;
  #pointer;
  #tools;

  /** @param {import("/web/shell/types.js").Shell} shell */
  constructor(shell) {
    const layout = /** @type {import("./types.js").Layout} */ (shell.data.layout);
    this.#shell = shell;
    this.#habits = { scope: null, advance: new Advance(shell.data.id), inputs: this.inputs };
    this.#scene = new Scene(shell.viewport.stage, layout);
    this.#fan = new Fan(this.#scene, shell.viewport);
    this.#view = new View(shell.viewport, layout.radius);
    this.#pointer = new Pointer(this, shell, this.#scene, this.#fan);
    this.#tools = new Tools(shell, this.#scene, () => this.#toolChanged());
    this.selection = new Selection(shell, this.#scene, null, this.#habits);
  }

  /** @param {Summary} summary */
  show(summary) {
    const first = !this.#scene.summary;
    if (!first) this.#habits.advance.forget(); // an undo, or looking back
    this.#wereReady = [];
    this.#scene.wipeTrails();
    this.#scene.show(summary);
    if (first && !this.#shell.data.lesson) this.#openView(summary);
  }

  /** @type {Contract["play"]} */
  play(entry, after, pause) {
    this.#habits.advance.witness(entry, after);
    // At one screen, the other player is about to look.
    if (this.#tools.held === "standing" && after.to_act !== this.#scene.summary?.to_act)
      this.#tools.hold(null);
    const before = this.#scene.summary;
    const interrupted = [before?.phase, after.phase].includes("opportunity");
    if (before?.turn !== after.turn || (before?.to_act !== after.to_act && !interrupted)) {
      this.#handovers += 1;
      this.#wereReady = [];
    }
    if (this.present) this.clear();
    return actOut(this.#scene, this.#shell.viewport, entry, after, pause);
  }

  /** @type {Contract["offer"]} */
  async offer(offered, present) {
    const preparing = this.#prepare(/** @type {Decision | null} */ (offered), present);
    this.#preparing = preparing.catch((error) => this.inputs.drop(error));
    await preparing;
  }

  idle() {
    return this.inputs.idle();
  }

  async #settled() {
    let preparing;
    while (preparing !== this.#preparing) {
      await (preparing = this.#preparing);
      await this.#shell.sent();
    }
  }

  /**
   * @param {Decision | null} decision
   * @param {boolean} present
   */
  async #prepare(decision, present) {
    if (present) this.#wereReady = decision?.ready ?? [];
    const stillPast = !present && !this.present;
    [this.decision, this.present] = [decision, present];
    this.#scene.mark("ready", decision?.ready ?? []);
    drawChances(this.#scene, decision);
    if (!stillPast) this.clear();
    this.#tools.follow(present);
    if (!decision || this.#switching || this.#tools.takesPointer) return;
    if (!decision.select) return this.#view.returnTo(this.#scene.placesOf(decision.ready));
    if ((await this.#resumeAdvance()) || decision !== this.decision) return;
    await this.choose(decision.select);
    if (decision.aim && decision === this.decision) await this.attack(decision.aim, null);
  }

  selected() {
    return this.#wanted ?? this.selection.piece;
  }

  /** @param {string} id */
  placeOf(id) {
    return this.#scene.placesOf([id])[0];
  }

  /** @param {string} id */
  async select(id) {
    this.#wanted = id;
    try {
      await this.inputs.take(() => this.choose(id));
    } finally {
      if (this.#wanted === id) this.#wanted = null;
    }
  }

  /**
   * @param {string} id
   * @param {boolean} [underFinger] It must then stay where it is, for a second tap.
   */
  async choose(id, underFinger = false) {
    if (this.#tools.takesPointer) this.#tools.hold(null);
    await this.pickUp(id);
    const [at] = this.#scene.placesOf([id]);
    if (this.selection.piece !== id || !at) return;
    this.#view.closeIn(at);
    if (underFinger) return;
    const { targets = {}, reach = {} } = this.selection.card ?? {};
    const [aim] = this.#scene.centres([this.decision?.aim ?? null]);
    const options = [targets, reach].map((hexes) => this.#scene.centres(Object.keys(hexes)));
    if (aim) this.#shell.viewport.reveal([at, aim], 2 * this.#scene.layout.radius);
    else this.#view.follow(at, byDistance(at, options.flat()));
  }

  /** @param {string} id */
  async pickUp(id) {
    const { command } = this.selection.card ?? {};
    const movesOn = id !== this.selection.piece && (!command || command.includes(id));
    this.#switching = true;
    await (movesOn ? this.#confirmIfSafe() : Promise.resolve()).finally(
      () => (this.#switching = false),
    );
    this.#replaceSelection(this.present ? id : null);
    if (!this.present) return this.#shell.showPast(id);
    // The last piece's marks stay until these replace them, which spares painting the map twice.
    const { selection } = this;
    try {
      await selection.load();
    } catch (error) {
      if (selection === this.selection) this.clear();
      throw error;
    }
  }

  /**
   * @param {string} hex
   * @param {string | null} touched
   */
  attack(hex, touched) {
    const { piece } = this.selection;
    if (!piece || !this.isReady(piece)) this.clear();
    const enemies = this.#scene.enemiesIn(hex);
    const shown = enemies.find((id) => id === touched) ?? enemies[0];
    return this.selection.attack(hex, { shown }, (attack) => this.#otherMeanings(hex, attack));
  }

  /**
   * What else a tap on an enemy's hex may have meant.
   * @param {string} hex
   * @param {import("./types.js").Attack} attack
   */
  #otherMeanings(hex, { attackers = [] }) {
    const names = this.#shell.data.names.piece;
    const enemies = this.#scene.enemiesIn(hex);
    const friends = this.#scene.stack(hex).filter((id) => !enemies.includes(id));
    /** @param {string} id */
    const attackWith = async (id) => {
      await this.pickUp(id);
      await this.selection.attack(hex, { armed: true }, (card) => this.#otherMeanings(hex, card));
    };
    return [
      ...attackers.map((id) => ({
        label: words("page.hex.attack-with", { piece: names[id] }),
        run: () => attackWith(id),
      })),
      ...friends.map((id) => ({
        label: words("page.hex.select", { piece: names[id] }),
        run: () => this.choose(id),
      })),
    ];
  }

  cancel() {
    this.#fan.close();
    this.inputs.drop();
    this.selection.ignoreAnswers();
    if (this.selection.proposing && this.selection.card) return this.selection.show();
    if (!this.selection.piece) this.#tools.hold(null);
    this.clear();
  }

  clear() {
    this.#replaceSelection(null);
    if (this.#tools.held !== "standing") this.#shell.showCard(this.#tools.card);
  }

  /** Passing does not confirm the move of a piece that is not yet active. */
  async confirmPending() {
    if (!this.selection.card?.command) await this.#confirmIfSafe();
  }

  /** @type {Contract["tap"]} */
  tap(at, target) {
    if (this.#tools.takesPointer) this.#tools.tap(at);
    else this.#pointer.tap(at, target);
  }

  /** @type {Contract["grab"]} */
  grab(at, target) {
    return this.#tools.takesPointer ? this.#tools.grab(at) : this.#pointer.grab(target);
  }

  /** @type {Contract["lift"]} */
  lift(id) {
    return this.#pointer.lift(id);
  }

  /** @param {string} id */
  isReady(id) {
    return Boolean(this.decision?.ready.includes(id));
  }

  /**
   * A drag may start while the last order is still being played out.
   * @param {string} id
   */
  mayDrag(id) {
    return this.#wereReady.includes(id);
  }

  /** @param {Summary} summary */
  roster(summary) {
    return Object.entries(summary.pieces).map(([id, { side, steps, state, status }]) => {
      const { arrives } = this.#scene.layout.pieces[id];
      const lost = ["eliminated", "surrendered", "burst"].includes(status);
      const mark = status === "on-map" ? state : status;
      const text =
        mark === "waiting"
          ? words("page.hex.arrives", { turn: arrives })
          : mark !== "good" && words(`page.hex.state.${mark}`);
      return { id, side, left: lost ? 0 : steps, state: text || "" };
    });
  }

  /** @param {Summary} summary */
  #openView(summary) {
    const [scene, enemy] = [this.#scene, this.#shell.enemy()];
    const pieces = Object.keys(summary.pieces);
    const own = scene.placesOf(pieces.filter((id) => scene.sideOf(id) !== enemy));
    const theirs = scene.placesOf(pieces.filter((id) => scene.sideOf(id) === enemy));
    const { objectives, exits, size } = scene.layout;
    const edges = exits.map(({ edge }) => edge);
    this.#view.open(own, theirs, scene.centres(Object.keys(objectives)), edges, size);
  }

  /** A move with no risk can be undone, so turning to something else confirms it. */
  async #confirmIfSafe() {
    if (this.selection.march?.safe) await this.#shell.confirm();
  }

  /** The rest goes on by itself where the enemy only held its fire. */
  async #resumeAdvance() {
    const [{ advance }, selection] = [this.#habits, this.selection];
    if (this.#scene.summary?.phase !== "activation") return false;
    const { goals, afterwards } = advance.forget();
    const left = Object.entries(goals).filter(
      ([id, hex]) => this.isReady(id) && (this.#scene.hexOf(id) !== hex || id in afterwards),
    );
    const about = { goals: Object.fromEntries(left), afterwards };
    const rest = left.length > 0 && (await this.#shell.ask("resume", about)).rest;
    if (selection !== this.selection) return true;
    if (!rest?.orders) return false;
    selection.propose({ ...rest, safe: false, hint: words("page.hex.resume-hint") }, null);
    if (advance.undisturbed) await this.#shell.confirm();
    return true;
  }

  /** A proposed order stays, so that it can be checked with the tool. */
  #toolChanged() {
    if (this.#tools.held === "standing" || !this.selection.piece) this.clear();
  }

  /** @param {string | null} piece */
  #replaceSelection(piece) {
    this.#fan.close();
    this.selection.retire();
    if (!piece) this.selection.wipe();
    this.selection = new Selection(this.#shell, this.#scene, piece, this.#habits);
  }
}
