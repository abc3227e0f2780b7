// The selected piece: what it can do, and the order being proposed for it.

import { fill } from "/web/shell/dom.js";
import { ServerError } from "/web/shell/requests.js";
import { words } from "/web/shell/words.js";
import { pickerOf, togglesOf, unticked } from "./controls.js";
import { drawAim, drawOptions, drawPaths, optionsInWords } from "./sketches.js";

/** @typedef {import("/web/shell/types.js").Action} Action */
/** @typedef {import("/web/shell/types.js").Card} Card */
/** @typedef {import("./types.js").March} March */
/** @typedef {import("./types.js").Scope} Scope */
/** @typedef {import("./types.js").Attack} Attack */

/**
 * What outlasts a selection.
 * @typedef {object} Habits
 * @property {Scope | null} scope
 * @property {import("./advance.js").Advance} advance
 * @property {import("./inputs.js").Inputs} inputs
 */

export class Selection {
  /** @type {import("./types.js").PieceCard | null} */
  card = null;
  /** The hex on which a second tap confirms. @type {string | null} */
  confirmsAt = null;
  /** @type {March | null} */
  march = null;
  proposing = false;
  /** Waypoints that the player has fixed. @type {string[]} */
  #via = [];
  /** The leaders to leave out of its activation. @type {string[]} */
  #without = [];
  /** @type {Action[]} */
  #extraActions = [];
  /** The pieces to leave out of the attack on show. @type {string[]} */
  #idle = [];
  #asked = 0;
  #retired = false;
  #shell;
  #scene;
  #habits;
  #names;

  /**
   * @param {import("/web/shell/types.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {string | null} piece With none, attacks are made by whoever can do most.
   * @param {Habits} habits
   */
  constructor(shell, scene, piece, habits) {
    this.#shell = shell;
    this.#scene = scene;
    this.#habits = habits;
    this.#names = shell.data.names.piece;
    this.piece = piece;
  }

  /**
   * Until the player chooses, a leader being activated takes his group along. A group that stands
   * in one hex is offered as a stack.
   * @returns {Scope}
   */
  get scope() {
    const { command, scopes: offered = {} } = this.card ?? {};
    const leads = command && this.#scene.layout.pieces[this.piece ?? ""].leader;
    const scope = this.#habits.scope ?? (leads ? "group" : "piece");
    if (scope in offered) return scope;
    return scope === "group" && "stack" in offered ? "stack" : "piece";
  }

  /** No answer that is still on its way will be shown. */
  ignoreAnswers() {
    this.#asked += 1;
  }

  /** Nor will the buttons of its card work, which stays on show until the next one comes. */
  retire() {
    this.ignoreAnswers();
    this.#retired = true;
  }

  /** Whether the player has fixed a waypoint, and is now choosing where to go on to. */
  get steering() {
    return this.#via.length > 0;
  }

  wipe() {
    this.#erase();
    fill(this.#scene.under);
    for (const state of ["selected", "commanded"]) this.#scene.mark(state, []);
  }

  /** @param {string[]} [without] */
  async load(without = []) {
    const card = await this.#ask("piece", { piece: this.piece, without, activating: null });
    if (!card) return;
    [this.card, this.#without] = [card, without];
    this.show();
    if (card.only_task && !card.command) await this.#task(card.only_task);
  }

  /** Drops any proposal, and shows the piece itself. */
  show() {
    const { card, piece } = this;
    if (!card || !piece) return;
    this.#erase();
    this.#via = [];
    this.#scene.raise(piece);
    this.#markParty();
    this.#scene.mark("commanded", card.command ?? []);
    drawOptions(this.#scene, card, this.#scene.hexOf(piece));
    if (card.command) this.confirmsAt = this.#scene.hexOf(piece);
    const tasks = (card.tasks ?? []).map(({ order, label }) => ({
      label,
      run: () => this.#task(order),
    }));
    /** @type {(id: string, on: boolean) => unknown} */
    const leftOut = (id, on) => this.load(unticked(this.#without, id, on));
    this.#showCard({
      ...card,
      notes: [...(card.activation_notes ?? []), ...(card.notes ?? [])],
      toggles: card.optional_leaders && togglesOf(this.#names, card.optional_leaders, this.#without, leftOut),
      actions: [...this.#extraActions, ...tasks],
      pickers: this.#scopePicker(() => this.show()),
      shown: optionsInWords(this.#scene, this.#names, card, this.#scene.hexOf(piece)),
      hint: this.#hint,
    });
  }

  /** @param {Action} action */
  offerAlso(action) {
    this.#extraActions = [action];
    if (!this.proposing) this.show();
  }

  /**
   * @param {string} hex
   * @param {{pusher?: string, then?: string}} [choices]
   */
  async moveTo(hex, choices = {}) {
    const march = await this.#ask("move", { hex, ...choices, via: this.#via, scope: this.scope });
    if (!march) return;
    const goOn = () => {
      this.#via = [...this.#via, hex];
      this.confirmsAt = null;
      this.#showCard({ ...march, hint: words("page.hex.move-hint") });
    };
    const actions = march.steerable ? [{ label: words("page.hex.via"), run: goOn }] : [];
    const pushers = march.pushers?.map((/** @type {string} */ id) => [id, this.#names[id]]);
    const pickers = pushers
      ? pickerOf("page.hex.pusher", pushers, march.pusher, (pusher) => this.moveTo(hex, { pusher }))
      : [
          ...this.#scopePicker(() => this.moveTo(hex, choices)),
          ...pickerOf("page.hex.then", Object.entries(march.then_labels ?? {}), march.then, (then) =>
            this.moveTo(hex, { then }),
          ),
        ];
    this.propose({ ...march, actions, pickers, hint: words("page.hex.again-hint") }, hex);
  }

  /**
   * A move if there is one; otherwise the ground's card, with the reason.
   * @param {string} hex
   */
  async tapGround(hex) {
    /** @type {import("/web/shell/types.js").Note | undefined} */
    let why;
    try {
      if (this.card?.reach) return await this.moveTo(hex);
    } catch (error) {
      if (!(error instanceof ServerError) || !error.rule) throw error;
      why = { text: error.message, rule: error.rule };
    }
    const ground = await this.#ask("ground", { hex });
    if (!ground) return;
    this.#look({ ...ground, why });
    fill(this.#scene.over, this.#scene.grid.area([hex], "pointed"));
  }

  /**
   * @param {string} hex
   * @param {{method?: string, without?: string[], batteries?: number, armed?: boolean, shown?: string}} choices
   * @param {(attack: Attack) => Action[]} otherMeanings
   */
  async attack(hex, choices, otherMeanings) {
    /** @type {Attack | null} */
    const attack = await this.#ask("attack", { hex, ...choices });
    if (!attack) return;
    if (!attack.orders) return this.#look({ ...attack, actions: otherMeanings(attack) });
    const { method: way, methods: ways, able = [], party = [], batteries, battery_labels: salvos = [] } = attack;
    const again = (/** @type {typeof choices} */ chosen) => this.attack(hex, chosen, otherMeanings);
    this.#idle = able.filter((id) => !party.includes(id));
    /** @type {(id: string, on: boolean) => unknown} */
    const leftOut = (id, on) => again({ method: way, without: unticked(this.#idle, id, on) });
    const enemies = this.#scene.enemiesIn(hex);
    const moveIn = { label: words("page.hex.overrun"), run: () => this.moveTo(hex) };
    /** @type {[string, string][]} */
    const counts = salvos.map((label, n) => [String(n + 1), label]);
    const card = {
      ...attack,
      pickers: [
        ...pickerOf("page.hex.way", Object.entries(ways), way, (way) => again({ method: way })),
        ...pickerOf("page.hex.batteries", counts, String(batteries), (count) =>
          again({ method: way, batteries: Number(count) }),
        ),
      ],
      toggles: able.length > 1 ? togglesOf(this.#names, able, this.#idle, leftOut) : [],
      actions: [...(hex in (this.card?.reach ?? {}) ? [moveIn] : []), ...otherMeanings(attack)],
      asides: enemies.map((id) => ({
        label: words("page.hex.see-card", { piece: this.#names[id] }),
        run: () => this.inspect(id),
      })),
      hint: words("page.hex.again-hint"),
    };
    this.propose(card, hex);
    drawAim(this.#scene, hex, party);
  }

  /**
   * Shows another piece's card, and keeps this selection.
   * @param {string} id
   */
  async inspect(id) {
    const card = await this.#ask("card", { piece: id });
    if (card) this.#look(card);
  }

  /**
   * @param {Card | March} card
   * @param {string | null} hex
   */
  propose(card, hex) {
    this.#erase();
    [this.proposing, this.confirmsAt] = [true, hex];
    if ("paths" in card) drawPaths(this.#scene, (this.march = card));
    this.#showCard(card);
  }

  /**
   * Its controls wait their turn among the taps.
   * @param {Card | March} card
   */
  #showCard(card) {
    const { advance, inputs } = this.#habits;
    /** @param {() => unknown} press */
    const take = (press) => inputs.take(() => this.#retired || press());
    /** @param {Action} action */
    const inTurn = ({ label, run }) => ({ label, run: () => take(run) });
    this.#shell.showCard({
      ...card,
      actions: card.actions?.map(inTurn),
      asides: card.asides?.map(inTurn),
      toggles: card.toggles?.map((box) => ({ ...box, change: (on) => take(() => box.change(on)) })),
      pickers: card.pickers?.map(({ label, options }) => ({
        label,
        options: options.map((option) => ({ ...option, pick: () => take(option.pick) })),
      })),
      confirmed: (sending) => {
        if ("paths" in card) advance.begin(card, sending);
        sending.catch((error) => inputs.drop(error));
      },
    });
  }

  get #hint() {
    if (this.card?.command) return words("page.hex.activate-hint");
    if (!Object.keys(this.card?.reach ?? {}).length) return undefined;
    return words(this.scope === "piece" ? "page.hex.move-hint" : "page.hex.march-hint");
  }

  /** @param {Card} card */
  #look(card) {
    this.#erase();
    this.proposing = Boolean(this.card);
    this.#showCard(card);
  }

  /** @param {string} order */
  async #task(order) {
    const card = await this.#ask("task", { order, scope: this.scope });
    if (card) this.propose({ ...card, pickers: this.#scopePicker(() => this.#task(order)) }, null);
  }

  /** @param {() => unknown} again */
  #scopePicker(again) {
    /** @type {[string, string][]} */
    const scopes = Object.entries(this.card?.scopes ?? {}).map(([scope, { length }]) => [
      scope,
      words(`page.hex.${scope}`, { count: length }),
    ]);
    return pickerOf("page.hex.scope", scopes, this.scope, (scope) => {
      this.#habits.scope = scope;
      this.#markParty();
      return again();
    });
  }

  #markParty() {
    this.#scene.mark("selected", this.card?.scopes?.[this.scope] ?? [this.piece]);
  }

  #erase() {
    [this.proposing, this.confirmsAt, this.march] = [false, null, null];
    fill(this.#scene.routes);
    fill(this.#scene.over);
  }

  /**
   * A piece that is yet to be activated is asked about as if it had been.
   * @param {string} question
   * @param {object} about
   * @returns {Promise<any>} Null when a later question, or closing, has overtaken this one.
   */
  async #ask(question, about) {
    const [asked, { card, piece }] = [++this.#asked, this];
    const activating = card?.command && { piece, without: this.#without };
    const answer = await this.#shell.ask(question, {
      piece: card?.actor ?? piece,
      activating,
      ...about,
    });
    return asked === this.#asked ? answer : null;
  }
}
