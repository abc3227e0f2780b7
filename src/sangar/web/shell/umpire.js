// The Umpire tab: a form for each of the umpire's acts, which taps on the board fill in.

import { confirmDialog, oneAtATime } from "./dialogs.js";
import { fill, find, html, svg, update } from "./dom.js";
import { marksOf } from "./hints.js";
import { placeName, placeNamed } from "./keyboard.js";
import { UMPIRE } from "./seats.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").GameView} GameView */
/** @typedef {import("sangar/server/payloads").UmpireField} Field */

const ROLLED_BACK = "umpire.event.back";
const MOMENTS_OFFERED = 200;
/** In the picture's units: how near to a piece a tap must be to choose it. */
const REACH = 120;

export class Umpire {
  /** @type {import("sangar/server/payloads").UmpireForms | null} */
  #forms = null;
  /** The revision that the forms are for. */
  #revision = -1;
  #verb = "";
  /** What has been chosen, by kind of field. @type {Record<string, string>} */
  #chosen = {};
  #marks = svg("g", { class: "advice" });
  #tab = find('#tabs [data-tab="umpire"]');
  #form = find("#umpire-form");
  #controller;
  #data;
  #viewport;

  /**
   * @param {import("./game-controller.js").GameController} controller
   * @param {import("./types.js").GameData} data
   * @param {import("./viewport.js").Viewport} viewport
   */
  constructor(controller, data, viewport) {
    this.#controller = controller;
    this.#data = data;
    this.#viewport = viewport;
    const submit = oneAtATime(() => this.#submit());
    this.#form.addEventListener("submit", (event) => (event.preventDefault(), submit()));
    find("#umpire-by-hand").addEventListener("click", () => {
      this.#tab.hidden = false;
      controller.panel.open("umpire");
    });
    find("#pause").addEventListener("click", () => {
      const act = controller.gameState.view?.company.paused ? "resume" : "pause";
      return controller.connection.change("umpire", { act });
    });
  }

  /** Whether taps on the board are for the form. */
  get isOpen() {
    return this.#controller.panel.tab === "umpire";
  }

  /** @param {GameView} view */
  update({ company: { umpiring, umpire, seats, paused } }) {
    const allowed = Boolean(umpiring) && !this.#data.campaign;
    const hasClocks = Object.values(seats).some((seat) => seat.clock);
    find("#umpire-by-hand").hidden = !allowed;
    find("#pause").hidden = !(umpiring === "acts" && hasClocks);
    fill(find("#pause"), words(paused ? "page.clock.resume" : "page.clock.pause"));
    if (!allowed || umpire?.yours) this.#tab.hidden = !allowed;
    if (!allowed && this.isOpen) this.#controller.panel.open("log");
  }

  /** Called when the position or the panel's tab has changed. */
  async show() {
    const { connection, gameState } = this.#controller;
    const revision = gameState.view?.revision ?? -1;
    if (!this.isOpen) return this.#marks.remove();
    if (this.#revision === (this.#revision = revision)) return this.#drawMarks();
    const forms = await connection.ask("umpire");
    const isSame = JSON.stringify(forms) === JSON.stringify(this.#forms);
    this.#forms = forms;
    // Redrawing at each of the players' orders would close an open list.
    if (!isSame || (this.#verb === "back" && !this.#form.matches(":focus-within"))) this.#draw();
  }

  /** The first tap chooses a piece, if the act needs one, and the next a place. @param {Point} at */
  tap(at) {
    const { board } = this.#controller;
    const [piece, place] = ["piece", "place"].map((k) => this.#fields.find((f) => f.kind === k));
    /** @param {string} id */
    const distance = (id) => {
      const [x, y] = board.placeOf(id) ?? [Infinity, Infinity];
      return Math.hypot(x - at[0], y - at[1]);
    };
    const near = Object.keys(piece?.options ?? {}).filter((id) => distance(id) < REACH);
    if (near.length && !(place && this.#chosen.piece))
      this.#chosen.piece = near.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    else if (place) this.#chosen.place = placeName(this.#data.layout, at);
    this.#draw();
  }

  /** Pans the view. */
  grab() {
    return null;
  }

  get #act() {
    const acts = this.#forms?.acts ?? [];
    return acts.find(({ verb }) => verb === this.#verb) ?? acts.at(0);
  }

  get #fields() {
    return this.#act?.fields ?? [];
  }

  #draw() {
    const { acts = [], may_see_all } = this.#forms ?? {};
    const { umpiring, umpire } = this.#controller.gameState.view?.company ?? {};
    const verbs = html(
      "select",
      { id: "umpire-act", onchange: ({ target }) => this.#choose(target.value) },
      ...acts.map((act) =>
        html("option", { value: act.verb, selected: act === this.#act }, act.label),
      ),
    );
    const canTap = this.#fields.some(({ kind }) => kind === "piece" || kind === "place");
    const label = words(umpiring === "asks" ? "page.umpire.ask" : "page.umpire.do");
    const playsToo = umpire?.yours && this.#controller.players.seated && !may_see_all;
    update(
      this.#form,
      html("label", { class: "field" }, words("page.umpire.act"), verbs),
      ...this.#fields.map((field) =>
        html("label", { class: "field" }, field.label, this.#input(field)),
      ),
      html("button", { class: "primary", id: "umpire-do" }, label),
      canTap && html("small", {}, words("page.umpire.tap")),
      html("small", {}, words(umpiring === "asks" ? "page.umpire.agreed" : "page.umpire.logged")),
      may_see_all &&
        html(
          "button",
          { type: "button", onclick: () => this.#seeAll() },
          words("page.umpire.see-all"),
        ),
      playsToo &&
        html("a", { class: "button", href: location.pathname }, words("page.umpire.play")),
    );
    this.#drawMarks();
  }

  /** @param {string} verb */
  #choose(verb) {
    [this.#verb, this.#chosen] = [verb, {}];
    this.#draw();
  }

  /** @param {Field} field */
  #input({ kind, options }) {
    const choices = kind === "moment" ? this.#moments() : Object.entries(options);
    const value = this.#chosen[kind] ?? "";
    const shared = { name: kind, "data-field": kind, required: true };
    const look =
      kind === "place" ? { placeholder: words("page.umpire.tap-place") } : { type: kind };
    const input =
      kind === "place" || kind === "number"
        ? html("input", { ...shared, ...look, value, autocomplete: "off" })
        : html(
            "select",
            shared,
            html("option", { value: "" }, "…"),
            ...choices.map(([word, text]) =>
              html("option", { value: word, selected: word === value }, text),
            ),
          );
    input.addEventListener("input", () => {
      this.#chosen[kind] = input.value;
      this.#drawMarks();
    });
    return input;
  }

  /** The latest first, each named by the order that would be the first to go. */
  #moments() {
    const { entries } = this.#controller.timeline;
    const named = entries.flatMap(({ events: [first], follows }, n) =>
      n && first && !follows
        ? [[String(n - 1), words("page.umpire.before", { text: first.text })]]
        : [],
    );
    return named.slice(-MOMENTS_OFFERED).reverse();
  }

  #drawMarks() {
    const { piece, place } = this.#chosen;
    const from = piece ? this.#controller.board.placeOf(piece) : undefined;
    const to = place ? placeNamed(this.#data.layout, place) : undefined;
    const rings = [from, to].filter((point) => !!point);
    const arrows = this.#act?.verb === "move" && rings.length > 1 ? [rings] : [];
    this.#viewport.stage.append(fill(this.#marks, ...marksOf(rings, arrows)));
  }

  async #submit() {
    const { connection, gameState } = this.#controller;
    const verb = this.#act?.verb ?? "";
    const values = this.#fields.map(({ kind }) => this.#chosen[kind] ?? "");
    const act = [verb, ...values.map((value) => value.replace(/\s*,\s*/, ","))].join(" ");
    if (gameState.view?.company.umpiring === "asks") {
      await connection.ask("umpire/request", { act });
      await connection.refresh();
    } else {
      const question = words("page.umpire.declare-question");
      if (verb === "declare" && !(await confirmDialog(question, words("page.umpire.do")))) return;
      await connection.change("umpire", { act });
    }
    this.#choose(verb);
  }

  async #seeAll() {
    const { connection, gameState } = this.#controller;
    if (!gameState.view?.company.umpire) {
      const question = words("page.umpire.see-all-question");
      if (!(await confirmDialog(question, words("page.umpire.see-all")))) return;
      await connection.ask("umpire/seat", {});
    }
    location.replace(`${location.pathname}?${new URLSearchParams({ side: UMPIRE })}`);
  }
}

/** @param {import("./types.js").Entry} entry */
export function isRolledBack({ events }) {
  return events[0]?.code === ROLLED_BACK;
}

/**
 * Has each moment that was rolled back show the position that the game went back to. Its own may
 * hold pieces that the viewer's game no longer has.
 * @param {import("./playback.js").Timeline} timeline
 */
export function hideRolledBack({ entries, summaries }) {
  for (let n = entries.length - 1; n > 0; n--) {
    if (!isRolledBack(entries[n])) continue;
    const first = entries[n].events[0].params.moment + 1;
    summaries.fill(summaries[n], first, n);
    n = first;
  }
}
