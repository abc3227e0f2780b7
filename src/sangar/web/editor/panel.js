// The panel beside the map, built from the server's widgets.

import { dialog } from "../shell/dialogs.js";
import { fill, find, html, icon, set } from "../shell/dom.js";
import { ServerError } from "../shell/requests.js";
import { words } from "../shell/words.js";
import { Typing } from "./typing.js";

/** @typedef {import("./types.js").Widget} Widget */

const LARGEST_SHEET = 2_000_000;

export class Panel {
  #list = find("#widgets");
  /** What each element was made from. @type {WeakMap<Element, string>} */
  #made = new WeakMap();
  /** @type {Map<string, number>} */
  #scrolled = new Map();
  #shown = "";
  /** @type {string[]} */
  #page = [];
  /** @type {import("./types.js").Sketch | undefined} */
  #sketch;
  #bench;
  #hand;

  /**
   * @param {import("./bench.js").Bench} bench
   * @param {import("./hand.js").Hand} hand
   */
  constructor(bench, hand) {
    this.#bench = bench;
    this.#hand = hand;
    this.typing = new Typing(bench, (stale) => {
      // A control that outlives its edit was refused or is a menu, and must show its value.
      this.#made.delete(stale.closest("#widgets > *") ?? stale);
      if (this.#sketch) this.show(this.#sketch, this.#page);
    });
    // The first click may have put another button under the pointer.
    this.#list.addEventListener("click", ignoreDoubleClick, true);
  }

  /**
   * @param {import("./types.js").Sketch} sketch
   * @param {string[]} page
   */
  show(sketch, page) {
    const { pages, widgets, selected, flaws } = sketch;
    [this.#sketch, this.#page] = [sketch, page];
    const tabs = Object.entries(pages).map(([id, label]) => ({
      label,
      page: [id],
      current: id === page[0],
    }));
    this.#reconcile(find("#tabs"), [{ is: "pages", choices: tabs }]);
    const shown = JSON.stringify([page, selected]);
    this.#scrolled.set(this.#shown, this.#list.scrollTop);
    const own = flaws.filter(
      ({ view }) =>
        String(view.selected) === String(selected) &&
        (selected.length || (page[0] === "values" && String(view.page) === String(page))),
    );
    // A fault goes under the field that it names, or else at the top.
    /** @type {(about: string) => Widget | undefined} */
    const named = (about) =>
      widgets.find((widget) => fieldsIn(widget).some(({ label }) => about.endsWith(` · ${label}`)));
    /** @type {(widget?: Widget) => Widget[]} */
    const faultsOf = (widget) =>
      own
        .filter(({ about }) => named(about) === widget)
        .map(({ about, text }) => ({
          is: "fault",
          label: selected.length ? text : words("page.editor.refused", { field: about, why: text }),
        }));
    const faults = faultsOf(undefined);
    const [first, ...rest] = widgets.flatMap((widget) => {
      const refusals = this.typing.refusals(fieldsIn(widget));
      const refused = refusals.map((label) => ({ is: "fault", label, refused: true }));
      return [widget, ...refused, ...faultsOf(widget)];
    });
    this.#reconcile(
      this.#list,
      selected.length ? [{ is: "back" }, first, ...faults, ...rest] : [first, ...faults, ...rest],
      shown !== this.#shown,
    );
    if (shown !== this.#shown) this.#list.scrollTop = this.#scrolled.get(shown) ?? 0;
    this.#shown = shown;
    if (!this.showTool() && this.#hand.tool) this.#hand.take(null);
  }

  /** Lights the tool in hand, and returns whether the panel has it. */
  showTool() {
    const held = JSON.stringify(this.#hand.tool?.edit);
    for (const tool of this.#list.querySelectorAll("[data-edit]"))
      set(tool, { "aria-pressed": String(tool.getAttribute("data-edit") === held) });
    return Boolean(this.#list.querySelector('[data-edit][aria-pressed="true"]'));
  }

  /**
   * An unchanged widget keeps its element, so that a reply never takes a field from under its typist.
   * @param {HTMLElement} parent
   * @param {Widget[]} widgets
   * @param {boolean} [afresh]
   */
  #reconcile(parent, widgets, afresh) {
    this.typing.through(parent, () => {
      if (afresh) fill(parent);
      const spare = [...parent.children];
      const wanted = widgets.map((widget) => {
        const recipe = JSON.stringify(widget);
        const inUse = this.typing.inUse(fieldsIn(widget));
        const held = inUse ? spare.findIndex((element) => element.contains(inUse)) : -1;
        if (held >= 0) return spare.splice(held, 1)[0];
        const n = spare.findIndex((element) => this.#made.get(element) === recipe);
        const element = n < 0 ? this.#element(widget) : spare.splice(n, 1)[0];
        this.#made.set(element, recipe);
        return element;
      });
      for (const element of spare) element.remove();
      wanted.forEach((element, n) => {
        if (parent.children[n] !== element)
          parent.insertBefore(element, parent.children[n] ?? null);
      });
    });
  }

  /** @param {Partial<import("./types.js").View>} view */
  #go(view) {
    this.#hand.take(null);
    return this.#bench.look({ selected: [], ...view });
  }

  /**
   * @param {Widget} widget
   * @returns {HTMLElement}
   */
  #element(widget) {
    const { label, edit } = widget;
    /** @type {(edit: import("./types.js").Edit) => () => unknown} */
    const does = (edit) => () => this.#bench.edit(edit);
    switch (widget.is) {
      case "back":
        return html(
          "button",
          { class: "quiet back", onclick: () => this.#go({}) },
          icon("back"),
          words("page.editor.back"),
        );
      case "heading":
        return html("h2", {}, this.#picture(widget), label);
      case "note":
      case "fault":
        return html("p", { class: widget.is, role: widget.refused && "alert" }, label);
      case "button":
        return html(
          "button",
          {
            class: widget.removes ? "act removes" : "act",
            onclick: () => this.#bench.editOnce(edit),
          },
          this.#picture(widget),
          label,
        );
      case "file":
        return html(
          "button",
          { class: "act", onclick: () => this.#import(edit) },
          this.#picture(widget),
          label,
        );
      case "tool":
        return this.#tool(widget);
      case "tile":
        return html(
          "button",
          { class: "tile", onclick: () => this.#go({ page: widget.page }) },
          this.#picture(widget),
          label,
        );
      case "link": {
        const text = html("span", {}, html("b", {}, label), html("small", {}, widget.detail));
        const onclick = () => this.#go({ selected: widget.select });
        return html("button", { class: "link", onclick }, this.#picture(widget), text, icon("on"));
      }
      case "pages":
        return html(
          "div",
          { class: "pages" },
          ...widget.choices.map((/** @type {Widget} */ { label, page, current }) =>
            html(
              "button",
              { "aria-current": current && "page", onclick: () => this.#go({ page }) },
              label,
            ),
          ),
        );
      case "stepper": {
        const [less, more] = [
          ["less", "minus"],
          ["more", "plus"],
        ].map(([way, sign]) => {
          const name = words(way === "less" ? "page.editor.less" : "page.editor.more", {
            edge: label,
          });
          return html(
            "button",
            { class: "square", "aria-label": name, onclick: does(widget[way]) },
            icon(sign),
          );
        });
        return html("div", { class: "row stepper" }, html("span", {}, label), less, more);
      }
      case "grid": {
        /** @type {(cell: Widget | string) => HTMLElement} */
        const cell = (cell) =>
          typeof cell === "string"
            ? html("th", {}, cell)
            : html("td", {}, this.typing.control(cell));
        return html(
          "table",
          {},
          ...widget.rows.map((/** @type {Widget[]} */ row) => html("tr", {}, ...row.map(cell))),
        );
      }
      default: {
        const several = widget.is === "words" || widget.is === "choices";
        return html(
          several ? "div" : "label",
          { class: several ? "stack" : "row" },
          html("span", {}, label),
          this.typing.control(widget),
        );
      }
    }
  }

  /** @param {import("./types.js").Edit} edit */
  #import(edit) {
    const input = html("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods" });
    input.addEventListener("change", () => {
      const [file, reader] = [input.files?.[0], new FileReader()];
      if (!file) return;
      reader.onload = () => {
        const content = String(reader.result).split(",")[1] ?? "";
        this.#bench.edit({ ...edit, value: { name: file.name, content } }).catch(showFaults);
      };
      reader.readAsDataURL(file.slice(0, LARGEST_SHEET + 1)); // enough to be refused for its size
    });
    input.click();
  }

  /** @param {Widget} widget */
  #tool(widget) {
    const { label, gesture, edit } = widget;
    const held = () => JSON.stringify(this.#hand.tool?.edit) === JSON.stringify(edit);
    const onclick = () => this.#hand.take(held() ? null : { label, gesture, edit });
    return html(
      "button",
      { class: "tile", "data-edit": JSON.stringify(edit), onclick },
      this.#picture(widget),
      label,
    );
  }

  /** @param {Widget} widget */
  #picture({ art, swatch, icon: sign }) {
    const { game } = this.#bench.work.version.data;
    if (swatch)
      return html("img", {
        class: "art",
        alt: "",
        src: `/ui/workshop/swatches/${game}/${swatch}.svg`,
      });
    if (!art) return sign && icon(sign);
    const frame = html("span", { class: "art", "aria-hidden": "true" });
    frame.innerHTML = art; // our own server drew it
    return frame;
  }
}

/**
 * @param {Widget} widget
 * @returns {Widget[]}
 */
function fieldsIn(widget) {
  const all = widget.is === "grid" ? widget.rows.flat() : [widget];
  return all.filter((/** @type {Widget} */ { edit }) => edit);
}

/**
 * They stay on screen while the file is corrected, as a toast would not.
 * @param {unknown} error
 */
function showFaults(error) {
  if (!(error instanceof ServerError)) throw error;
  const lines = error.message.split("\n").map((line) => html("p", {}, line));
  dialog(lines, [{ value: "", label: words("page.close") }]);
}

/** @param {MouseEvent} event */
function ignoreDoubleClick(event) {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (event.detail > 1 && button && !button.closest(".stepper")) event.stopPropagation();
}
