// The army builder. Totals are worked out afresh from the list each time, so none goes stale;
// the server checks the list again when the game starts.

import { drawn, fill, find, html, icon, svg } from "../../shell/dom.js";
import { recall, remember } from "../../shell/memory.js";
import { post, send } from "../../shell/requests.js";
import { words } from "../../shell/words.js";
import { figureOf, rolesOf } from "./figures.js";

/** @typedef {{type: string, leader: boolean, teams: string[], name?: string}} Purchase */

/**
 * @typedef {object} UnitType
 * @property {string} id
 * @property {string} name
 * @property {string} detail
 * @property {number} size
 * @property {number} points
 * @property {number} most_teams
 * @property {boolean} may_have_leader
 */

/**
 * @typedef {object} Prices
 * @property {number} limit
 * @property {number[]} limits
 * @property {number} leader
 * @property {number} crew
 * @property {UnitType[]} types
 * @property {{id: string, name: string, detail: string, points: number}[]} weapons
 * @property {{id: string, name: string}[]} styles
 * @property {string} symbols
 */

export class Armies {
  /** @type {Record<string, Purchase[]>} */
  #lists = {};
  /** The ready-made style of each list that has not been touched since. @type {Map<string, string>} */
  #styles = new Map();
  /** @type {string[]} */
  #sides = [];
  #side = "";
  #limit;
  #element;
  #data;
  /** @type {Prices} */
  #prices;
  #changed;

  /**
   * @param {HTMLElement} element
   * @param {import("../../pages/new-game.js").NewGameData} data
   * @param {() => void} changed
   */
  constructor(element, data, changed) {
    this.#element = element;
    this.#data = data;
    this.#prices = data.prices;
    this.#changed = changed;
    const draft = recall("armies", { limit: 0, lists: {}, styles: [] });
    this.#limit = draft.limit || this.#prices.limit;
    this.#lists = draft.lists;
    this.#styles = new Map(draft.styles);
    element.before(svg("svg", { class: "symbols" }, drawn(this.#prices.symbols)));
  }

  /** @param {string[]} sides */
  async buyFor(sides) {
    this.#sides = sides;
    for (const side of sides.filter((side) => !this.#lists[side])) {
      await this.#takeReadyMade(side, this.#prices.styles[0].id);
    }
    this.#side = this.#sides[0];
    this.#draw();
  }

  hindrance() {
    for (const id of this.#sides) {
      const side = this.#data.sides[id];
      const excess = this.#spent(id) - this.#limit;
      if (!this.#lists[id]?.length) return words("page.army.empty", { side });
      if (excess > 0) return words("page.army.over", { side, excess });
    }
    return "";
  }

  chosen() {
    const armies = Object.fromEntries(this.#sides.map((side) => [side, this.#lists[side]]));
    return { points: this.#limit, armies };
  }

  get #units() {
    return this.#lists[this.#side];
  }

  /** @param {Purchase[]} units */
  #edit(units) {
    this.#lists[this.#side] = units;
    this.#styles.delete(this.#side);
    this.#draw();
  }

  /** @param {string} action */
  #path(action) {
    return `/ui/armies/${this.#data.game}/${action}`;
  }

  /**
   * @param {string} side
   * @param {string} style
   */
  async #takeReadyMade(side, style) {
    const { units } = await post(this.#path(`ready-made/${style}`), { points: this.#limit });
    this.#lists[side] = units;
    this.#styles.set(side, style);
  }

  /** @param {number} limit */
  async #setLimit(limit) {
    this.#limit = limit;
    for (const [side, style] of [...this.#styles]) await this.#takeReadyMade(side, style);
    this.#draw();
  }

  async #fill() {
    this.#edit((await post(this.#path("fill"), { points: this.#limit, units: this.#units })).units);
  }

  #import() {
    const input = html("input", { type: "file", accept: ".csv,.xlsx,.tsv,.txt" });
    input.addEventListener("change", async () => {
      const file = input.files?.[0];
      if (!file) return;
      this.#edit(
        (await post(this.#path(`import?name=${encodeURIComponent(file.name)}`), file)).units,
      );
    });
    input.click();
  }

  /** @param {string} kind */
  async #export(kind) {
    const response = await send("POST", this.#path(`export.${kind}`), { units: this.#units });
    const href = URL.createObjectURL(await response.blob());
    html("a", { href, download: `${words("page.army.file-name")}.${kind}` }).click();
    URL.revokeObjectURL(href);
  }

  /** @param {Purchase} unit */
  #typeOf(unit) {
    return this.#prices.types.find((type) => type.id === unit.type) ?? this.#prices.types[0];
  }

  /** @param {Purchase} unit */
  #cost(unit) {
    const weapons = this.#prices.weapons;
    const teams = unit.teams.map((id) => weapons.find((weapon) => weapon.id === id)?.points ?? 0);
    return sum([this.#typeOf(unit).points, unit.leader ? this.#prices.leader : 0, ...teams]);
  }

  /** @param {string} side */
  #spent(side) {
    return sum((this.#lists[side] ?? []).map((unit) => this.#cost(unit)));
  }

  #draw() {
    const focused = document.activeElement?.id;
    const list = html(
      "ol",
      { class: "units" },
      ...this.#units.map((unit, n) => this.#row(unit, n)),
    );
    fill(this.#element, this.#heading(), this.#shortcuts(), list, this.#shelf(), this.#armoury());
    const [side, count, spent] = [
      this.#data.sides[this.#side],
      this.#units.length,
      this.#spent(this.#side),
    ];
    find("#mustered").textContent = words("page.army.summary", {
      side,
      count,
      spent,
      limit: this.#limit,
    });
    if (focused) document.getElementById(focused)?.focus();
    this.#keepDraft();
    this.#changed();
  }

  #keepDraft() {
    remember("armies", { limit: this.#limit, lists: this.#lists, styles: [...this.#styles] });
  }

  #heading() {
    const [spent, limit] = [this.#spent(this.#side), this.#limit];
    const tabs = this.#sides.map((side) =>
      button(`army-${side}`, this.#data.sides[side], side === this.#side, () => {
        this.#side = side;
        this.#draw();
      }),
    );
    const limits = [...new Set([...this.#prices.limits, limit])].map((points) =>
      html("option", { selected: points === limit }, String(points)),
    );
    const select = html("select", { id: "limit" }, ...limits);
    select.addEventListener("change", () => this.#setLimit(Number(select.value)));
    return html(
      "header",
      {},
      html("h2", {}, this.#element.ariaLabel),
      tabs.length > 1 && html("div", { class: "chips" }, ...tabs),
      html("label", {}, words("page.army.limit"), select),
      html(
        "output",
        { id: "total", class: spent > limit && "over", "--share": Math.min(spent / limit, 1) },
        words("page.army.total", { spent, limit }),
      ),
    );
  }

  #shortcuts() {
    const styles = this.#prices.styles.map(({ id, name }) =>
      button(`style-${id}`, name, this.#styles.get(this.#side) === id, async () => {
        await this.#takeReadyMade(this.#side, id);
        this.#draw();
      }),
    );
    const exports = ["csv", "xlsx"].map((kind) =>
      button(`export-${kind}`, words("page.army.export", { kind: kind.toUpperCase() }), null, () =>
        this.#export(kind),
      ),
    );
    return html(
      "div",
      { class: "shortcuts" },
      html("div", { class: "chips" }, html("span", {}, words("page.army.ready-made")), ...styles),
      html(
        "div",
        { class: "chips" },
        button("fill", words("page.army.fill"), null, () => this.#fill()),
        button("clear", words("page.army.clear"), null, () => this.#edit([])),
        button("import", words("page.army.import"), null, () => this.#import()),
        ...exports,
      ),
    );
  }

  /**
   * @param {Purchase} unit
   * @param {number} n
   */
  #row(unit, n) {
    const type = this.#typeOf(unit);
    /** @param {Partial<Purchase>} change */
    const amend = (change) =>
      this.#edit(this.#units.map((old) => (old === unit ? { ...unit, ...change } : old)));

    const label = words("page.army.name", { unit: type.name });
    const name = html("input", { value: unit.name, maxlength: 40, "aria-label": label });
    name.placeholder = type.name;
    name.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    // Not redrawn, or the click that leaves the field would miss its button.
    name.addEventListener("input", () => {
      unit.name = name.value.trim() || undefined;
      this.#styles.delete(this.#side);
      this.#keepDraft();
    });
    const leader = html("input", { type: "checkbox", id: `leader-${n}`, checked: unit.leader });
    leader.addEventListener("change", () => amend({ leader: leader.checked }));
    const teams = Array.from({ length: type.most_teams }, (_, slot) => this.#team(unit, n, slot));
    for (const select of teams) {
      select.addEventListener("change", () =>
        amend({ teams: teams.flatMap((s) => s.value || []) }),
      );
    }
    const remove = {
      type: "button",
      class: "square quiet",
      "aria-label": words("page.army.remove", { unit: unit.name ?? type.name }),
      onclick: () => this.#edit(this.#units.filter((other) => other !== unit)),
    };
    const leaderLabel = words("page.army.leader", { points: this.#prices.leader });
    return html(
      "li",
      {},
      html("div", { class: "who" }, name, unit.name && html("small", {}, type.name)),
      this.#parade(unit, type),
      html(
        "div",
        { class: "kit" },
        type.may_have_leader && html("label", {}, leader, leaderLabel),
        ...teams,
      ),
      html("b", {}, words("page.army.points", { points: this.#cost(unit) })),
      html("button", remove, icon("close")),
    );
  }

  /**
   * @param {Purchase} unit
   * @param {number} n
   * @param {number} slot
   */
  #team(unit, n, slot) {
    const options = this.#prices.weapons.map(({ id, name, points }) =>
      html(
        "option",
        { value: id, selected: unit.teams[slot] === id },
        points ? `${name} +${points}` : name,
      ),
    );
    const label = words("page.army.team", { number: slot + 1 });
    const none = html("option", { value: "" }, words("page.army.no-team"));
    return html("select", { id: `team-${n}-${slot}`, "aria-label": label }, none, ...options);
  }

  /**
   * @param {Purchase} unit
   * @param {UnitType} type
   */
  #parade(unit, type) {
    const side = Object.keys(this.#data.sides).indexOf(this.#side);
    const figures = rolesOf(unit, type.size, this.#prices.crew).map((role, n) =>
      figureOf(side, role, [15 + 29 * n, 24], 0),
    );
    return svg(
      "svg",
      { class: "parade", viewBox: "0 0 292 40", "aria-hidden": "true" },
      ...figures,
    );
  }

  #shelf() {
    const buttons = this.#prices.types.map((type) => {
      const unit = { type: type.id, leader: false, teams: [] };
      return html(
        "button",
        { type: "button", id: `add-${type.id}`, onclick: () => this.#edit([...this.#units, unit]) },
        html("strong", {}, `+ ${type.name}`),
        html("small", {}, `${words("page.army.points", { points: type.points })} · ${type.detail}`),
      );
    });
    return html(
      "div",
      { class: "shelf", role: "group", "aria-label": words("page.army.add") },
      ...buttons,
    );
  }

  #armoury() {
    const lines = this.#prices.weapons.map(({ name, detail }) =>
      html("li", {}, html("b", {}, name), `: ${detail}`),
    );
    return html("ul", { class: "armoury" }, ...lines);
  }
}

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean | null} pressed
 * @param {() => unknown} onclick
 */
function button(id, label, pressed, onclick) {
  const state = pressed === null ? null : String(pressed);
  return html("button", { type: "button", id, "aria-pressed": state, onclick }, label);
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
