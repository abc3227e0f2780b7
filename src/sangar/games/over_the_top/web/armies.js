// The army builder.

import { drawn, fill, find, html, set, svg, update } from "/web/shell/dom.js";
import { watchMemory } from "/web/shell/memory.js";
import { say } from "/web/shell/voice.js";
import { words } from "/web/shell/words.js";
import { rowOf } from "./army-row.js";
import { Muster } from "./muster.js";

export class Armies {
  /** Those that people buy for. @type {string[]} */
  #sides = [];
  #side = "";
  #history = html("div", { class: "chips history" });
  #notes = html("div", { id: "passed-over", role: "status", "aria-live": "off" });
  #element;
  #names;
  #muster;
  #changed;

  /**
   * @param {HTMLElement} element
   * @param {import("/web/shell/mustering.js").Mustering} data
   * @param {() => void} changed
   */
  constructor(element, data, changed) {
    this.#element = element;
    this.#names = data.sides;
    this.#muster = new Muster(data.game, data.prices);
    this.#changed = changed;
    element.before(svg("svg", { class: "symbols" }, drawn(data.prices.symbols)));
    watchMemory("army", () => this.#side && this.#drawHistory());
  }

  /** @param {string[]} sides */
  buyFor(sides) {
    this.#sides = sides;
    if (!sides.includes(this.#side)) this.#side = sides[0];
    return this.#after(() => this.#fit());
  }

  hindrance() {
    const muster = this.#muster;
    for (const id of this.#sides) {
      const [side, units] = [this.#names[id], muster.units(id)];
      const excess = muster.total(units) - muster.limit;
      if (muster.awaited.has(id)) return words("page.army.fetching");
      if (!units.length) return words("page.army.empty", { side });
      if (excess > 0) return words("page.army.over", { side, excess });
    }
    return "";
  }

  chosen() {
    const muster = this.#muster;
    return {
      points: muster.limit,
      armies: Object.fromEntries(this.#sides.map((side) => [side, muster.units(side)])),
    };
  }

  #fit() {
    return Promise.all(this.#sides.map((side) => this.#muster.fit(side)));
  }

  #draw() {
    const [muster, id] = [this.#muster, this.#side];
    if (!id) return;
    const side = { id, number: Object.keys(this.#names).indexOf(id) };
    const redraw = { all: () => this.#draw(), history: () => this.#drawHistory() };
    const rows = muster.units(id).map((_, n) => rowOf(muster, side, n, redraw));
    const notes = (muster.store.list(id)?.notes ?? []).map((note) => html("p", {}, note));
    if (notes.length && notes[0].textContent !== this.#notes.firstChild?.textContent)
      say(notes.map((note) => note.textContent).join(" "));
    const weapons = muster.prices.weapons.map(({ name, detail }) =>
      html("li", {}, html("b", {}, name), `: ${detail}`),
    );
    update(
      this.#element,
      this.#heading(),
      this.#shortcuts(),
      this.#history,
      html("ol", { class: "units" }, ...rows),
      fill(this.#notes, ...notes),
      this.#shelf(),
      html("ul", { class: "armoury" }, ...weapons),
    );
    this.#drawHistory();
    const totals = {
      count: rows.length,
      spent: muster.total(muster.units(id)),
      limit: muster.limit,
    };
    const summary = words("page.army.summary", { side: this.#names[id], ...totals });
    if (![summary, ""].includes(find("#mustered").textContent)) say(summary);
    fill(find("#mustered"), summary);
    this.#changed();
  }

  #drawHistory() {
    const [muster, side] = [this.#muster, this.#side];
    const steps = /** @type {const} */ (["undo", "redo"]).map((way) => {
      const button = this.#button(way, [words(`page.army.${way}`)], () => muster.step(side, way));
      return set(button, { disabled: !muster.store.history(side)[way].length });
    });
    const [lists, label] = [muster.store.earlier(side), words("page.army.earlier")];
    const options = lists.map((list) => {
      const units = list.map((unit) => unit.name ?? muster.typeOf(unit).name).join(", ");
      return html(
        "option",
        {},
        words("page.army.earlier-one", { spent: muster.total(list), units }),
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
      if (units) this.#after(() => muster.replace(side, { units }));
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

  #heading() {
    const muster = this.#muster;
    const [spent, limit] = [muster.total(muster.units(this.#side)), muster.limit];
    const tabs = this.#sides.map((side) =>
      this.#button(
        `army-${side}`,
        [this.#names[side]],
        () => (this.#side = side),
        side === this.#side,
      ),
    );
    const limits = [...new Set([...muster.prices.limits, limit])].map((points) =>
      html("option", { selected: points === limit }, String(points)),
    );
    const select = html("select", { id: "limit" }, ...limits);
    select.addEventListener("change", () =>
      this.#after(() => {
        muster.setLimit(Number(select.value));
        return this.#fit();
      }),
    );
    const gauge = {
      id: "total",
      "aria-live": "off",
      class: spent > limit && "over",
      "--share": Math.min(spent / limit, 1),
    };
    return html(
      "header",
      {},
      html("h2", {}, this.#element.ariaLabel),
      tabs.length > 1 && html("div", { class: "chips" }, ...tabs),
      html("label", {}, words("page.army.limit"), select),
      html("output", gauge, words("page.army.total", { spent, limit })),
    );
  }

  #shortcuts() {
    const [muster, side] = [this.#muster, this.#side];
    const styles = muster.prices.styles.map(({ id, name }) =>
      this.#button(
        `style-${id}`,
        [name],
        () => muster.takeReadyMade(side, id),
        muster.store.list(side)?.style === id,
      ),
    );
    const exports = ["csv", "xlsx"].map((kind) => {
      const label = words("page.army.export", { kind: kind.toUpperCase() });
      const save = async () => this.#save(await muster.write(side, kind), kind);
      return this.#button(`export-${kind}`, [label], save);
    });
    const print = async () => this.#save(await muster.roster(side, this.#names[side]), "pdf");
    return html(
      "div",
      { class: "shortcuts" },
      html("div", { class: "chips" }, html("span", {}, words("page.army.ready-made")), ...styles),
      html(
        "div",
        { class: "chips" },
        this.#button("fill", [words("page.army.fill")], () => muster.fill(side)),
        this.#button("clear", [words("page.army.clear")], () =>
          muster.replace(side, { units: [] }),
        ),
        this.#button("import", [words("page.army.import")], () => this.#import()),
        ...exports,
        this.#button("roster", [words("page.print.roster")], print),
      ),
      html("small", {}, words("page.army.import-help")),
    );
  }

  #shelf() {
    const [muster, side] = [this.#muster, this.#side];
    const buttons = muster.prices.types.map(({ id, name, points, detail }) => {
      const price = words("page.army.points", { points });
      const label = [html("strong", {}, `+ ${name}`), html("small", {}, `${price} · ${detail}`)];
      const unit = { type: id, leader: false, teams: [] };
      return this.#button(`add-${id}`, label, () =>
        muster.edit(side, [...muster.units(side), unit]),
      );
    });
    return html(
      "div",
      { class: "shelf", role: "group", "aria-label": words("page.army.add") },
      ...buttons,
    );
  }

  #import() {
    const input = html("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods" });
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      if (file) this.#after(() => this.#muster.read(this.#side, file));
    });
    input.click();
  }

  /**
   * @param {Blob} file
   * @param {string} kind
   */
  #save(file, kind) {
    const href = URL.createObjectURL(file);
    html("a", { href, download: `${words("page.army.file-name")}.${kind}` }).click();
    URL.revokeObjectURL(href);
  }
}
