// Buying the forces of a generated battle.

import { announce } from "/web/shell/announcements.js";
import { fill, find, html, parseSvg, svg, update } from "/web/shell/dom.js";
import { readStored, writeStored } from "/web/shell/storage.js";
import { words } from "/web/shell/words.js";

/** @typedef {import("sangar/games/afrika_korps/views/payloads").PriceList} PriceList */
/** @typedef {import("sangar/games/afrika_korps/views/payloads").UnitOnOffer} UnitOnOffer */
/** @typedef {Record<string, number>} Counts How many of each offer. */

export class Armies {
  /** The sides that people buy for. @type {string[]} */
  #sides = [];
  #side = "";
  /** By side, those that the player has changed. @type {Record<string, Counts | undefined>} */
  #forces = {};
  #element;
  #names;
  #prices;
  #changed;

  /**
   * @param {HTMLElement} element
   * @param {import("sangar/server/services/new_games").ArmyFormData} data
   * @param {() => void} changed
   */
  constructor(element, data, changed) {
    this.#element = element;
    this.#names = data.sides;
    this.#prices = /** @type {PriceList} */ (data.prices);
    this.#changed = changed;
    const kept = readStored("force", { battle: "", forces: {} });
    if (kept.battle === this.#prices.battle) this.#forces = kept.forces;
  }

  /** @param {string[]} sides */
  async buyFor(sides) {
    this.#sides = sides;
    if (!sides.includes(this.#side)) this.#side = sides[0];
    this.#draw();
  }

  problem() {
    for (const id of this.#sides) {
      const [side, excess] = [this.#names[id], this.#spent(id) - this.#prices.sides[id].points];
      if (!this.#units(id).length) return words("page.army.empty", { side });
      if (excess > 0) return words("page.army.over", { side, excess });
      if (!this.#units(id).some((unit) => unit.takes_ground))
        return words("page.force.static", { side });
    }
    return "";
  }

  chosen() {
    const armies = this.#sides.map((side) => [side, this.#units(side).map(({ id }) => ({ id }))]);
    return { armies: Object.fromEntries(armies) };
  }

  /** The id of the battle with these forces. */
  scenario() {
    const bought = this.#sides.flatMap((side) => Object.entries(this.#counts(side)));
    const parts = bought.filter(([, count]) => count).map(([id, count]) => `${count}${id}`);
    return [this.#prices.battle, ...parts].join("+");
  }

  /** @param {string} side */
  #counts(side) {
    return this.#forces[side] ?? this.#prices.sides[side].suggested;
  }

  /** @param {string} side */
  #units(side) {
    const counts = this.#counts(side);
    return this.#prices.sides[side].offers.flatMap((offer) =>
      Array.from({ length: counts[offer.id] ?? 0 }, () => offer),
    );
  }

  /** @param {string} side */
  #spent(side) {
    return this.#units(side).reduce((sum, { points }) => sum + points, 0);
  }

  /** @param {Counts | undefined} counts */
  #buy(counts) {
    this.#forces[this.#side] = counts;
    writeStored("force", { battle: this.#prices.battle, forces: this.#forces });
    this.#draw();
    announce(find("#army-totals").textContent ?? "");
  }

  #draw() {
    const side = this.#side;
    if (!side) return;
    const { points: limit, offers } = this.#prices.sides[side];
    const spent = this.#spent(side);
    const tabs = this.#sides.map((id) =>
      button(
        { id: `army-${id}`, "aria-pressed": String(id === side) },
        this.#names[id],
        () => ((this.#side = id), this.#draw()),
      ),
    );
    const total = html(
      "output",
      {
        id: "total",
        "aria-live": "off",
        class: spent > limit && "over",
        "--share": Math.min(spent / limit, 1),
      },
      words("page.army.total", { spent, limit }),
    );
    const groups = [...new Set(offers.map(({ kind }) => kind))].flatMap((kind) => [
      html("h3", {}, kind),
      html(
        "ul",
        { class: "offers" },
        ...offers.filter((offer) => offer.kind === kind).map((offer) => this.#card(offer)),
      ),
    ]);
    update(
      this.#element,
      html(
        "header",
        { class: "force-header" },
        html("h2", {}, this.#element.ariaLabel),
        html("div", { class: "chips" }, ...(tabs.length > 1 ? tabs : [])),
        total,
      ),
      html(
        "div",
        { class: "shortcuts" },
        html(
          "div",
          { class: "chips" },
          button({ id: "suggested" }, words("page.force.suggested"), () => this.#buy(undefined)),
          button({ id: "clear" }, words("page.army.clear"), () => this.#buy({})),
        ),
        html("small", {}, words("page.force.free")),
      ),
      ...groups,
    );
    const totals = { side: this.#names[side], count: this.#units(side).length, spent, limit };
    fill(find("#army-totals"), words("page.army.summary", totals));
    this.#changed();
  }

  /** @param {UnitOnOffer} offer */
  #card({ id, name, points, counter }) {
    const count = this.#counts(this.#side)[id] ?? 0;
    /** @param {number} step */
    const change = (step) => () => {
      const counts = this.#counts(this.#side);
      this.#buy({ ...counts, [id]: Math.min(Math.max((counts[id] ?? 0) + step, 0), MOST) });
    };
    const [fewer, more] = [
      words("page.force.fewer", { unit: name }),
      words("page.force.more", { unit: name }),
    ];
    return html(
      "li",
      { class: count > 0 && "bought" },
      svg("svg", { viewBox: "-30 -30 60 60", "aria-hidden": "true" }, parseSvg(counter)),
      html("strong", {}, name, " ", html("small", {}, words("page.army.points", { points }))),
      html(
        "div",
        {},
        button({ id: `fewer-${id}`, "aria-label": fewer }, "−", change(-1)),
        html("b", {}, String(count)),
        button({ id: `more-${id}`, "aria-label": more }, "+", change(1)),
      ),
    );
  }
}

/** Of one type. An id has room for two digits. */
const MOST = 99;

/**
 * @param {Record<string, string>} attributes
 * @param {string} label
 * @param {() => unknown} onclick
 */
function button(attributes, label, onclick) {
  return html("button", { type: "button", ...attributes, onclick }, label);
}
