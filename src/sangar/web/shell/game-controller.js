// One game at one screen. It joins the parts, and passes to each what the server sends.

import { Connection } from "./connection.js";
import { GameState } from "./game-state.js";
import { Hints } from "./hints.js";
import { Log, spotlight } from "./log.js";
import { Orders } from "./orders.js";
import { Panel } from "./panel.js";
import { Playback, Timeline } from "./playback.js";
import { Players } from "./players.js";
import { GameStatus } from "./status.js";
import { readStored, writeStored } from "./storage.js";
import { showText } from "./text-view.js";

/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./types.js").Shell} Shell */
/** @typedef {import("./types.js").View} View */

const DOUBLE_TAP_MILLISECONDS = 400;

export class GameController {
  timeline = new Timeline();
  /** For a coach to follow the game. @type {(view: View) => unknown} */
  drawn = () => {};
  /** What the board was last offered, so that it is told only of changes. */
  #offered = "";
  #data;
  #frame;
  #log;
  #hints;

  /**
   * @param {import("./types.js").GameData} data
   * @param {import("./viewport.js").Viewport} viewport
   * @param {new (shell: Shell) => Board} Board
   */
  constructor(data, viewport, Board) {
    this.#data = data;
    this.connection = new Connection(
      data.id,
      (view) => this.#receive(view),
      () => this.#draw(),
    );
    this.company = new Players(data, this.connection);
    this.orders = new Orders(this, data.names.side, () => this.#draw());
    this.#frame = new GameStatus(this, data);
    /** @type {Shell} */
    const shell = {
      data,
      viewport,
      ask: (question, about) => this.connection.ask(`ask/${question}`, about),
      standingOrders: (orders) => this.connection.ask("standing-orders", { orders }),
      showCard: (card) => this.#showCard(card),
      confirm: () => this.orders.confirm(),
      confirmOnceRead: async () => {
        if (this.panel.cardAge > DOUBLE_TAP_MILLISECONDS) await this.orders.confirm();
      },
      sent: () => this.orders.sent(),
      showPast: (id) => this.#showCard(this.panel.rosterCard(id, this.#roster())),
      enemy: () => this.#enemy(),
    };
    this.#hints = new Hints(shell, this.connection);
    this.board = new Board(shell);
    this.#log = new Log(
      data.layout,
      (moment) => this.playback.lookAt(moment),
      this.board.unloggedEvents,
    );
    this.panel = new Panel(shell, this.board, () => this.#showTab());
    this.playback = new Playback(this.timeline, this.board, {
      beatsOn: (entry) => this.#beatsOn(entry),
      played: (entry) => spotlight(entry, data.layout, this.playback.lookingBack),
      changed: () => this.#draw(),
    });
    this.gameState = new GameState(this.playback, this.company);
  }

  /** The position on the board, which may not be the present one. */
  get summary() {
    return this.timeline.summaries[this.playback.shown];
  }

  async hint() {
    const { gameState } = this;
    await this.board.idle?.();
    if (!gameState.decision) return;
    this.board.clear();
    await this.#hints.ask(() => (gameState.decision ? gameState.view?.revision : undefined));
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

  /** @param {View} view */
  #receive(view) {
    const first = !this.gameState.view;
    if (!first && !view.known) view = withoutKnown(view, this.timeline.entries);
    this.gameState.view = view;
    this.company.update(view);
    this.timeline.update(view);
    this.#log.cut(view.known);
    this.playback.seen = Math.min(this.playback.seen, view.known - 1);
    if (first) this.playback.jump(this.#lastSeen());
    else if (this.playback.shown >= view.known) this.playback.jump(view.known - 1);
    this.playback.lookingBack &&= this.playback.shown < this.timeline.last;
    this.playback.catchUp();
  }

  /** Coming back replays what the others did meanwhile. A new spectator starts at the present. */
  #lastSeen() {
    const { timeline, company } = this;
    const own = timeline.entries.map(({ side, follows }) => !follows && !company.isOthers(side));
    const seen = readStored(`seen.${this.#data.id}`, company.ours.length ? 0 : timeline.last);
    return Math.min(Math.max(own.lastIndexOf(true), seen), timeline.last);
  }

  /**
   * How long to linger on an entry before the next: on dice, and on what others have done.
   * @param {import("./types.js").Entry} entry
   */
  #beatsOn({ side, events }) {
    if (events.some((event) => event.rolls.length)) return 3.5;
    const watched = side && (this.company.isOthers(side) || this.gameState.delegated.has(side));
    if (!events.length || !watched) return 0;
    return this.#data.layout.brief.includes(events[0].code) ? 0.3 : 1.2;
  }

  #enemy() {
    const sides = Object.keys(this.#data.names.side);
    const playing = this.summary.to_act;
    const [own, ...more] = this.company.ours;
    return sides.find((side) => side !== (own && !more.length ? own : playing)) ?? "";
  }

  #draw() {
    const { playback, gameState, timeline } = this;
    if (!gameState.view) return;
    writeStored(`seen.${this.#data.id}`, playback.seen);
    this.#log.show(timeline.entries, playback.seen, playback.lookingBack ? playback.shown : null);
    this.#offer(gameState.view);
    this.#frame.showStatus(gameState.view);
    this.#drawButtons();
  }

  /** @param {View} view */
  #offer(view) {
    const { playback, gameState } = this;
    const { asked, decision, delegating } = gameState;
    if (delegating && !gameState.sending) this.orders.giveDelegated();
    const version = [view.revision, view.updated];
    const offered = [playback.shown, playback.atPresent && version, delegating].join();
    if (offered === this.#offered) return;
    this.#offered = offered;
    if (decision && !decision.delegate) gameState.delegated.clear();
    if (asked || view.report) playback.stopSkipping();
    this.board.offer(asked, playback.atPresent);
    this.panel.showReady(asked, view.summary.to_act);
    this.#frame.offer(view);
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
    if (this.panel.tab === "forces") this.panel.showForces(this.#roster());
    if (this.panel.tab === "text" && this.playback.atPresent) showText(this.connection);
    if (this.panel.tab === "log" && !this.playback.lookingBack) this.#log.scrollToEnd();
  }

  /** @param {import("./types.js").Card | null} card */
  #showCard(card) {
    this.#hints.clear();
    this.panel.showCard(card);
    this.#drawButtons();
  }

  #drawButtons() {
    if (!this.gameState.view) return;
    this.#frame.showButtons();
    this.drawn(this.gameState.view);
  }
}

/**
 * A view that has the whole log, less the entries that the page has shown already.
 * @param {View} view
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
