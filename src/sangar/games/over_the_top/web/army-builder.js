// The army builder.

import { announce } from "/web/shell/announcements.js";
import { fill, find, html, icon, parseSvg, set, svg, update } from "/web/shell/dom.js";
import { askForSpreadsheet, download } from "/web/shell/spreadsheets.js";
import { watchStored } from "/web/shell/storage.js";
import { words } from "/web/shell/words.js";
import { ArmyLists, strengthsOf } from "./army-lists.js";
import { pointsFields } from "./budgets.js";
import { figureOf, rolesOf } from "./pieces.js";
import { typeChooser } from "./type-chooser.js";

/** @typedef {import("./army-lists.js").Purchase} Purchase */

export class Armies {
  /** The sides that people buy for. @type {string[]} */
  #sides = [];
  #side = "";
  #history = html("div", { class: "chips history" });
  #notes = html("div", { id: "passed-over", role: "status", "aria-live": "off" });
  #tabs = html("div", { class: "chips" });
  #total = html("div", {});
  #body = html("div", {});
  #fields;
  #names;
  #armies;
  #changed;
  /** @type {Promise<void> | undefined} */
  #restored;

  /**
   * @param {HTMLElement} element
   * @param {import("sangar/server/services/new_games").ArmyFormData} data
   * @param {() => void} changed
   */
  constructor(element, data, changed) {
    this.#names = data.sides;
    const prices = /** @type {import("./army-lists.js").Prices} */ (data.prices);
    this.#armies = new ArmyLists(data.game, prices);
    this.#changed = changed;
    this.#fields = pointsFields(this.#armies, data.sides, () => this.#after(() => this.#fit()));
    const [title, labels] = [
      html("h2", {}, element.ariaLabel),
      this.#fields.map(({ label }) => label),
    ];
    fill(element, html("header", {}, title, this.#tabs, ...labels, this.#total), this.#body);
    element.before(svg("svg", { class: "symbols" }, parseSvg(prices.symbols)));
    watchStored("army", () => this.#side && this.#drawHistory());
  }

  /** @param {string[]} sides */
  buyFor(sides) {
    this.#sides = sides;
    if (!sides.includes(this.#side)) this.#side = sides[0];
    // A list that the server no longer takes leaves the scenario's in place.
    this.#restored ??= this.#armies.restoreChoice().catch(() => {});
    const restored = this.#restored;
    return this.#after(() => restored.then(() => this.#fit()));
  }

  problem() {
    const armies = this.#armies;
    const range = {
      least: Math.min(...armies.prices.types.map(({ points }) => points)),
      most: armies.prices.most_points,
    };
    const isBad = (/** @type {HTMLInputElement} */ input) =>
      !input.validity.valid || input.valueAsNumber < range.least;
    if (this.#sides.length && this.#fields.some(({ input }) => isBad(input)))
      return words("page.army.bad-limit", range);
    for (const id of this.#sides) {
      const [side, units] = [this.#names[id], armies.units(id)];
      const excess = armies.total(units) - armies.budgets.points(id);
      if (armies.choosing || armies.awaited.has(id)) return words("page.army.fetching");
      if (!units.length) return words("page.army.empty", { side });
      if (excess > 0) return words("page.army.over", { side, excess });
      const broken = armies.budgets.checked(id, units).find(({ met }) => !met);
      if (broken)
        return words("page.army.breaks-limit", { side, limit: broken.text, count: broken.count });
    }
    return "";
  }

  chosen() {
    const armies = this.#armies;
    return {
      points: armies.budgets.shared,
      side_points: armies.budgets.own,
      type_list: armies.prices.type_list,
      armies: Object.fromEntries(this.#sides.map((side) => [side, armies.units(side)])),
    };
  }

  #fit() {
    return Promise.all(this.#sides.map((side) => this.#armies.fit(side)));
  }

  #draw() {
    const [armies, id] = [this.#armies, this.#side];
    if (!id) return;
    const side = { id, number: Object.keys(this.#names).indexOf(id) };
    const redraw = { all: () => this.#draw(), history: () => this.#drawHistory() };
    const rows = armies.units(id).map((_, n) => rowOf(armies, side, n, redraw));
    const passedOver = [...armies.choice.notes, ...(armies.store.list(id)?.notes ?? [])];
    const notes = passedOver.map((note) => html("p", {}, note));
    if (notes.length && notes[0].textContent !== this.#notes.firstChild?.textContent)
      announce(notes.map((note) => note.textContent).join(" "));
    const weapons = armies.prices.weapons.map(({ name, detail }) =>
      html("li", {}, html("b", {}, name), `: ${detail}`),
    );
    const chooser = typeChooser(armies, (change) => this.#changeTypes(change));
    this.#drawHeading();
    const limits = armies.budgets
      .checked(id, armies.units(id))
      .map(({ text, met }) => html("span", { class: !met && "over" }, text));
    update(
      this.#body,
      html("p", { id: "army-limits", class: "chips", hidden: !limits.length }, ...limits),
      ...(chooser ? [chooser] : []),
      this.#shortcuts(),
      this.#history,
      html("ol", { class: "units" }, ...rows),
      fill(this.#notes, ...notes),
      this.#addButtons(),
      html("ul", { class: "weapon-list" }, ...weapons),
    );
    this.#drawHistory();
    const totals = {
      count: rows.length,
      spent: armies.total(armies.units(id)),
      limit: armies.budgets.points(id),
    };
    const summary = words("page.army.summary", { side: this.#names[id], ...totals });
    if (![summary, ""].includes(find("#army-totals").textContent)) announce(summary);
    fill(find("#army-totals"), summary);
    this.#changed();
  }

  /** @param {() => unknown} change */
  #changeTypes(change) {
    return this.#after(async () => {
      await change();
      await this.#fit();
    });
  }

  #drawHistory() {
    const [armies, side] = [this.#armies, this.#side];
    const steps = /** @type {const} */ (["undo", "redo"]).map((way) => {
      const button = this.#button(way, [words(`page.army.${way}`)], () => armies.step(side, way));
      return set(button, { disabled: !armies.store.history(side)[way].length });
    });
    const lists = armies.store.earlier(side).filter((units) => armies.allows(units));
    const label = words("page.army.earlier");
    const options = lists.map((list) => {
      const units = list.map((unit) => unit.name ?? armies.typeOf(unit).name).join(", ");
      return html(
        "option",
        {},
        words("page.army.earlier-one", { spent: armies.total(list), units }),
      );
    });
    const earlier = html(
      "select",
      { id: "earlier", "aria-label": label, disabled: !lists.length },
      html("option", {}, label),
      ...options,
    );
    earlier.addEventListener("change", () => {
      const units = lists[earlier.selectedIndex - 1];
      if (units) this.#after(() => armies.replace(side, { units }));
    });
    update(this.#history, ...steps, earlier);
  }

  /** @param {() => unknown} change */
  async #after(change) {
    const done = change();
    this.#draw();
    if (done instanceof Promise) await done.finally(() => this.#draw());
  }

  /**
   * @param {string} id
   * @param {import("/web/shell/dom.js").Child[]} label
   * @param {() => unknown} change
   * @param {boolean} [pressed]
   */
  #button(id, label, change, pressed) {
    const onclick = () => this.#after(change);
    return html(
      "button",
      { type: "button", id, "aria-pressed": pressed?.toString(), onclick },
      ...label,
    );
  }

  #drawHeading() {
    const armies = this.#armies;
    const [spent, limit] = [
      armies.total(armies.units(this.#side)),
      armies.budgets.points(this.#side),
    ];
    const tabs = this.#sides.map((side) =>
      this.#button(
        `army-${side}`,
        [this.#names[side]],
        () => (this.#side = side),
        side === this.#side,
      ),
    );
    const totalAttributes = {
      id: "total",
      "aria-live": "off",
      class: spent > limit && "over",
      "--share": Math.min(spent / limit, 1),
    };
    update(this.#tabs, ...(tabs.length > 1 ? tabs : []));
    update(
      this.#total,
      html("output", totalAttributes, words("page.army.total", { spent, limit })),
    );
  }

  #shortcuts() {
    const [armies, side] = [this.#armies, this.#side];
    const styles = armies.prices.styles.map(({ id, name }) =>
      this.#button(
        `style-${id}`,
        [name],
        () => armies.takeReadyMade(side, id),
        armies.store.list(side)?.style === id,
      ),
    );
    const exports = ["csv", "xlsx"].map((kind) => {
      const label = words("page.army.export", { kind: kind.toUpperCase() });
      const write = async () => this.#save(await armies.write(side, kind), kind);
      return this.#button(`export-${kind}`, [label], write);
    });
    const print = async () => this.#save(await armies.roster(side, this.#names[side]), "pdf");
    return html(
      "div",
      { class: "shortcuts" },
      html("div", { class: "chips" }, html("span", {}, words("page.army.ready-made")), ...styles),
      html(
        "div",
        { class: "chips" },
        this.#button("fill", [words("page.army.fill")], () => armies.fill(side)),
        this.#button("clear", [words("page.army.clear")], () =>
          armies.replace(side, { units: [] }),
        ),
        this.#button("import", [words("page.army.import")], () => this.#import()),
        ...exports,
        this.#button("roster", [words("page.print.roster")], print),
      ),
      html("small", {}, words("page.army.import-help")),
    );
  }

  #addButtons() {
    const [armies, side] = [this.#armies, this.#side];
    const buttons = armies.prices.types.map(({ id, name, points, detail }) => {
      const price = words("page.army.points", { points });
      const label = [html("strong", {}, `+ ${name}`), html("small", {}, `${price} · ${detail}`)];
      const unit = { type: id, leader: false, teams: [] };
      return this.#button(`add-${id}`, label, () =>
        armies.edit(side, [...armies.units(side), unit]),
      );
    });
    return html(
      "div",
      { class: "add-unit", role: "group", "aria-label": words("page.army.add") },
      ...buttons,
    );
  }

  #import() {
    askForSpreadsheet((sheet) => this.#after(() => this.#armies.read(this.#side, sheet)));
  }

  /**
   * @param {Blob} file
   * @param {string} kind
   */
  #save(file, kind) {
    download(file, `${words("page.army.file-name")}.${kind}`);
  }
}

const DOUBLE_TAP_MILLISECONDS = 400;

/**
 * @param {ArmyLists} armies
 * @param {{id: string, number: number}} side
 * @param {number} n The unit's place in the list.
 * @param {{all: () => void, history: () => void}} redraw
 */
export function rowOf(armies, side, n, redraw) {
  const unit = armies.units(side.id)[n];
  const type = armies.typeOf(unit);

  /**
   * @param {Partial<Purchase> | null} change Null removes the unit.
   * @param {string} [field]
   */
  const amend = (change, field) => {
    const units = armies.units(side.id);
    const amended = change ? [{ ...units[n], ...change }] : [];
    armies.edit(side.id, [...units.slice(0, n), ...amended, ...units.slice(n + 1)], field);
  };
  /** @param {Partial<Purchase> | null} change */
  const amendAndRedraw = (change) => {
    amend(change);
    redraw.all();
  };

  const label = words("page.army.name", { unit: type.name });
  const name = html("input", {
    id: `name-${n}`,
    value: unit.name,
    placeholder: type.name,
    maxlength: 40,
    "aria-label": label,
  });
  name.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  // Not redrawn, or the click that leaves the field would miss its button.
  name.addEventListener("input", () => {
    amend({ name: name.value.trim() || undefined }, name.id);
    redraw.history();
  });

  const leader = html("input", {
    type: "checkbox",
    id: `leader-${n}`,
    checked: unit.leader,
    disabled: !unit.leader && !armies.spareFigures(unit),
  });
  leader.addEventListener("change", () => amendAndRedraw({ leader: leader.checked }));
  const leaderLabel = words("page.army.leader", { points: type.leader_points });

  const teams = Array.from({ length: type.most_teams }, (_, slot) => teamOf(armies, unit, n, slot));
  for (const select of teams) {
    select.addEventListener("change", () =>
      amendAndRedraw({ teams: teams.flatMap((team) => team.value || []) }),
    );
  }

  const needed = armies.sizeOf(unit) - armies.spareFigures(unit);
  const sizes = strengthsOf(type.size).map((count) =>
    html(
      "option",
      { value: count, selected: count === armies.sizeOf(unit), disabled: count < needed },
      words("page.army.figures", { count }),
    ),
  );
  const size = html(
    "select",
    { id: `strength-${n}`, "aria-label": words("page.army.strength") },
    ...sizes,
  );
  size.addEventListener("change", () =>
    amendAndRedraw({ strength: size.selectedIndex ? Number(size.value) : undefined }),
  );

  const remove = {
    type: "button",
    class: "square quiet",
    "aria-label": words("page.army.remove", { unit: unit.name ?? type.name }),
    /** @param {MouseEvent} click */
    onclick: ({ detail }) => {
      if (detail > 1) return; // the row has slid under a double click on something else
      amendAndRedraw(null);
      if (detail) ignoreSecondClick();
    },
  };
  const figures = rolesOf(unit.leader, armies.teamsOf(unit), type.figure, armies.sizeOf(unit)).map(
    (role, place) =>
      figureOf(side.number, role, [15 + Math.min(29, 262 / (type.size - 1)) * place, 24], 0),
  );
  return html(
    "li",
    {},
    html("div", { class: "unit-name" }, name, unit.name && html("small", {}, type.name)),
    svg("svg", { class: "unit-figures", viewBox: "0 0 292 40", "aria-hidden": "true" }, ...figures),
    html(
      "div",
      { class: "unit-options", role: "group", "aria-label": `${n + 1}. ${unit.name ?? type.name}` },
      sizes.length > 1 && size,
      type.may_have_leader && html("label", {}, leader, leaderLabel),
      ...teams,
    ),
    html("b", {}, words("page.army.points", { points: armies.cost(unit) })),
    html("button", remove, icon("close")),
  );
}

/** The second click of a double one would land on whatever slides into the removed row's place. */
function ignoreSecondClick() {
  const since = performance.now();
  /** @param {PointerEvent | MouseEvent} click */
  const ignore = (click) => {
    // Not every browser counts taps.
    const tapped = "pointerType" in click && click.pointerType === "touch";
    if (click.detail < 2 && !(tapped && click.timeStamp - since < DOUBLE_TAP_MILLISECONDS)) return;
    click.preventDefault();
    click.stopPropagation();
  };
  document.addEventListener("click", ignore, { capture: true, once: true });
}

/**
 * @param {ArmyLists} armies
 * @param {Purchase} unit
 * @param {number} n
 * @param {number} slot
 */
function teamOf(armies, unit, n, slot) {
  const offered = armies.prices.weapons.filter(({ id }) =>
    armies.typeOf(unit).weapons.includes(id),
  );
  const room = armies.spareFigures(unit) + (armies.teamsOf(unit)[slot]?.crew ?? 0);
  const options = offered.map(({ id, name, points, crew }) =>
    html(
      "option",
      { value: id, selected: unit.teams[slot] === id, disabled: crew > room },
      points ? `${name} +${points}` : name,
    ),
  );
  const label = words("page.army.team", { number: slot + 1 });
  const none = html("option", { value: "" }, words("page.army.no-team"));
  return html("select", { id: `team-${n}-${slot}`, "aria-label": label }, none, ...options);
}
