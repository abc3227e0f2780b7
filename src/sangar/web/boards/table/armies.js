// The army builder.

import { drawn, fill, find, html, svg } from "../../shell/dom.js";
import { say } from "../../shell/voice.js";
import { words } from "../../shell/words.js";
import { rowOf } from "./army-row.js";
import { Muster } from "./muster.js";

export class Armies {
  /** Those that people buy for. @type {string[]} */
  #sides = [];
  #side = "";
  #element;
  #names;
  #muster;
  #changed;

  /**
   * @param {HTMLElement} element
   * @param {import("../../shell/mustering.js").Mustering} data
   * @param {() => void} changed
   */
  constructor(element, data, changed) {
    this.#element = element;
    this.#names = data.sides;
    this.#muster = new Muster(data.game, data.prices);
    this.#changed = changed;
    element.before(svg("svg", { class: "symbols" }, drawn(data.prices.symbols)));
  }

  /** @param {string[]} sides */
  async buyFor(sides) {
    const muster = this.#muster;
    this.#sides = sides;
    for (const side of sides.filter((side) => !muster.lists[side])) {
      await muster.takeReadyMade(side, muster.prices.styles[0].id);
    }
    this.#side = this.#sides[0];
    if (this.#side) this.#draw();
  }

  hindrance() {
    for (const id of this.#sides) {
      const side = this.#names[id];
      const excess = this.#muster.spent(id) - this.#muster.limit;
      if (!this.#muster.lists[id]?.length) return words("page.army.empty", { side });
      if (excess > 0) return words("page.army.over", { side, excess });
    }
    return "";
  }

  chosen() {
    const { lists, limit } = this.#muster;
    return {
      points: limit,
      armies: Object.fromEntries(this.#sides.map((side) => [side, lists[side]])),
    };
  }

  #draw() {
    const [muster, id, focused] = [this.#muster, this.#side, document.activeElement?.id];
    const side = { id, number: Object.keys(this.#names).indexOf(id) };
    const rows = muster.lists[id].map((_, n) => rowOf(muster, side, n, () => this.#draw()));
    const weapons = muster.prices.weapons.map(({ name, detail }) =>
      html("li", {}, html("b", {}, name), `: ${detail}`),
    );
    fill(
      this.#element,
      this.#heading(),
      this.#shortcuts(),
      html("ol", { class: "units" }, ...rows),
      this.#shelf(),
      html("ul", { class: "armoury" }, ...weapons),
    );
    const totals = { count: rows.length, spent: muster.spent(id), limit: muster.limit };
    const summary = words("page.army.summary", { side: this.#names[id], ...totals });
    if (![summary, ""].includes(find("#mustered").textContent)) say(summary);
    fill(find("#mustered"), summary);
    if (focused) document.getElementById(focused)?.focus();
    this.#changed();
  }

  /** @param {() => unknown} change */
  async #after(change) {
    await change();
    this.#draw();
  }

  /**
   * @param {string} id
   * @param {import("../../shell/dom.js").Child[]} label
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
    const [spent, limit] = [muster.spent(this.#side), muster.limit];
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
      this.#after(() => muster.setLimit(Number(select.value))),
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
        muster.styles.get(side) === id,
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
        this.#button("clear", [words("page.army.clear")], () => muster.replace(side, [])),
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
        muster.replace(side, [...muster.lists[side], unit]),
      );
    });
    return html(
      "div",
      { class: "shelf", role: "group", "aria-label": words("page.army.add") },
      ...buttons,
    );
  }

  #import() {
    const input = html("input", { type: "file", accept: ".csv,.xlsx,.tsv,.txt" });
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
