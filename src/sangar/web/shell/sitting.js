// One game at one screen: what the server has sent, what is on show, and what may be done now.

import { Company } from "./company.js";
import { Connection } from "./connection.js";
import { showButtons, showChoices } from "./controls.js";
import { agrees, toast } from "./dialogs.js";
import { fill, find, set } from "./dom.js";
import { showEnding, verdict } from "./ending.js";
import { Hints } from "./hints.js";
import { Log, spotlight } from "./log.js";
import { recall, remember } from "./memory.js";
import { Panel } from "./panel.js";
import { Playback } from "./playback.js";
import { showClock, showPrompt } from "./status.js";
import { diceTray } from "./throwing.js";
import { Timeline } from "./timeline.js";
import { showText } from "./typing.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./types.js").Decision} Decision */
/** @typedef {import("./types.js").Shell} Shell */
/** @typedef {import("./types.js").View} View */

const DOUBLE_TAP_MILLISECONDS = 400;

export class Sitting {
  timeline = new Timeline();
  /** For a coach to follow the game. @type {(view: View) => unknown} */
  drawn = () => {};
  /** @type {View | null} */
  #view = null;
  /** What the board was last offered, so that it is told only of changes. */
  #offered = "";
  #sending = false;
  #endShown = false;
  /** Sides whose present phase the computer is playing for them. @type {Set<string>} */
  #delegated = new Set();
  #data;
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
    this.company = new Company(data, this.connection);
    /** @type {Shell} */
    const shell = {
      data,
      viewport,
      ask: (question, about) => this.connection.ask(`ask/${question}`, about),
      standingOrders: (orders) => this.connection.ask("standing-orders", { orders }),
      showCard: (card) => this.#showCard(card),
      confirm: () => this.confirm(),
      confirmOnceRead: async () => {
        if (this.panel.cardAge > DOUBLE_TAP_MILLISECONDS) await this.confirm();
      },
      showPast: (id) => this.#showCard(this.panel.rosterCard(id, this.#roster())),
      enemy: () => this.#enemy(),
    };
    this.#hints = new Hints(shell, this.connection);
    this.board = new Board(shell);
    this.#log = new Log(data.layout, (moment) => this.playback.lookAt(moment));
    this.panel = new Panel(shell, this.board, () => this.#showTab());
    this.playback = new Playback(this.timeline, this.board, {
      beatsOn: (entry) => this.#beatsOn(entry),
      played: (entry) => spotlight(entry, data.layout),
      changed: () => this.#draw(),
    });
  }

  /** What the player may decide now, once the board has caught up. */
  get decision() {
    return (this.playback.atPresent && this.#view?.decision) || null;
  }

  /** @param {string[]} orders */
  async give(orders) {
    if (!this.playback.atPresent) {
      // A typed order can come while the board shows the past, or is still catching up.
      this.playback.lookAt(this.timeline.last);
      await this.playback.caughtUp;
    }
    await this.#send(() => this.connection.give(orders));
  }

  async confirm() {
    if (this.playback.lookingBack) return this.playback.lookAt(this.timeline.last);
    const { card } = this.panel;
    if (!this.decision || !card?.orders || this.#sending) return;
    const sending = this.give(card.orders);
    card.confirmed?.(sending);
    await sending;
  }

  async undo() {
    if (!this.decision) return;
    if (this.panel.card?.orders) this.board.cancel();
    else if (this.#view?.can_undo) await this.#send(() => this.connection.change("undo"));
  }

  async end() {
    const label = this.decision?.end?.label;
    await this.board.settle();
    const end = this.decision?.end;
    if (!end || end.label !== label) return; // settling ended the phase
    const question = end.warning && words("page.end-anyway", { warning: end.warning });
    await (question ? this.#giveIfAgreed(end.order, question, end.label) : this.give([end.order]));
  }

  async concede() {
    const { ours } = this.company;
    const acting = this.#view?.summary.to_act ?? "";
    const side = ours.includes(acting) ? acting : ours[0];
    if (!side) return;
    const question = words("page.concede-question", { side: this.#data.names.side[side] });
    if (!(await agrees(question, words("page.concede")))) return;
    // At a shared screen it would now be the other side that conceded.
    if (ours.length > 1 && acting !== this.#view?.summary.to_act) toast(words("page.moved-on"));
    else await this.#send(() => this.connection.change("concede"));
  }

  async hint() {
    if (!this.decision) return;
    this.board.clear();
    await this.#hints.ask(() => (this.decision ? this.#view?.revision : undefined));
  }

  selectNext() {
    const ready = this.decision?.shortlist ?? this.decision?.ready ?? [];
    const next = ready[(ready.indexOf(this.board.selected() ?? "") + 1) % ready.length];
    if (next) this.board.select(next);
  }

  /** @param {number} direction */
  step(direction) {
    this.playback.lookAt(this.timeline.neighbour(this.playback.shown, direction));
  }

  /**
   * Another tab may play while the question is open, and the order would then mean something else.
   * @param {string} order
   * @param {string} question
   * @param {string} label
   */
  async #giveIfAgreed(order, question, label) {
    const revision = this.#view?.revision;
    if (!(await agrees(question, label))) return;
    if (revision === this.#view?.revision) await this.give([order]);
    else toast(words("page.moved-on"));
  }

  /** @param {() => Promise<void>} request */
  async #send(request) {
    if (this.#sending) return; // a double click
    this.#sending = true;
    toast();
    set(document.body, { "data-state": this.#state });
    try {
      await request();
      await this.playback.caughtUp;
    } finally {
      this.#sending = false;
      this.#draw();
    }
  }

  /** @param {View} view */
  #receive(view) {
    const first = !this.#view;
    this.#view = view;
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
    const seen = recall(`seen.${this.#data.id}`, company.ours.length ? 0 : timeline.last);
    return Math.min(Math.max(own.lastIndexOf(true), seen), timeline.last);
  }

  /**
   * How long to linger on an entry before the next: on dice, and on what others have done.
   * @param {import("./types.js").Entry} entry
   */
  #beatsOn({ side, events }) {
    if (events.some((event) => event.rolls.length)) return 3.5;
    if (!events.length || !side || !(this.company.isOthers(side) || this.#delegated.has(side)))
      return 0;
    return this.#data.layout.brief.includes(events[0].code) ? 0.3 : 1.2;
  }

  #enemy() {
    const sides = Object.keys(this.#data.names.side);
    const playing = this.timeline.summaries[this.playback.shown].to_act;
    const [own, ...more] = this.company.ours;
    return sides.find((side) => side !== (own && !more.length ? own : playing)) ?? "";
  }

  #draw() {
    const { playback, timeline } = this;
    if (!this.#view) return;
    const summary = timeline.summaries[playback.shown];
    remember(`seen.${this.#data.id}`, playback.seen);
    find("#game-name").textContent = this.#view.name;
    showClock(this.#data, summary);
    this.#log.show(timeline.entries, playback.seen, playback.lookingBack ? playback.shown : null);
    Object.assign(find("#moment"), { max: timeline.last, value: playback.shown });
    this.#offer(this.#view);
    this.#drawPrompt(summary);
    this.#drawButtons();
    set(document.body, { "data-phase": summary.phase, "data-state": this.#state });
    document.body.classList.toggle("thinking", playback.atPresent && this.#thinking);
  }

  /** For styles and tests. */
  get #state() {
    if (this.playback.lookingBack) return "looking-back";
    if (this.playback.atPresent && this.#view?.report) return "over";
    if (this.playback.atPresent && this.#view?.wanted && !this.#sending) return "throwing";
    return this.decision && !this.#sending && !this.#delegating ? "deciding" : "waiting";
  }

  get #thinking() {
    const acting = this.#view?.summary.to_act ?? null;
    return this.#delegating || (this.company.isComputer(acting) && !this.#view?.wanted);
  }

  get #delegating() {
    return (
      Boolean(this.decision?.delegate) && this.#delegated.has(this.#view?.summary.to_act ?? "")
    );
  }

  /** @param {View} view */
  #offer(view) {
    const { playback, decision } = this;
    if (this.#delegating && !this.#sending) this.#playDelegated();
    const offered = [playback.shown, playback.atPresent && view.revision, this.#delegating].join();
    if (offered === this.#offered) return;
    this.#offered = offered;
    const asked = this.#delegating ? null : decision;
    if (decision && !decision.delegate) this.#delegated.clear();
    if (asked || view.report) playback.stopSkipping();
    this.board.offer(asked, playback.atPresent);
    this.panel.showReady(asked, view.summary.to_act);
    this.#showTray(playback.atPresent ? view.wanted : null);
    showChoices(asked?.choices, (order) => this.give([order]));
    this.#showTab();
    if (playback.atPresent && view.report && !this.#endShown) this.#showEnding();
  }

  /** @param {import("./types.js").Wanted | null} wanted */
  #showTray(wanted) {
    /** @param {number[]} faces */
    const give = (faces) => this.#send(() => this.connection.change("dice", { faces }));
    const tray = fill(find("#throw"), wanted && diceTray(wanted, give));
    if (matchMedia("(pointer: fine)").matches) tray.querySelector("input")?.focus();
  }

  #playDelegated() {
    return this.#send(async () => {
      try {
        await this.connection.give([(await this.connection.ask("advice")).order]);
      } catch (error) {
        this.#delegated.clear();
        throw error;
      }
    });
  }

  #roster() {
    return this.board.roster(this.timeline.summaries[this.playback.shown]);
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

  /** @param {import("./types.js").Summary} summary */
  #drawPrompt({ to_act, result }) {
    const [data, decision] = [this.#data, this.decision];
    if (!this.connection.connected) showPrompt(data, null, words("page.offline"));
    else if (this.playback.lookingBack) showPrompt(data, null, words("page.looking-back"));
    else if (result) showPrompt(data, null, verdict(data, result));
    else if (decision && !this.#delegating) showPrompt(data, to_act, decision.prompt);
    else showPrompt(data, to_act, words(this.#waitingFor));
  }

  get #waitingFor() {
    if (!this.playback.atPresent) return "page.playing";
    if (this.#view?.wanted) return "page.throwing";
    return this.#thinking ? "page.thinking" : "page.deciding";
  }

  #drawButtons() {
    const decision = this.#delegating ? null : this.decision;
    const proposal = decision && this.panel.card?.orders ? this.panel.card : null;
    showButtons({
      hint: Boolean(decision),
      undo: Boolean(proposal || (decision && this.#view?.can_undo)),
      confirm: this.playback.lookingBack ? words("page.to-present") : proposal?.confirm,
      end: decision?.end?.label,
      extra: this.#extraButton(decision),
    });
    if (this.#view) this.drawn(this.#view);
  }

  /**
   * @param {Decision | null} decision
   * @returns {import("./types.js").Action | null}
   */
  #extraButton(decision) {
    if (this.playback.lookingBack)
      return { label: words("page.play-on"), run: () => this.#playOn() };
    if (this.#state === "over")
      return { label: words("page.result"), run: () => this.#showEnding() };
    if (!decision) {
      const hurries = !this.playback.atPresent || this.#thinking;
      return hurries ? { label: words("page.skip"), run: () => this.playback.skip() } : null;
    }
    const { extra, delegate } = decision;
    if (extra) return { label: extra.label, run: () => this.give([extra.order]) };
    return delegate ? { label: delegate, run: () => this.#delegate() } : null;
  }

  #delegate() {
    this.#delegated.add(this.#view?.summary.to_act ?? "");
    this.#draw();
  }

  async #playOn() {
    const { id } = await this.connection.ask("branches", { moment: this.playback.shown });
    location.assign(`/games/${id}`);
  }

  async #showEnding() {
    const { summary, report } = this.#view ?? {};
    if (!summary?.result || !report) return;
    this.#endShown = true;
    const reason = this.timeline.entries[this.timeline.last].events.at(-1)?.text ?? "";
    const answer = await showEnding(this.#data, this.company, summary.result, reason, report);
    if (answer === "rematch") await this.company.rematch();
    if (answer === "new") location.assign("/");
    if (answer !== "review") return;
    this.playback.lookAt(0);
    this.panel.open("log");
  }
}
