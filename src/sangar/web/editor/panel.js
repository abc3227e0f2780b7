// The panel beside the map, built from the server's widgets.

import { fill, find, html, icon, set } from "../shell/dom.js";
import { words } from "../shell/words.js";
import { CONTROLS } from "./fields.js";

/** @typedef {import("./types.js").Widget} Widget */

const INPUTS = "input, textarea, select, button";

export class Panel {
  #list = find("#widgets");
  /** What each element was made from. @type {WeakMap<Element, string>} */
  #made = new WeakMap();
  /** @type {Map<string, number>} */
  #scrolled = new Map();
  #shown = "";
  #bench;
  #hand;

  /**
   * @param {import("./bench.js").Bench} bench
   * @param {import("./hand.js").Hand} hand
   */
  constructor(bench, hand) {
    this.#bench = bench;
    this.#hand = hand;
  }

  /** @param {import("./types.js").Sketch} sketch */
  show({ pages, widgets, selected, flaws }) {
    const { page } = this.#bench.view;
    const tabs = Object.entries(pages).map(([id, label]) => ({
      label,
      page: [id],
      current: id === page[0],
    }));
    this.#reconcile(find("#tabs"), [{ is: "pages", choices: tabs }]);
    const shown = JSON.stringify([page, selected]);
    this.#scrolled.set(this.#shown, this.#list.scrollTop);
    if (shown !== this.#shown) fill(this.#list);
    const own = flaws.filter(({ view }) => String(view.selected) === String(selected));
    const faults = own.map(({ text }) => ({ is: "fault", label: text }));
    const [first, ...rest] = widgets;
    this.#reconcile(
      this.#list,
      selected.length ? [{ is: "back" }, first, ...faults, ...rest] : widgets,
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
   */
  #reconcile(parent, widgets) {
    const spare = [...parent.children];
    const focused = document.activeElement;
    const place = [...parent.querySelectorAll(INPUTS)].findIndex((input) => input === focused);
    const wanted = widgets.map((widget) => {
      const recipe = JSON.stringify(widget);
      const n = spare.findIndex((element) => this.#made.get(element) === recipe);
      const element = n < 0 ? this.#element(widget) : spare.splice(n, 1)[0];
      this.#made.set(element, recipe);
      return element;
    });
    const typing = spare.some((element) => element.contains(focused)) && unsent(focused);
    if (typing)
      focused?.addEventListener("change", (event) => event.stopImmediatePropagation(), true);
    for (const element of spare) element.remove();
    wanted.forEach((element, n) => {
      if (parent.children[n] !== element) parent.insertBefore(element, parent.children[n] ?? null);
    });
    const heir = parent.querySelectorAll(INPUTS)[place];
    if (focused?.isConnected || !(heir instanceof HTMLElement)) return;
    heir.focus({ preventScroll: true });
    if (typing) resume(heir, typing);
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
        return html("p", { class: widget.is }, label);
      case "button":
        return html(
          "button",
          { class: widget.removes ? "act removes" : "act", onclick: does(edit) },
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
          typeof cell === "string" ? html("th", {}, cell) : html("td", {}, this.#control(cell));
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
          this.#control(widget),
        );
      }
    }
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
    const { game } = this.#bench.draft.version.data;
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

  /**
   * A control that outlives its edit was refused or is a menu, and goes back to its value.
   * @param {Widget} widget
   * @returns {HTMLElement}
   */
  #control(widget) {
    const control = CONTROLS[widget.is](widget, async (value) => {
      const usual = JSON.stringify(value) === JSON.stringify(widget.usual);
      try {
        await this.#bench.edit({ ...widget.edit, value: usual ? null : value });
      } finally {
        if (control.isConnected) control.replaceWith(this.#control(widget));
      }
    });
    return control;
  }
}

/**
 * What has been typed into a field since it last sent its value.
 * @param {Element | null} input
 */
function unsent(input) {
  const typable = input instanceof HTMLInputElement || input instanceof HTMLTextAreaElement;
  return typable && input.matches("[data-unsent]") ? input.value : null;
}

/**
 * A browser reports a change only for what was typed into that very element.
 * @param {HTMLElement} input
 * @param {string} text
 */
function resume(input, text) {
  set(Object.assign(input, { value: text }), { "data-unsent": true });
  const send = () =>
    unsent(input) !== null && input.dispatchEvent(new Event("change", { bubbles: true }));
  input.addEventListener("blur", send, { once: true });
}

for (const type of ["input", "change"]) {
  find("#widgets").addEventListener(type, ({ target }) => {
    if (target instanceof Element) set(target, { "data-unsent": type === "input" });
  });
}
