// The selected piece: what it can do, and the order being proposed for it.

import { fill, svg } from "../../shell/dom.js";
import { ServerError } from "../../shell/requests.js";
import { words } from "../../shell/words.js";
import { plus } from "../geometry.js";
import { lineOf, plateOf, stand } from "../marks.js";

/** @typedef {import("../../shell/types.js").Action} Action */
/** @typedef {import("../../shell/types.js").Card} Card */
/** @typedef {import("./types.js").March} March */
/** @typedef {import("./types.js").Scope} Scope */

/** @typedef {{scope: Scope, advance: import("./advance.js").Advance}} Habits They outlast a selection. */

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
  /** @type {Action[]} */
  #extraActions = [];
  #asked = 0;
  #shell;
  #scene;
  #habits;

  /**
   * @param {import("../../shell/types.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {string | null} piece With none, attacks are made by whoever can do most.
   * @param {Habits} habits
   */
  constructor(shell, scene, piece, habits) {
    this.#shell = shell;
    this.#scene = scene;
    this.#habits = habits;
    this.piece = piece;
  }

  /** @returns {Scope} */
  get scope() {
    const scopes = this.card?.scopes;
    return scopes && scopes[this.#habits.scope] > 1 ? this.#habits.scope : "piece";
  }

  close() {
    this.#asked += 1;
    this.#erase();
    fill(this.#scene.under);
    for (const state of ["selected", "commanded"]) this.#scene.mark(state, []);
  }

  /** @param {string[]} [without] The pieces to leave out of its activation. */
  async load(without = []) {
    const card = await this.#ask("piece", { without });
    if (!card) return;
    this.card = card;
    this.show(without);
  }

  /**
   * Drops any proposal, and shows the piece itself.
   * @param {string[]} [without]
   */
  show(without = []) {
    const { card, piece } = this;
    if (!card || !piece) return;
    this.#erase();
    this.#via = [];
    this.#scene.mark("selected", this.#party());
    this.#scene.mark("commanded", card.command ?? []);
    this.#drawOptions(card);
    if (card.command) return this.#showActivation(card, without);
    const actions = (card.tasks ?? []).map(({ order, label }) => ({
      label,
      run: () => this.#task(order),
    }));
    const moves = Object.keys(card.reach ?? {}).length > 0;
    const hint = this.scope === "piece" ? "page.hex.move-hint" : "page.hex.march-hint";
    this.#shell.showCard({
      ...card,
      actions: [...this.#extraActions, ...actions],
      pickers: this.#scopePicker(() => this.show()),
      hint: moves ? words(hint) : undefined,
    });
  }

  /** @param {Action} action */
  offerAlso(action) {
    this.#extraActions = [action];
    if (!this.card?.command) this.show();
  }

  /**
   * @param {string} hex
   * @param {string} [pusher]
   */
  async moveTo(hex, pusher) {
    const march = await this.#ask("march", { hex, pusher, via: this.#via, scope: this.scope });
    if (!march) return;
    const goOn = () => {
      this.#via = [...this.#via, hex];
      this.confirmsAt = null;
      this.#shell.showCard({ ...march, hint: words("page.hex.move-hint") });
    };
    const steerable = this.scope === "piece" && march.orders[0].startsWith("move");
    const actions = steerable ? [{ label: words("page.hex.via"), run: goOn }] : [];
    /** @type {string[]} */
    const pushers = march.pushers ?? [];
    const options = pushers.map((id) => ({
      label: this.#shell.data.names.piece[id],
      on: id === march.pusher,
      pick: () => this.moveTo(hex, id),
    }));
    const pickers = options.length
      ? [{ label: words("page.hex.pusher"), options }]
      : this.#scopePicker(() => this.moveTo(hex));
    this.propose({ ...march, actions, pickers, hint: words("page.hex.again-hint") }, hex);
  }

  /**
   * A move if there is one; otherwise the ground's card, with the reason.
   * @param {string} hex
   */
  async tapGround(hex) {
    /** @type {import("../../shell/types.js").Note | undefined} */
    let why;
    try {
      if (this.card?.reach) return await this.moveTo(hex);
    } catch (error) {
      if (!(error instanceof ServerError) || !error.rule) throw error;
      why = { text: error.message, rule: error.rule };
    }
    const ground = await this.#ask("ground", { hex });
    if (!ground) return;
    this.#erase();
    fill(this.#scene.over, this.#scene.grid.area([hex], "pointed"));
    this.proposing = Boolean(this.card);
    this.#shell.showCard({ ...ground, why });
  }

  /**
   * @param {string} hex
   * @param {{way?: string, without?: string[], shown?: string}} choices
   */
  async attack(hex, choices) {
    /** @type {import("./types.js").Attack | null} */
    const attack = await this.#ask("attack", { hex, ...choices });
    if (!attack) return;
    if (!attack.orders) return this.#look(attack);
    const { way, ways, able, party } = attack;
    const names = this.#shell.data.names.piece;
    const options = Object.entries(ways).map(([other, label]) => ({
      label,
      on: other === way,
      pick: () => this.attack(hex, { way: other }),
    }));
    const toggles = able.map((id) => {
      const without = able.filter((other) => (other === id) === party.includes(other));
      return {
        label: names[id],
        on: party.includes(id),
        change: () => this.attack(hex, { way, without }),
      };
    });
    const enemies = this.#scene.stack(hex).filter((id) => this.#scene.sideOf(id) !== attack.side);
    const asides = enemies.map((id) => ({
      label: words("page.hex.see-card", { piece: names[id] }),
      run: () => this.inspect(id),
    }));
    const moveIn = { label: words("page.hex.overrun"), run: () => this.moveTo(hex) };
    const actions = hex in (this.card?.reach ?? {}) ? [moveIn] : [];
    const pickers = options.length > 1 ? [{ label: words("page.hex.way"), options }] : [];
    this.propose(
      {
        ...attack,
        pickers,
        actions,
        asides,
        toggles: able.length > 1 ? toggles : [],
        hint: words("page.hex.again-hint"),
      },
      hex,
    );
    const [to, from] = [
      this.#scene.grid.centre(hex),
      this.#scene.centres(party.map((id) => this.#scene.hexOf(id))),
    ];
    fill(
      this.#scene.over,
      this.#scene.grid.area([hex], "aimed"),
      ...from.map((at) => lineOf(at, to, "sightline")),
    );
    this.#scene.mark("selected", party);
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
    if (!("paths" in card)) return this.#shell.showCard(card);
    this.#drawPaths((this.march = card).paths);
    this.#shell.showCard({
      ...card,
      confirmed: (sending) => this.#habits.advance.begin(card.paths, sending),
    });
  }

  /** @param {Card} card */
  #look(card) {
    this.#erase();
    this.proposing = Boolean(this.card);
    this.#shell.showCard(card);
  }

  /** @param {string} order */
  async #task(order) {
    const card = await this.#ask("task", { order, scope: this.scope });
    if (card) this.propose({ ...card, pickers: this.#scopePicker(() => this.#task(order)) }, null);
  }

  /**
   * @param {import("./types.js").PieceCard} card
   * @param {string[]} without
   */
  #showActivation(card, without) {
    const toggles = (card.members ?? []).map((id) => ({
      label: this.#shell.data.names.piece[id],
      on: Boolean(card.command?.includes(id)),
      /** @param {boolean} on */
      change: (on) => this.load(on ? without.filter((other) => other !== id) : [...without, id]),
    }));
    const notes = [...(card.lead_notes ?? []), ...(card.notes ?? [])];
    this.confirmsAt = this.#scene.hexOf(this.piece ?? "");
    this.#shell.showCard({ ...card, notes, toggles, hint: words("page.hex.activate-hint") });
  }

  /** @param {() => unknown} again */
  #scopePicker(again) {
    const { stack = 1, group = 1 } = this.card?.scopes ?? {};
    /** @type {[Scope, number][]} */
    const counts = [
      ["piece", 1],
      ["stack", stack],
      ["group", group],
    ];
    const options = counts
      .filter(([scope, count]) => scope === "piece" || count > 1)
      .map(([scope, count]) => ({
        label: words(`page.hex.${scope}`, { count }),
        on: scope === this.scope,
        pick: () => {
          this.#habits.scope = scope;
          this.#scene.mark("selected", this.#party());
          return again();
        },
      }));
    return options.length > 1 ? [{ label: words("page.hex.scope"), options }] : [];
  }

  #party() {
    const { piece, scope } = this;
    const summary = this.#scene.summary;
    if (!piece || !summary || scope === "piece") return [piece];
    const able = summary.phase === "setup" ? Object.keys(summary.pieces) : summary.active;
    const fresh = able.filter((id) => !summary.pieces[id].spent);
    return [
      piece,
      ...fresh.filter(
        (id) => scope === "group" || this.#scene.hexOf(id) === this.#scene.hexOf(piece),
      ),
    ];
  }

  /** @param {import("./types.js").PieceCard} card */
  #drawOptions({ reach = {}, targets = {}, command = [] }) {
    const { grid, layout } = this.#scene;
    const hexes = Object.keys(reach);
    const costs = hexes.map((hex) => {
      const [x, y] = grid.centre(hex);
      return svg("text", { class: "cost", x, y }, reach[hex].cost);
    });
    const commanded = [...new Set(command.flatMap((id) => this.#scene.hexOf(id) ?? []))];
    fill(
      this.#scene.under,
      grid.area(commanded, "command"),
      grid.area(
        hexes.filter((hex) => !reach[hex].risky),
        "reach",
        0.9,
      ),
      grid.area(
        hexes.filter((hex) => reach[hex].risky),
        "reach risky",
        0.9,
      ),
      grid.area(Object.keys(targets), "target", 0.96),
      ...costs,
    );
    const odds = Object.entries(targets).map(([hex, text]) =>
      plateOf(plus(grid.centre(hex), [0, layout.radius * 0.8]), text, "odds"),
    );
    fill(this.#scene.over, ...odds);
  }

  /** @param {Record<string, string[]>} paths */
  #drawPaths(paths) {
    const { pieces } = this.#scene.layout;
    const ends = new Map(
      Object.entries(paths)
        .sort(([a], [b]) => Number(pieces[b].leader) - Number(pieces[a].leader)) // a unit shows
        .map(([id, path]) => [path[path.length - 1], id]),
    );
    const lines = Object.values(paths).map((path) =>
      svg("polyline", { class: "path", points: this.#scene.centres(path).join(" ") }),
    );
    const ghosts = [...ends].map(([hex, id]) => {
      const ghost = this.#scene.ghostOf(id);
      stand(ghost, this.#scene.grid.centre(hex));
      return ghost;
    });
    fill(this.#scene.over, ...lines, ...ghosts);
  }

  #erase() {
    [this.proposing, this.confirmsAt, this.march] = [false, null, null];
    fill(this.#scene.over);
  }

  /**
   * @param {string} question
   * @param {object} about
   * @returns {Promise<any>} Null when a later question, or closing, has overtaken this one.
   */
  async #ask(question, about) {
    const asked = ++this.#asked;
    const answer = await this.#shell.ask(question, { piece: this.piece, ...about });
    return asked === this.#asked ? answer : null;
  }
}
