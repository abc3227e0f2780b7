// Creates the parts of the game page, and passes each view from the server to them.

import { Connection } from "./connection.js";
import { Fog, takeSideFromAddress } from "./fog.js";
import { GameState } from "./game-state.js";
import { Hints } from "./hints.js";
import { showDice } from "./last-roll.js";
import { Log } from "./log.js";
import { isContact } from "./log-lines.js";
import { Orders } from "./orders.js";
import { Panel } from "./panel.js";
import { Playback, Timeline } from "./playback.js";
import { Players } from "./players.js";
import { Recap } from "./recap.js";
import { showScenarioEvents } from "./scenario-events.js";
import { Sound } from "./sound.js";
import { SeatStrip } from "./seats.js";
import { GameStatus } from "./status.js";
import { readStored, writeStored } from "./storage.js";
import { Team } from "./team.js";
import { showText } from "./text-view.js";
import { hideRolledBack, isRolledBack, Umpire } from "./umpire.js";

/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./types.js").Shell} Shell */
/** @typedef {import("./types.js").GameView} GameView */

const DOUBLE_TAP_MILLISECONDS = 400;

export class GameController {
  timeline = new Timeline();
  /** Set by a lesson's coach. @type {(view: GameView) => unknown} */
  onDraw = () => {};
  /** Identifies the position last offered to the board, to avoid offering it twice. */
  #offered = "";
  #stopped = false;
  #data;
  #status;
  #log;
  #hints;
  #recap;
  #sound;
  #seats;
  #team;
  #umpire;
  /** The piece to select again, once a partner's orders have been shown. @type {string | null} */
  #reselect = null;
  #hintAgain = false;
  #pointerIsDown = false;

  /**
   * @param {import("./types.js").GameData} data
   * @param {import("./viewport.js").Viewport} viewport
   * @param {new (shell: Shell) => Board} Board
   * @param {import("./types.js").EventKinds} eventKinds
   */
  constructor(data, viewport, Board, eventKinds) {
    this.#data = data;
    const side = takeSideFromAddress();
    /** Distinguishes what is stored for this game, and for each side that shares the screen. */
    this.storageKey = side ? `${data.id}.${side}` : data.id;
    this.connection = new Connection(
      data.id,
      side,
      (view) => this.#receive(view),
      () => this.#draw(),
      () => this.#isComposing(),
    );
    this.players = new Players(data, this.connection);
    this.orders = new Orders(this, data.names.side, () => this.#draw());
    this.#status = new GameStatus(this, data);
    this.fog = new Fog(this, data);
    /** @type {Shell} */
    const shell = {
      data,
      viewport,
      ask: (query, about) => this.connection.ask(`ask/${query}`, about),
      standingOrders: (orders) => this.connection.ask("standing-orders", { orders }),
      showCard: (card) => this.#showCard(card),
      confirm: () => this.orders.confirm(),
      confirmOnceRead: async () => {
        if (this.panel.cardAge > DOUBLE_TAP_MILLISECONDS) await this.orders.confirm();
      },
      end: () => this.orders.endAsAsked(),
      sent: () => this.orders.sent(),
      showPast: (id) => this.#showCard(this.panel.rosterCard(id, this.#roster())),
      fogSide: () => this.fog.side,
      enemy: () => this.#enemy(),
    };
    this.#hints = new Hints(shell, this.connection);
    this.board = new Board(shell);
    this.#log = new Log(
      data,
      this.timeline,
      eventKinds,
      (moment) => this.playback.lookAt(moment),
      this.board.unloggedEvents,
    );
    this.#log.pictureOf = (id) => this.board.pictureOf(id);
    this.#recap = new Recap(data, eventKinds, this.timeline, this.storageKey);
    this.#sound = new Sound(eventKinds);
    this.panel = new Panel(shell, this.board, () => this.#showTab());
    this.playback = new Playback(this.timeline, this.board, {
      beatsOn: (entry) => this.#beatsOn(entry),
      played: (entry) => {
        showDice(entry, data.layout, this.playback.lookingBack);
        if (this.playback.lookingBack) return;
        showScenarioEvents(entry);
        this.#sound.playEntry(entry);
        if (this.#isOwn(entry)) this.#recap.closeAfter(this.playback.shown);
      },
      changed: () => this.#draw(),
    });
    this.gameState = new GameState(this.playback, this.players);
    this.#team = new Team(this, data, viewport);
    this.#umpire = new Umpire(this, data, viewport);
    this.#seats = new SeatStrip(data, this.players, (pieces) => this.#team.showPieces(pieces));
    for (const kind of ["pointerdown", "pointerup", "pointercancel"]) {
      window.addEventListener(kind, () => (this.#pointerIsDown = kind === "pointerdown"), true);
    }
    document.addEventListener("visibilitychange", () => {
      if (document.hidden || !this.gameState.view || this.#stopped || this.fog.replayOf) return;
      this.#showRecap(this.playback.seen);
      this.#draw();
    });
  }

  /** The position on the board, which may not be the present one. */
  get summary() {
    return this.timeline.summaries[this.playback.shown];
  }

  /**
   * What a tap or a drag on the board is for.
   * @returns {Pick<Board, "tap" | "grab">}
   */
  get pointed() {
    if (this.#team.isMarking) return this.#team;
    return this.#umpire.isOpen ? this.#umpire : this.board;
  }

  async hint() {
    const { gameState } = this;
    await this.board.idle?.();
    if (!gameState.decision) return;
    this.board.clear();
    await this.#hints.ask((revision) => {
      if (!gameState.decision || !gameState.view) return false;
      // Partners' orders are held back meanwhile, so the advice may be ahead of the board.
      const ahead = revision - gameState.view.revision;
      return ahead === 0 || (ahead > 0 && this.players.partnersDeciding.length > 0);
    });
  }

  selectNext() {
    const { decision } = this.gameState;
    const ready = decision?.ready ?? [];
    const next = ready[(ready.indexOf(this.board.selected() ?? "") + 1) % ready.length];
    if (next) this.board.select(next);
  }

  /** @param {number} direction */
  step(direction) {
    this.playback.lookAt(this.timeline.neighbour(this.playback.shown, direction));
  }

  /**
   * Replaces the log of a finished game with another viewer's.
   * @param {import("./types.js").Entry[]} entries
   * @param {number} moment The one to show.
   */
  showReplay(entries, moment) {
    const { playback, timeline } = this;
    timeline.update({ known: 0, entries, summary: timeline.summaries[timeline.last] });
    hideRolledBack(timeline);
    this.#log.clear();
    this.board.clear();
    this.#offered = "";
    playback.seen = timeline.last;
    playback.lookAt(moment);
  }

  /** Stops all requests and drawing, before the page is emptied. */
  stop() {
    this.connection.close();
    this.panel.showCard(null);
    this.#stopped = true;
  }

  /** @param {GameView} view */
  #receive(view) {
    const previous = this.gameState.view;
    const first = !previous;
    // A seat has changed hands, and this view's log is not the one on the page.
    if (previous && previous.fog?.side !== view.fog?.side) return location.reload();
    if (!first && !view.known) view = withoutKnown(view, this.timeline.entries);
    // The pieces on the board may be ones that the game no longer has.
    if (!first && view.entries.some(isRolledBack)) return this.fog.reopen();
    // Only a partner's orders: selecting again would resume gestures that wait after a failure.
    const byPartner = this.players.hasPartners && view.entries.length > 0;
    if (byPartner && this.gameState.decision && view.decision && !this.gameState.sending) {
      this.#reselect = this.board.selected();
      this.#hintAgain ||= this.#hints.isOpen;
    }
    this.gameState.view = view;
    for (const part of [this.players, this.#seats, this.#team, this.#umpire]) part.update(view);
    if (first && !view.fog?.side && this.fog.incomingSide) return this.fog.drawCurtain();
    if (this.fog.replayOf) return this.#draw();
    this.timeline.update(view);
    if (first) hideRolledBack(this.timeline);
    this.#log.cut(view.known);
    this.playback.seen = Math.min(this.playback.seen, view.known - 1);
    // Go back before changing the layout, which loses pieces when a lesson's step begins again.
    if (!first && this.playback.shown >= view.known) this.playback.jump(view.known - 1);
    if (view.known_game) {
      Object.assign(this.#data.names, view.known_game.names);
      Object.assign(this.#data.layout, view.known_game.layout);
      this.board.layoutChanged?.();
    }
    if (first) {
      this.playback.jump(this.#lastSeen());
      this.#showRecap(this.playback.seen);
    }
    this.playback.lookingBack &&= this.playback.shown < this.timeline.last;
    this.playback.catchUp();
  }

  /** The moment to open at. A player watches what they missed; a new spectator sees the present. */
  #lastSeen() {
    const { timeline, players } = this;
    const seen = readStored(`seen.${this.storageKey}`, players.ours.length ? 0 : timeline.last);
    const rolledBack = timeline.entries.findLastIndex(isRolledBack);
    return Math.min(Math.max(this.#lastActed(), seen, rolledBack), timeline.last);
  }

  /** Whether showing a partner's order now would spoil one that this player is making. */
  #isComposing() {
    const isBusy =
      this.#pointerIsDown ||
      this.#hints.isOpen ||
      this.panel.card?.orders ||
      document.querySelector("dialog[open]");
    return Boolean(isBusy && this.gameState.decision && this.players.partnersDeciding.length);
  }

  #lastActed() {
    return this.timeline.entries.map((entry) => this.#isOwn(entry)).lastIndexOf(true);
  }

  /** @param {import("./types.js").Entry} entry */
  #isOwn({ side, follows }) {
    return !follows && !this.players.isOpponent(side);
  }

  /** @param {number} seen */
  #showRecap(seen) {
    this.#recap.show(seen, this.#lastActed(), this.fog.isLive);
  }

  /**
   * The pause after an entry, in beats: longest for dice or a contact, and none for the player's own moves.
   * @param {import("./types.js").Entry} entry
   */
  #beatsOn({ side, events }) {
    if (events.some((event) => event.rolls.length || isContact(event))) return 3.5;
    const watched = side && (this.players.isOpponent(side) || this.gameState.delegated.has(side));
    if (!events.length || !watched) return 0;
    return this.#data.layout.brief.includes(events[0].code) ? 0.3 : 1.2;
  }

  #enemy() {
    const sides = Object.keys(this.#data.names.side);
    const playing = this.summary.to_act;
    const [own, ...more] = this.fog.side ? [this.fog.side] : this.players.ours;
    return sides.find((side) => side !== (own && !more.length ? own : playing)) ?? "";
  }

  #draw() {
    const { playback, gameState } = this;
    if (!gameState.view || this.#stopped) return;
    if (!this.fog.replayOf) {
      writeStored(`seen.${this.storageKey}`, playback.seen);
      this.#recap.noteSeen(playback.seen);
    }
    const marked = playback.lookingBack ? playback.shown : null;
    this.#log.show(playback.seen, marked, this.fog.logSide);
    this.#offer(gameState.view);
    this.#status.showStatus(gameState.view);
    this.#drawButtons();
    this.#sound.followState(gameState.state, this.players.isOpponent(this.summary.to_act));
    this.fog.update();
  }

  /** @param {GameView} view */
  #offer(view) {
    const { playback, gameState } = this;
    const { asked, decision, delegating } = gameState;
    if (delegating && !gameState.sending) this.orders.giveDelegated();
    // A commander's decision also changes when pieces change hands.
    const version = [view.revision, view.updated, view.decision?.ready];
    const offered = [playback.shown, playback.atPresent && version, delegating].join();
    if (offered === this.#offered) return;
    this.#offered = offered;
    if (decision && !decision.delegate) gameState.delegated.clear();
    if (asked || view.report) playback.stopSkipping();
    this.board.offer(asked, playback.atPresent);
    this.panel.showReady(asked, view.summary.to_act);
    this.#status.offer(view);
    if (playback.atPresent) {
      if (this.#reselect && asked?.ready.includes(this.#reselect))
        this.board.select(this.#reselect);
      this.#reselect = null;
      if (this.#hintAgain) this.hint();
      this.#hintAgain = false;
    }
    this.#showTab();
  }

  #roster() {
    const entries = this.timeline.entries.slice(0, this.playback.shown + 1);
    return this.board.roster(
      this.summary,
      entries.flatMap(({ events }) => events),
    );
  }

  #showTab() {
    this.#umpire.show();
    if (this.panel.tab === "forces") this.panel.showForces(this.#roster(), this.fog.side);
    if (this.panel.tab === "text" && this.playback.atPresent) showText(this.connection);
    if (this.panel.tab === "log" && !this.playback.lookingBack) this.#log.scrollToEnd();
  }

  /** @param {import("./types.js").Card | null} card */
  #showCard(card) {
    if (this.#stopped) return;
    this.#hints.clear();
    this.panel.showCard(card);
    this.#drawButtons();
  }

  #drawButtons() {
    if (!this.gameState.view) return;
    this.#status.showButtons();
    this.onDraw(this.gameState.view);
  }
}

/**
 * Trims a view that holds the whole log to the entries that differ from those shown.
 * @param {GameView} view
 * @param {import("./types.js").Entry[]} shown
 */
function withoutKnown(view, shown) {
  /** @param {import("./types.js").Entry} [entry] */
  const facts = (entry) =>
    JSON.stringify(entry?.events.map((e) => [e.code, e.params, e.rolls.map((r) => r.faces)]));
  /** @param {number} n */
  const same = (n) =>
    facts(view.entries[n]) === facts(shown[n]) &&
    JSON.stringify(view.entries[n].patch) === JSON.stringify(shown[n].patch);
  let known = 1;
  while (known < view.entries.length && same(known)) known++;
  return { ...view, known, entries: view.entries.slice(known) };
}
