// The selected piece: what it can do, and the order being proposed for it.

import { fill } from "/web/shell/dom.js";
import { ServerError } from "/web/shell/requests.js";
import { words } from "/web/shell/words.js";
import { pickerOf, togglesOf, unticked } from "./controls.js";
import { drawAim, drawOptions, drawPaths, optionsInWords } from "./highlights.js";

/** @typedef {import("/web/shell/types.js").Action} Action */
/** @typedef {import("/web/shell/types.js").Card} Card */
/** @typedef {import("sangar/games/afrika_korps/views/payloads").MoveCard} MoveCard */
/** @typedef {import("sangar/games/afrika_korps/views/payloads").Scope} Scope */
/** @typedef {import("sangar/games/afrika_korps/views/payloads").AttackCard} AttackCard */
/** @typedef {import("./board.js").Queries} Queries */

/**
 * The state that one selection hands on to the next.
 * @typedef {object} SharedState
 * @property {Scope | null} scope The one that the player last chose.
 * @property {import("./pending-move.js").PendingMove} pendingMove
 * @property {import("./marches.js").Marches} marches
 * @property {import("./input.js").InputQueue} inputs
 */

export class Selection {
  /** @type {import("sangar/games/afrika_korps/views/payloads").PieceCard | null} */
  card = null;
  /** The hex on which a second tap confirms. @type {string | null} */
  confirmsAt = null;
  /** @type {MoveCard | null} */
  move = null;
  proposing = false;
  /** The next tap on the map names the hex for its smoke. */
  aimsSmoke = false;
  /** Waypoints that the player has fixed. @type {string[]} */
  #via = [];
  /** The leaders to leave out of its activation. @type {string[]} */
  #without = [];
  /** @type {Action[]} */
  #extraActions = [];
  /** Those left out of the latest attack proposed, which an older card's boxes read. @type {string[]} */
  #notAttacking = [];
  /** The move being confirmed is to end the segment. */
  #ending = false;
  #asked = 0;
  #closed = false;
  #shell;
  #scene;
  #shared;

  /**
   * @param {import("./board.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {string | null} piece With none, attacks are made by whoever can do most.
   * @param {SharedState} shared
   */
  constructor(shell, scene, piece, shared) {
    this.#shell = shell;
    this.#scene = scene;
    this.#shared = shared;
    this.piece = piece;
  }

  /**
   * Until the player chooses, a leader being activated takes his group along, as does a reinforcement. A group that stands
   * in one hex is offered as a stack.
   * @returns {Scope}
   */
  get scope() {
    const { command, scopes: offered = {} } = this.card ?? {};
    const leads = command && this.#scene.layout.pieces[this.piece ?? ""].leader;
    const scope = this.#shared.scope ?? (leads || this.card?.enters ? "group" : "piece");
    if (scope in offered) return scope;
    return scope === "group" && "stack" in offered ? "stack" : "piece";
  }

  /** Ignores the replies to the queries already sent. */
  ignoreReplies() {
    this.#asked += 1;
  }

  /** Also disables the buttons of its card, which is shown until the next card arrives. */
  close() {
    this.ignoreReplies();
    this.#closed = true;
  }

  /** Whether the player has fixed a waypoint, and is now choosing where to go on to. */
  get hasWaypoints() {
    return this.#via.length > 0;
  }

  clearHighlights() {
    this.#clearProposal();
    fill(this.#scene.under);
    for (const state of ["selected", "commanded"]) this.#scene.mark(state, []);
  }

  /** @param {string[]} [without] */
  async load(without = []) {
    const card = this.piece && (await this.#ask("piece", { piece: this.piece, without }));
    if (!card) return;
    [this.card, this.#without] = [card, without];
    this.show();
    if (card.only_task && !card.command) await this.#task(card.only_task);
  }

  /** Drops any proposal, and shows the piece itself. */
  show() {
    const { card, piece } = this;
    if (!card || !piece) return;
    this.#clearProposal();
    this.#via = [];
    this.aimsSmoke = false;
    this.#scene.raise(piece);
    this.#markParty();
    this.#scene.mark("commanded", card.command ?? []);
    drawOptions(this.#scene, card, this.#scene.hexOf(piece));
    if (card.command) this.confirmsAt = this.#scene.hexOf(piece);
    const tasks = (card.tasks ?? []).map(({ order, label }) => ({
      label,
      run: () => this.#task(order),
    }));
    const smoke = { label: words("page.ak.smoke"), run: () => this.#aimSmoke() };
    /** @type {(id: string, on: boolean) => unknown} */
    const leftOut = (id, on) => this.load(unticked(this.#without, id, on));
    this.#showCard({
      ...card,
      notes: [...(card.activation_notes ?? []), ...(card.notes ?? [])],
      toggles:
        card.optional_leaders &&
        togglesOf(this.#names, card.optional_leaders, this.#without, leftOut),
      actions: [
        ...this.#extraActions,
        ...this.#marchActions(),
        ...(card.fires_smoke ? [smoke] : []),
        ...tasks,
      ],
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
   * @param {Pick<Queries["move"]["about"], "pusher" | "then" | "marching">} [choices]
   * @param {boolean} [unprompted]
   * @returns {Promise<void>}
   */
  async moveTo(hex, choices = {}, unprompted = false) {
    const [actor, { marching }] = [this.#actor, choices];
    const scope = marching ? "group" : this.scope;
    /** @type {Omit<Queries["move"]["about"], "piece">} */
    const about = { hex, ...choices, via: this.#via, scope };
    const move = actor && (await this.#ask("move", { ...actor, ...about }));
    if (!move) return;
    const addWaypoint = () => {
      this.#via = [...this.#via, hex];
      this.confirmsAt = null;
      this.#showCard({ ...move, hint: words("page.ak.move-hint") });
    };
    const actions = move.steerable ? [{ label: words("page.ak.via"), run: addWaypoint }] : [];
    const pushers = Object.fromEntries((move.pushers ?? []).map((id) => [id, this.#names[id]]));
    const pickers = move.pushers
      ? pickerOf("page.ak.pusher", pushers, move.pusher, (pusher) => this.moveTo(hex, { pusher }))
      : [
          ...(marching ? [] : this.#scopePicker(() => this.moveTo(hex, choices))),
          ...pickerOf("page.ak.then", move.then_labels ?? {}, move.then, (then) =>
            this.moveTo(hex, { marching, then }),
          ),
        ];
    const card = { ...move, actions, pickers, hint: words("page.ak.again-hint") };
    if (!marching) return this.#proposeMove(card, hex, this.#shared.marches.enabled);
    this.#scene.mark("selected", move.party ?? []);
    const confirmed = () => this.#shared.marches.record(move, true);
    const kept = { actions: [this.#forgetAction(marching)], hint: words("page.ak.kept-hint") };
    // The player did not just ask for it, so turning to another piece must not confirm it.
    this.propose({ ...card, ...kept, safe: false, unprompted, confirmed }, hex);
  }

  /**
   * @param {MoveCard & Card} move
   * @param {string} hex
   * @param {boolean} keeps Whether a destination that it falls short of is kept.
   */
  #proposeMove(move, hex, keeps) {
    const { marches } = this.#shared;
    const label = words("page.ak.keep-destination", { hex });
    const change = (/** @type {boolean} */ on) => this.#proposeMove(move, hex, on);
    const toggles = move.onward && marches.enabled ? [{ label, on: keeps, change }] : [];
    const chosen = { ...move, onward: keeps ? move.onward : undefined };
    this.propose({ ...chosen, toggles, confirmed: () => marches.record(chosen, false) }, hex);
  }

  /** @returns {Action[]} */
  #marchActions() {
    const march = this.card?.reach && this.#shared.marches.of(this.piece);
    if (!march) return [];
    const { hex, marching } = march;
    const run = () => this.moveTo(hex, { marching });
    return [{ label: words("page.ak.go-on", { hex }), run }, this.#forgetAction(marching)];
  }

  /** @param {string[]} marching */
  #forgetAction(marching) {
    const run = () => {
      const group = this.card?.command ?? this.#scene.summary?.active ?? [];
      this.#shared.marches.forget(marching.filter((id) => group.includes(id)));
      this.show();
    };
    return { label: words("page.ak.forget-destination"), run };
  }

  /** Confirms the move on show. The segment ends after it, unless something happens on the way. */
  async confirmAndEnd() {
    this.#ending = true;
    await this.#shell.confirm().finally(() => (this.#ending = false));
  }

  /**
   * A move if there is one; otherwise the ground's card, with the reason.
   * @param {string} hex
   * @param {Action[]} actions What else the tap may have meant.
   */
  async tapGround(hex, actions) {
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
    this.#showInfo({ ...ground, why, actions });
    fill(this.#scene.over, this.#scene.grid.area([hex], "pointed"));
  }

  /**
   * @param {string} hex
   * @param {Omit<Queries["attack"]["about"], "hex">} choices
   * @param {(attack: AttackCard) => Action[]} otherActions
   */
  async attack(hex, choices, otherActions) {
    const attack = await this.#ask("attack", { ...this.#actor, hex, ...choices });
    if (!attack) return;
    if (!attack.orders) return this.#showInfo({ ...attack, actions: otherActions(attack) });
    const { method, methods = {}, able = [], party = [], batteries, battery_labels = [] } = attack;
    const again = (/** @type {typeof choices} */ chosen) => this.attack(hex, chosen, otherActions);
    this.#notAttacking = able.filter((id) => !party.includes(id));
    /** @type {(id: string, on: boolean) => unknown} */
    const leftOut = (id, on) => again({ method, without: unticked(this.#notAttacking, id, on) });
    const enemies = this.#scene.enemiesIn(hex);
    const moveIn = { label: words("page.ak.overrun"), run: () => this.moveTo(hex) };
    const counts = Object.fromEntries(battery_labels.map((label, n) => [n + 1, label]));
    const { orders, following } = attack;
    const fireAll = () => {
      this.#showCard({ ...card, orders: [...orders, ...(following?.orders ?? [])] });
      return this.#shell.confirm();
    };
    /** @type {Card} */
    const card = {
      ...attack,
      extra:
        following && !this.#shell.data.lesson
          ? { label: following.label, run: fireAll }
          : undefined,
      pickers: [
        ...pickerOf("page.ak.method", methods, method, (method) => again({ method })),
        ...pickerOf("page.ak.batteries", counts, String(batteries), (count) =>
          again({ method, batteries: Number(count) }),
        ),
      ],
      toggles: able.length > 1 ? togglesOf(this.#names, able, this.#notAttacking, leftOut) : [],
      actions: [...(hex in (this.card?.reach ?? {}) ? [moveIn] : []), ...otherActions(attack)],
      asides: enemies.map((id) => ({
        label: words("page.ak.see-card", { piece: this.#shell.data.names["the-piece"][id] }),
        piece: id,
        run: () => this.inspect(id),
      })),
      hint: words("page.ak.again-hint"),
    };
    this.propose(card, hex);
    drawAim(this.#scene, hex, party);
  }

  /**
   * Proposes smoke from the piece, or with none from a battery.
   * @param {string} hex
   */
  async smoke(hex) {
    const card = await this.#ask("smoke", { ...this.#actor, hex });
    if (!card) return;
    this.propose({ ...card, hint: words("page.ak.again-hint") }, hex);
    drawAim(this.#scene, hex, this.piece ? [this.piece] : []);
  }

  async #aimSmoke() {
    const hexes = (await this.#ask("smoke-targets", { ...this.#actor }))?.seen;
    if (!hexes) return;
    const { grid, under } = this.#scene;
    const [title, text] = [words("page.ak.smoke"), words("page.ak.smoke-hint")];
    this.#showInfo({ title, side: this.card?.side, notes: [{ text, rule: "smoke" }] });
    this.aimsSmoke = true;
    fill(under, grid.area(hexes, "reach"), grid.outline(hexes, "reach rim"));
  }

  /**
   * Shows another piece's card, and keeps this selection.
   * @param {string} id
   */
  async inspect(id) {
    const card = await this.#ask("card", { piece: id });
    if (card) this.#showInfo(card);
  }

  /**
   * @param {Card | (MoveCard & Card)} card
   * @param {string | null} hex
   */
  propose(card, hex) {
    this.#clearProposal();
    [this.proposing, this.confirmsAt] = [true, hex];
    if ("paths" in card) drawPaths(this.#scene, (this.move = card));
    this.#showCard(card);
  }

  /**
   * Shows a card whose controls go through the input queue, in order with taps on the map.
   * @param {Card | (MoveCard & Card)} card
   */
  #showCard(card) {
    const { pendingMove, inputs } = this.#shared;
    /** @param {() => unknown} press */
    const enqueue = (press) => inputs.add(() => this.#closed || press());
    /** @param {Action} action */
    const queued = (action) => ({ ...action, run: () => enqueue(action.run) });
    const extra = card.and_end
      ? { label: card.and_end, run: () => this.confirmAndEnd() }
      : card.extra;
    this.#shell.showCard({
      ...card,
      actions: card.actions?.map(queued),
      asides: card.asides?.map(queued),
      extra: extra && queued(extra),
      toggles: card.toggles?.map((box) => ({
        ...box,
        change: (on) => enqueue(() => box.change(on)),
      })),
      pickers: card.pickers?.map(({ label, options }) => ({
        label,
        options: options.map((option) => ({ ...option, pick: () => enqueue(option.pick) })),
      })),
      confirmed: (sending) => {
        if ("paths" in card) pendingMove.begin(card, sending, this.#ending);
        card.confirmed?.(sending);
        sending.catch((error) => inputs.drop(error));
      },
    });
  }

  get #names() {
    return this.#shell.data.names.piece;
  }

  get #isSettingUp() {
    return this.#scene.summary?.phase === "setup";
  }

  get #hint() {
    if (this.piece === this.#shared.pendingMove.halted) return words("page.ak.halted-hint");
    if (this.card?.enters) return words("page.ak.enter-hint");
    if (this.card?.command) return words("page.ak.activate-hint");
    if (!Object.keys(this.card?.reach ?? {}).length) return undefined;
    if (this.#isSettingUp) return words("page.ak.setup.place-hint");
    return words(this.scope === "piece" ? "page.ak.move-hint" : "page.ak.march-hint");
  }

  /** @param {Card} card */
  #showInfo(card) {
    this.#clearProposal();
    this.proposing = Boolean(this.card);
    this.#showCard(card);
  }

  /** @param {string} order */
  async #task(order) {
    const actor = this.#actor;
    const card = actor && (await this.#ask("task", { ...actor, order, scope: this.scope }));
    if (card) this.propose({ ...card, pickers: this.#scopePicker(() => this.#task(order)) }, null);
  }

  /** @param {() => unknown} again */
  #scopePicker(again) {
    const labels = Object.entries(this.card?.scopes ?? {}).map(([scope, { length }]) => [
      scope,
      words(`page.ak.${scope === "group" && this.#isSettingUp ? "formation" : scope}`, {
        count: length,
      }),
    ]);
    /** @type {Partial<Record<Scope, string>>} */
    const scopes = Object.fromEntries(labels);
    return pickerOf("page.ak.scope", scopes, this.scope, (scope) => {
      this.#shared.scope = scope;
      this.#markParty();
      return again();
    });
  }

  #markParty() {
    this.#scene.mark("selected", this.card?.scopes?.[this.scope] ?? [this.piece]);
  }

  #clearProposal() {
    [this.proposing, this.confirmsAt, this.move] = [false, null, null];
    fill(this.#scene.routes);
    fill(this.#scene.over);
  }

  /** The piece that acts, with the activation that must come first if it is only proposed. */
  get #actor() {
    const { card, piece } = this;
    if (!piece) return null;
    const activating = card?.command && { piece, without: this.#without };
    return { piece: card?.actor ?? piece, activating };
  }

  /**
   * @template {keyof Queries} Name
   * @param {Name} query
   * @param {Queries[Name]["about"]} about
   * @returns {Promise<Queries[Name]["reply"] | null>} Null if the reply is no longer wanted.
   */
  async #ask(query, about) {
    const asked = ++this.#asked;
    const reply = await this.#shell.ask(query, about);
    return asked === this.#asked ? reply : null;
  }
}
