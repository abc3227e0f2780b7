// The army lists being built. The server checks them again when the game starts.

import { toast } from "/web/shell/dialogs.js";
import { printNotice, usualPaper } from "/web/shell/printing.js";
import { post, send } from "/web/shell/requests.js";
import { readStored, tabStorage, writeStored } from "/web/shell/storage.js";
import { Budgets, lastChosenPoints } from "./budgets.js";

/** @typedef {import("sangar/games/over_the_top/views/payloads").PriceList} Prices */
/** @typedef {import("sangar/games/over_the_top/files/schema").UnitEntry} UnitEntry */
/** @typedef {Required<Pick<UnitEntry, "type" | "leader" | "teams">> & {name?: string, strength?: number}} Purchase */

/** @typedef {import("sangar/server/routes/new_game").ImportedArmy} ImportedArmy */
/** @typedef {{units: Purchase[]} & Partial<Pick<ImportedArmy, "passed_over">>} ArmyReply */

export class ArmyLists {
  /** The sides whose lists are on their way from the server, and a token for the latest request. */
  awaited = /** @type {Map<string, object>} */ (new Map());
  /** The id of the chosen list of types, the name of the player's sheet, and what it passed over. */
  choice = { list: "", sheet: "", notes: /** @type {string[]} */ ([]) };
  /** How many requests for another list of types are under way. */
  choosing = 0;
  #requests = 0;
  #choiceKey;
  #path;

  /**
   * @param {string} game
   * @param {Prices} prices
   */
  constructor(game, prices) {
    this.#path = `/ui/armies/${game}`;
    this.prices = prices;
    this.store = new ArmyStore(prices.stored_as);
    this.choice.list = prices.lists[0]?.id ?? "";
    this.#choiceKey = `types.${prices.stored_as}`;
    this.budgets = new Budgets(prices, lastChosenPoints(firstRelease().limit));
  }

  /** Goes back to the list of types that was chosen in this tab, if it is on offer. */
  async restoreChoice() {
    const { choice, type_list } = tabStorage.readStored(this.#choiceKey, {
      choice: this.choice,
      type_list: null,
    });
    if (type_list && this.prices.lists.some(({ id }) => id === choice.list))
      await this.#choose(choice, { type_list });
  }

  /**
   * @param {string} list
   * @param {import("/web/shell/spreadsheets.js").Upload} [sheet] The player's changes to it.
   */
  async chooseList(list, sheet) {
    const type_list = this.prices.lists.find(({ id }) => id === list)?.keys;
    await this.#choose({ list, sheet: sheet?.name ?? "", notes: [] }, { type_list, sheet });
  }

  /**
   * @param {ArmyLists["choice"]} choice
   * @param {object} body
   */
  async #choose(choice, body) {
    const request = ++this.#requests;
    this.choosing += 1;
    /** @type {import("sangar/server/routes/new_game").ChosenList} */
    const reply = await post(`${this.#path}/types`, body).finally(() => (this.choosing -= 1));
    if (request !== this.#requests) return;
    const before = this.store;
    this.prices = { ...this.prices, ...reply.offers };
    this.store = new ArmyStore(this.prices.stored_as);
    this.awaited.clear();
    // An army built by hand comes along if it can, and is among the earlier ones in any case.
    for (const [side, list] of before.handBuilt()) {
      keepAsEarlier(list);
      if (this.allows(list.units) && !isHandBuilt(this.store.list(side)))
        this.store.change(side, list);
    }
    this.choice = { ...choice, notes: reply.passed_over };
    const { type_list } = this.prices;
    tabStorage.writeStored(this.#choiceKey, { choice: this.choice, type_list });
  }

  /** Whether the list of types has such units. @param {Purchase[]} units */
  allows(units) {
    return units.every((unit) => {
      const type = this.prices.types.find(({ id }) => id === unit.type);
      const armed = unit.teams.every((id) => type?.weapons.includes(id));
      const led = type?.may_have_leader || !unit.leader;
      const manned = !unit.strength || strengthsOf(type?.size ?? 0).includes(unit.strength);
      return type && armed && led && manned && unit.teams.length <= type.most_teams;
    });
  }

  /** @param {Purchase} unit */
  teamsOf(unit) {
    return unit.teams.flatMap((team) => this.prices.weapons.filter(({ id }) => id === team));
  }

  /** How many of its figures are neither leader nor crew. @param {Purchase} unit */
  spareFigures(unit) {
    const crews = sum(this.teamsOf(unit).map(({ crew }) => crew));
    return this.sizeOf(unit) - Number(unit.leader) - crews;
  }

  /** @param {Purchase} unit */
  sizeOf(unit) {
    return unit.strength ?? this.typeOf(unit).size;
  }

  async writeTypes() {
    return (await this.#send("types.xlsx", {})).blob();
  }

  /** @param {string} side */
  units(side) {
    return this.store.list(side)?.units ?? [];
  }

  /** @param {Purchase} unit */
  typeOf(unit) {
    return this.prices.types.find((type) => type.id === unit.type) ?? this.prices.types[0];
  }

  /** @param {Purchase} unit */
  cost(unit) {
    const { points, size, leader_points } = this.typeOf(unit);
    const teams = this.teamsOf(unit).map((weapon) => weapon.points);
    return sum([
      Math.ceil((points * this.sizeOf(unit)) / size),
      unit.leader ? leader_points : 0,
      ...teams,
    ]);
  }

  /** @param {Purchase[]} units */
  total(units) {
    return sum(units.map((unit) => this.cost(unit)));
  }

  /**
   * A change to some of its units.
   * @param {string} side
   * @param {Purchase[]} units
   * @param {string} [field] Changes in a row to one field are undone together.
   */
  edit(side, units, field) {
    this.awaited.delete(side);
    this.store.change(side, { units }, field);
  }

  /**
   * @param {string} side
   * @param {List} list
   */
  replace(side, list) {
    this.awaited.delete(side);
    this.store.replace(side, list);
  }

  /**
   * @param {string} side
   * @param {"undo" | "redo"} way
   */
  step(side, way) {
    this.awaited.delete(side);
    this.store.step(side, way);
    return this.fit(side);
  }

  /**
   * @param {string} side
   * @param {string} style
   */
  async takeReadyMade(side, style) {
    const list = await this.#readyMade(side, style);
    if (!list) return;
    this.replace(side, list);
    await this.fit(side);
  }

  /**
   * Gives a side its first list, or fits a ready-made one to the limit. The player's own is left alone.
   * @param {string} side
   * @returns {Promise<void>}
   */
  async fit(side) {
    const list = this.store.list(side);
    const { points, limits } = this.#terms(side);
    const fits = list?.limit === points && same(list.limits, limits);
    if (this.awaited.has(side) || (list && (!list.style || fits))) return;
    const fitted = await this.#readyMade(side, list?.style ?? this.prices.styles[0].id);
    if (!fitted) return;
    this.store.suggest(side, fitted);
    await this.fit(side); // the limit may have changed meanwhile
  }

  /** @param {string} side */
  #terms(side) {
    return { points: this.budgets.points(side), limits: this.budgets.limits(side) };
  }

  /** @param {string} side */
  async fill(side) {
    const army = { ...this.#terms(side), units: this.units(side) };
    const reply = await this.#fetch(side, "fill", army);
    if (reply) this.edit(side, reply.units);
  }

  /**
   * @param {string} side
   * @param {import("/web/shell/spreadsheets.js").Upload} sheet
   */
  async read(side, sheet) {
    const reply = await this.#fetch(side, "import", { sheet });
    if (reply) this.replace(side, { units: reply.units, notes: reply.passed_over });
  }

  /**
   * @param {string} side
   * @param {string} kind
   */
  async write(side, kind) {
    return (await this.#send(`export.${kind}`, { units: this.units(side) })).blob();
  }

  /**
   * @param {string} side
   * @param {string} title
   */
  async roster(side, title) {
    const army = { units: this.units(side), title, paper: usualPaper() };
    const reply = await this.#send("roster", army);
    if (printNotice(reply)) toast(printNotice(reply));
    return reply.blob();
  }

  /**
   * @param {string} side
   * @param {string} style
   * @returns {Promise<List | null>}
   */
  async #readyMade(side, style) {
    const terms = this.#terms(side);
    const reply = await this.#fetch(side, `ready-made/${style}`, terms);
    return reply && { units: reply.units, style, limit: terms.points, limits: terms.limits };
  }

  /**
   * @param {string} action
   * @param {object} body
   */
  #send(action, body) {
    return send("POST", `${this.#path}/${action}`, { ...body, type_list: this.prices.type_list });
  }

  /**
   * @param {string} side
   * @param {string} action
   * @param {object} body
   * @returns {Promise<ArmyReply | null>} Null if the player has changed the list since.
   */
  async #fetch(side, action, body) {
    const token = {};
    this.awaited.set(side, token);
    try {
      const reply = await (await this.#send(action, body)).json();
      return this.awaited.get(side) === token ? reply : null;
    } finally {
      if (this.awaited.get(side) === token) this.awaited.delete(side);
    }
  }
}

/** The numbers of figures that a unit can be bought with, most first. @param {number} size */
export function strengthsOf(size) {
  return Array.from({ length: Math.floor(size / 2) + 1 }, (_, missing) => size - missing);
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * @typedef {object} List
 * @property {Purchase[]} units
 * @property {string} [style] While it is still a ready-made one.
 * @property {number} [limit] The points that it was made for.
 * @property {object} [limits] Those that it was made for.
 * @property {string[]} [notes] What an import ignored.
 */

/** @typedef {{list: List | null, undo: List[], redo: List[], field?: string}} History */

const MOST_UNDOS = 100;
const MOST_EARLIER = 50;

/**
 * Each tab has its own lists, with their undo history. The browser keeps the last list that any tab
 * made, for new tabs, and every hand-built list that was replaced.
 */
class ArmyStore {
  /** @type {Map<string, History>} */
  #sides = new Map();
  #types;

  /** @param {string} types Each list of types has its own armies. Empty for the printed one. */
  constructor(types) {
    this.#types = types && `@${types}`;
  }

  /** @returns {[string, List][]} */
  handBuilt() {
    return [...this.#sides].flatMap(([side, { list }]) =>
      isHandBuilt(list) ? [/** @type {[string, List]} */ ([side, list])] : [],
    );
  }

  /** @param {string} side */
  list(side) {
    return this.history(side).list;
  }

  /**
   * @param {string} side
   * @returns {History}
   */
  history(side) {
    const history =
      this.#sides.get(side) ??
      tabStorage.readStored(`army.${side}${this.#types}`, {
        list: latest(side + this.#types),
        undo: [],
        redo: [],
      });
    this.#sides.set(side, history);
    return history;
  }

  /**
   * Hand-built lists other than the one on show, newest first.
   * @param {string} side
   */
  earlier(side) {
    const last = latest(side + this.#types);
    const all = distinct([...(isHandBuilt(last) ? [last.units] : []), ...earlierLists()]);
    return all.filter((units) => !same(units, this.list(side)?.units));
  }

  /**
   * A ready-made list that the player did not ask for. It is not stored, so it replaces no stored list.
   * @param {string} side
   * @param {List} list
   */
  suggest(side, list) {
    this.history(side).list = list;
  }

  /**
   * @param {string} side
   * @param {List} list
   * @param {string} [field] Changes in a row to one field are undone together.
   */
  change(side, list, field) {
    const before = this.history(side);
    if (same(list, before.list)) return;
    const merged = !before.list || (field && field === before.field) ? [] : [before.list];
    const undo = [...before.undo, ...merged].slice(-MOST_UNDOS);
    this.#keep(side, { list, undo, redo: [], field });
  }

  /**
   * @param {string} side
   * @param {List} list
   */
  replace(side, list) {
    keepAsEarlier(this.list(side));
    this.change(side, list);
  }

  /**
   * @param {string} side
   * @param {"undo" | "redo"} way
   */
  step(side, way) {
    const { list, undo, redo } = this.history(side);
    const to = { undo, redo }[way].at(-1);
    if (!to || !list) return;
    if (way === "undo")
      this.#keep(side, { list: to, undo: undo.slice(0, -1), redo: [...redo, list] });
    else this.#keep(side, { list: to, undo: [...undo, list], redo: redo.slice(0, -1) });
  }

  /**
   * @param {string} side
   * @param {History} history
   */
  #keep(side, history) {
    const last = latest(side + this.#types);
    if (!same(last, this.list(side))) keepAsEarlier(last); // another tab's
    this.#sides.set(side, history);
    tabStorage.writeStored(`army.${side}${this.#types}`, history);
    writeStored(`army.${side}${this.#types}`, history.list);
  }
}

/**
 * What the first release stored, which is read but never written.
 * @returns {{limit: number | null, lists: Record<string, Purchase[]>, styles: [string, string][]}}
 */
function firstRelease() {
  return readStored("armies", { limit: null, lists: {}, styles: [] });
}

/**
 * @param {string} side
 * @returns {List | null}
 */
function latest(side) {
  const { lists, styles } = firstRelease();
  const old = Object.hasOwn(lists, side) && {
    units: lists[side],
    style: new Map(styles).get(side),
  };
  return readStored(`army.${side}`, old || null);
}

/** @returns {Purchase[][]} */
function earlierLists() {
  return readStored("army-earlier", []);
}

/** @param {List | null} list */
function keepAsEarlier(list) {
  if (isHandBuilt(list))
    writeStored("army-earlier", distinct([list.units, ...earlierLists()]).slice(0, MOST_EARLIER));
}

/**
 * @param {List | null} list
 * @returns {list is List}
 */
function isHandBuilt(list) {
  return Boolean(list?.units.length && !list.style);
}

/** @param {Purchase[][]} lists */
function distinct(lists) {
  return [...new Map(lists.map((units) => [JSON.stringify(units), units])).values()];
}

/**
 * @param {unknown} a
 * @param {unknown} b
 */
function same(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}
