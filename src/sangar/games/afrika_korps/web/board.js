// The board of Afrika Korps, which the shell drives. It holds the decision and the selection.

import { ServerError } from "/web/shell/requests.js";
import { words } from "/web/shell/words.js";
import { animate } from "./animation.js";
import { Camera } from "./camera.js";
import { Fog } from "./fog.js";
import { drawChoices } from "./highlights.js";
import { InputQueue, Pointer } from "./input.js";
import { Marches } from "./marches.js";
import { PendingMove } from "./pending-move.js";
import { waitingFormations, waitingHex } from "./reinforcements.js";
import { Scene } from "./scene.js";
import { Selection } from "./selection.js";
import { Setup } from "./setup.js";
import { StackPopup } from "./stack-popup.js";
import { Tools } from "./tools.js";

/** @typedef {import("sangar/games/afrika_korps/views/payloads").Decision} Decision */
/** @typedef {import("sangar/games/afrika_korps/views/payloads").Layout} Layout */
/** @typedef {import("sangar/games/afrika_korps/summary").Summary} Summary */
/** @typedef {import("sangar/games/afrika_korps/views").QUERIES} Queries */
/** @typedef {import("/web/shell/types.js").Shell<Queries, Layout>} Shell */
/** @typedef {import("/web/shell/types.js").Board<Summary, Decision>} BoardInterface */

/** @implements {BoardInterface} */
export class Board {
  unloggedEvents = ["ak.event.terrain"];
  /** @type {Decision | null} */
  decision = null;
  present = false;
  /** @type {Selection} */
  selection;
  inputs = new InputQueue(
    () => this.#settled(),
    () => [this.#handovers, this.#scene.summary?.to_act].join(),
  );
  /** Resolves when a new decision's first piece is selected, or a pending move resumed. */
  #preparing = Promise.resolve();
  /** How often play has passed to the other side or to a new turn. */
  #handovers = 0;
  /** The pieces that could act before the order now being animated. @type {string[]} */
  #wereReady = [];
  /** A piece picked in the panel, whose selection is still queued. @type {string | null} */
  #queuedSelection = null;
  /** @type {import("./selection.js").SharedState} */
  #shared;
  #switching = false;
  #wasSettingUp = false;
  #shell;
  #scene;
  #popup;
  #camera;
  #pointer;
  #tools;
  #fog;
  #setup;

  /** @param {Shell} shell */
  constructor(shell) {
    const { layout } = shell.data;
    this.#shell = shell;
    this.#scene = new Scene(shell);
    this.#shared = {
      scope: null,
      pendingMove: new PendingMove(shell.data.id),
      marches: new Marches(shell, this.#scene),
      inputs: this.inputs,
    };
    this.#fog = new Fog(shell, this.#scene);
    this.#popup = new StackPopup(this.#scene, shell.viewport);
    this.#camera = new Camera(shell.viewport, layout.radius);
    this.#setup = new Setup(this, shell, this.#scene);
    this.#pointer = new Pointer(this, shell, this.#scene, this.#popup);
    this.#tools = new Tools(shell, this.#scene, () => this.#toolChanged());
    this.selection = new Selection(shell, this.#scene, null, this.#shared);
  }

  /** @param {Summary} summary */
  show(summary) {
    const first = !this.#scene.summary;
    if (!first) this.#shared.pendingMove.forget(); // an undo, or looking back
    this.#wereReady = [];
    this.#scene.clearTrails();
    this.#scene.show(summary);
    this.#fog.show(summary);
    this.#fog.clearMarks();
    if (first && !this.#shell.data.lesson) this.#openView(summary);
  }

  layoutChanged() {
    this.#popup.close();
    this.#scene.loadSymbols();
  }

  /** @type {BoardInterface["play"]} */
  play(entry, after, pause) {
    this.#shared.pendingMove.observe(entry, this.#scene.summary, after);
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
    this.#shared.marches.offer([]);
    this.#fog.show(after);
    return animate(this.#scene, this.#shell, entry, after, pause);
  }

  /** @type {BoardInterface["offer"]} */
  async offer(decision, present) {
    const preparing = this.#prepare(decision, present);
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
    drawChoices(this.#scene, decision);
    this.#shared.marches.offer(decision?.ready ?? []);
    this.#setup.offer(decision);
    // A scope chosen for placing pieces is not meant for moving them.
    if (this.#wasSettingUp && decision && !decision.delegate) this.#shared.scope = null;
    if (decision) this.#wasSettingUp = Boolean(decision.delegate);
    if (!stillPast) this.clear();
    this.#tools.follow(present);
    if (present) this.#fog.markPiecesInEnemyView();
    if (!decision || this.#switching || this.#tools.takesPointer) return;
    if ((await this.#resumeMove()) || (await this.#proposeMarch())) return;
    if (decision !== this.decision) return;
    if (!decision.select) return this.#camera.returnTo(this.#scene.placesOf(decision.ready));
    const { halted } = this.#shared.pendingMove;
    await this.choose(halted && this.isReady(halted) ? halted : decision.select);
    if (decision.aim && decision === this.decision) await this.attack(decision.aim, null);
  }

  selected() {
    return this.#queuedSelection ?? this.selection.piece;
  }

  /** @param {string} id */
  placeOf(id) {
    return this.#scene.placeOf(id);
  }

  /** @type {BoardInterface["pictureOf"]} */
  pictureOf(id, large) {
    return this.#scene.pictureOf(id, large);
  }

  /** @param {string} id */
  async select(id) {
    this.#queuedSelection = id;
    try {
      await this.inputs.add(() => this.choose(id));
    } finally {
      if (this.#queuedSelection === id) this.#queuedSelection = null;
    }
  }

  /** @param {string} id One of its pieces. */
  async chooseFormation(id) {
    await this.choose(id);
    this.#shared.scope = "group";
    this.selection.show();
  }

  /**
   * Selects a piece, and fits the view to all that it can reach or attack.
   * @param {string} id
   */
  async choose(id) {
    if (this.#tools.takesPointer) this.#tools.hold(null);
    await this.loadSelection(id);
    const at = this.#scene.placeOf(id);
    if (this.selection.piece !== id || !at) return;
    const { targets = {}, reach = {} } = this.selection.card ?? {};
    const hexes = [...Object.keys(targets), ...Object.keys(reach), this.decision?.aim ?? null];
    const options = this.#scene.centres(hexes);
    if (options.length) this.#camera.fitTo([at, ...options]);
    else this.#camera.follow(at, []);
  }

  /** @param {string} id */
  async loadSelection(id) {
    if (this.#setup.laying) this.#setup.stopLaying();
    if (this.#wasSettingUp && this.#shared.scope === "group") this.#shared.scope = null;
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
    return this.selection.attack(hex, { shown }, (attack) => this.#otherActions(hex, attack));
  }

  /**
   * What else a tap on an enemy's hex may have meant.
   * @param {string} hex
   * @param {import("sangar/games/afrika_korps/views/payloads").AttackCard} attack
   */
  #otherActions(hex, { attackers = [] }) {
    const names = this.#shell.data.names["the-piece"];
    const enemies = this.#scene.enemiesIn(hex);
    const friends = this.#scene.stack(hex).filter((id) => !enemies.includes(id));
    /** @param {string} id */
    const attackWith = async (id) => {
      await this.loadSelection(id);
      await this.selection.attack(hex, { armed: true }, (card) => this.#otherActions(hex, card));
    };
    return [
      ...attackers.map((id) => ({
        label: words("page.ak.attack-with", { piece: names[id] }),
        piece: id,
        run: () => attackWith(id),
      })),
      ...this.batterySmoke(hex),
      ...friends.map((id) => ({
        label: words("page.ak.select", { piece: names[id] }),
        piece: id,
        run: () => this.choose(id),
      })),
    ];
  }

  /**
   * The action that puts a battery's smoke on a hex, if one can fire any.
   * @param {string} hex
   */
  batterySmoke(hex) {
    const run = () => {
      this.clear();
      return this.selection.smoke(hex);
    };
    return this.decision?.battery_smoke ? [{ label: words("page.ak.battery-smoke"), run }] : [];
  }

  cancel() {
    this.#popup.close();
    this.inputs.drop();
    this.selection.ignoreReplies();
    if (this.selection.proposing && this.selection.card) return this.selection.show();
    if (!this.selection.piece) this.#tools.hold(null);
    this.#setup.stopLaying();
    this.clear();
  }

  clear() {
    this.#replaceSelection(null);
    if (this.#tools.held !== "standing") this.#shell.showCard(this.#tools.card ?? this.#setup.card);
  }

  /** Passing does not confirm the move of a piece that is not yet active. */
  async confirmPending() {
    if (!this.selection.card?.command) await this.#confirmIfSafe();
  }

  /** @type {BoardInterface["tap"]} */
  tap(at, target) {
    const site = this.#setup.laying && this.present && this.#scene.grid.hexAt(at);
    if (this.#tools.takesPointer) this.#tools.tap(at);
    else if (site) this.inputs.add(() => this.#setup.lay(site));
    else this.#pointer.tap(at, target);
  }

  /** @type {BoardInterface["grab"]} */
  grab(at, target) {
    return this.#tools.takesPointer ? this.#tools.grab(at) : this.#pointer.grab(target);
  }

  /** @type {BoardInterface["lift"]} */
  lift(id) {
    return this.#pointer.lift(id);
  }

  /** @param {string} id */
  isReady(id) {
    return Boolean(this.decision?.ready.includes(id));
  }

  /**
   * A drag may start while the last order is still being animated.
   * @param {string} id
   */
  mayDrag(id) {
    return this.#wereReady.includes(id);
  }

  /** @param {Summary} summary */
  roster(summary) {
    const waiting = waitingFormations(this.#scene.layout, summary);
    return Object.entries(summary.pieces).map(([id, piece]) => {
      const lost = ["eliminated", "surrendered", "burst"].includes(piece.status);
      const frozen = piece.at && summary.frozen?.includes(id) && words("page.ak.frozen");
      const state =
        waiting.find(({ pieces }) => pieces.includes(id))?.when ??
        [stateText(piece, this.#scene.layout.pieces[id].arrives), frozen]
          .filter(Boolean)
          .join(", ");
      return { id, side: piece.side, left: lost ? 0 : piece.steps, state };
    });
  }

  /** @param {Summary} summary */
  #openView(summary) {
    const [scene, enemy] = [this.#scene, this.#shell.enemy()];
    const pieces = Object.keys(summary.pieces);
    const ours = pieces.filter((id) => scene.sideOf(id) !== enemy);
    const entries = new Set(ours.map((id) => waitingHex(scene.layout, id)));
    const own = [...scene.placesOf(ours), ...scene.centres([...entries])];
    const theirs = scene.placesOf(pieces.filter((id) => scene.sideOf(id) === enemy));
    const { objectives, exits, size } = scene.layout;
    const edges = exits.map(({ edge }) => edge);
    this.#camera.open(own, theirs, scene.centres(Object.keys(objectives)), edges, size);
  }

  /** A move with no risk can be undone, so selecting something else confirms it. */
  async #confirmIfSafe() {
    if (this.selection.move?.safe) await this.#shell.confirm();
  }

  /** Proposes the rest of an interrupted move, and confirms it if nobody has come to harm. */
  async #resumeMove() {
    const [{ pendingMove }, selection] = [this.#shared, this.selection];
    if (this.#scene.summary?.phase !== "activation") return false;
    const { goals, afterwards, ends } = pendingMove.forget();
    const left = Object.entries(goals).filter(
      ([id, hex]) => this.isReady(id) && (this.#scene.hexOf(id) !== hex || id in afterwards),
    );
    const about = { goals: Object.fromEntries(left), afterwards };
    const rest = left.length > 0 && (await this.#shell.ask("resume", about)).rest;
    if (selection !== this.selection) return true;
    if (!rest) {
      const finished = ends && pendingMove.undisturbed;
      if (finished) await this.#shell.end();
      return finished;
    }
    const and_end = ends ? words("page.ak.move-and-end") : undefined;
    selection.propose({ ...rest, and_end, safe: false, hint: words("page.ak.resume-hint") }, null);
    if (pendingMove.undisturbed) await (ends ? selection.confirmAndEnd() : this.#shell.confirm());
    return true;
  }

  /** Opens a segment with the next move of the first group that can go on to its destination. */
  async #proposeMarch() {
    const [{ marches }, { decision }] = [this.#shared, this];
    if (this.#scene.summary?.phase !== "segment" || !marches.leaders.length) return false;
    for (const id of marches.leaders) {
      await this.choose(id);
      const march = decision === this.decision && this.selection.piece === id && marches.of(id);
      if (!march) return true; // the player or the game has moved on
      try {
        await this.selection.moveTo(march.hex, { marching: march.marching }, true);
        return true;
      } catch (error) {
        if (!(error instanceof ServerError) || !error.rule) throw error;
      }
    }
    this.clear();
    return false;
  }

  /** A proposed order stays, so that it can be checked with the tool. */
  #toolChanged() {
    if (this.#tools.held === "standing" || !this.selection.piece) this.clear();
  }

  /** @param {string | null} piece */
  #replaceSelection(piece) {
    this.#popup.close();
    this.selection.close();
    if (!piece) this.selection.clearHighlights();
    this.selection = new Selection(this.#shell, this.#scene, piece, this.#shared);
  }
}

/**
 * @param {import("sangar/games/afrika_korps/summary").PieceSummary} piece
 * @param {number} arrives
 */
function stateText({ status, state, last_seen }, arrives) {
  if (last_seen) return words("page.ak.last-seen", { turn: last_seen.turn });
  if (status === "waiting") return words("page.ak.arrives", { turn: arrives });
  const key = status === "on-map" ? state : status;
  return key === "good" ? "" : words(`page.ak.state.${key}`);
}
