// The panel beside the map, built from the server's widgets.

import { dialog } from "../shell/dialogs.js";
import { fill, find, html, icon, set } from "../shell/dom.js";
import { ServerError } from "../shell/requests.js";
import { askForSpreadsheet, download } from "../shell/spreadsheets.js";
import { words } from "../shell/words.js";
import { FieldInputs } from "./fields.js";

/** @typedef {import("sangar/interfaces/editor/widgets").Field} Field */
/** @typedef {import("sangar/interfaces/editor/widgets").Illustrated} Illustrated */
/** @typedef {import("sangar/interfaces/editor/edits").Edit} Edit */
/** @typedef {import("sangar/server/services/editor").EditReply} EditReply */
/**
 * A widget from the server, or one that the panel adds itself.
 * @typedef {import("sangar/interfaces/editor/widgets").Widget
 *   | {kind: "back"}
 *   | {kind: "fault", label: string, refused?: boolean}} Widget
 */

export class Panel {
  #list = find("#widgets");
  /** What each element was made from. @type {WeakMap<Element, string>} */
  #made = new WeakMap();
  /** @type {Map<string, number>} */
  #scrolled = new Map();
  #shown = "";
  /** @type {string[]} */
  #page = [];
  /** @type {EditReply | undefined} */
  #reply;
  #store;
  #pointer;

  /**
   * @param {import("./draft-store.js").DraftStore} store
   * @param {import("./pointer.js").Pointer} pointer
   */
  constructor(store, pointer) {
    this.#store = store;
    this.#pointer = pointer;
    this.inputs = new FieldInputs(store, (stale) => {
      // A control that outlives its edit was refused or is a menu, and must show its value.
      this.#made.delete(stale.closest("#widgets > *") ?? stale);
      if (this.#reply) this.show(this.#reply, this.#page);
    });
    // The first click may have put another button under the pointer.
    this.#list.addEventListener("click", ignoreDoubleClick, true);
  }

  /**
   * @param {EditReply} reply
   * @param {string[]} page
   */
  show(reply, page) {
    const { pages, widgets, selected, faults } = reply;
    [this.#reply, this.#page] = [reply, page];
    const tabs = Object.entries(pages).map(([id, label]) => ({
      label,
      page: [id],
      current: id === page[0],
    }));
    this.#update(find("#tabs"), [{ kind: "tabs", tabs }]);
    const shown = JSON.stringify([page, selected]);
    this.#scrolled.set(this.#shown, this.#list.scrollTop);
    const own = faults.filter(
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
          kind: "fault",
          label: selected.length ? text : words("page.editor.refused", { field: about, why: text }),
        }));
    const atTop = faultsOf(undefined);
    const [first, ...rest] = widgets.flatMap((widget) => {
      const refusals = this.inputs.refusals(fieldsIn(widget));
      /** @type {Widget[]} */
      const refused = refusals.map((label) => ({ kind: "fault", label, refused: true }));
      return [widget, ...refused, ...faultsOf(widget)];
    });
    this.#update(
      this.#list,
      selected.length ? [{ kind: "back" }, first, ...atTop, ...rest] : [first, ...atTop, ...rest],
      shown !== this.#shown,
    );
    if (shown !== this.#shown) this.#list.scrollTop = this.#scrolled.get(shown) ?? 0;
    this.#shown = shown;
    if (!this.showTool() && this.#pointer.tool) this.#pointer.setTool(null);
  }

  /** Highlights the chosen tool, and returns whether the panel has it. */
  showTool() {
    const held = JSON.stringify(this.#pointer.tool?.edit);
    for (const tool of this.#list.querySelectorAll("[data-edit]"))
      set(tool, { "aria-pressed": String(tool.getAttribute("data-edit") === held) });
    return Boolean(this.#list.querySelector('[data-edit][aria-pressed="true"]'));
  }

  /**
   * An unchanged widget keeps its element, so that a reply never replaces a field being typed in.
   * @param {HTMLElement} parent
   * @param {Widget[]} widgets
   * @param {boolean} [clear]
   */
  #update(parent, widgets, clear) {
    this.inputs.keepFocusDuring(parent, () => {
      if (clear) fill(parent);
      const spare = [...parent.children];
      const wanted = widgets.map((widget) => {
        const recipe = JSON.stringify(widget);
        const inUse = this.inputs.inUse(fieldsIn(widget));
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

  /** @param {Partial<import("./drafts.js").View>} view */
  async #go(view) {
    this.#pointer.setTool(null);
    // Until the reply comes, the tools on show are the old page's: another side's units, perhaps.
    const stale = [...this.#list.querySelectorAll("[data-edit]")];
    for (const tool of stale) set(tool, { disabled: true });
    try {
      await this.#store.setView({ selected: [], ...view });
    } finally {
      for (const tool of stale) set(tool, { disabled: false });
    }
  }

  /**
   * @param {Widget} widget
   * @returns {HTMLElement}
   */
  #element(widget) {
    const label = "label" in widget ? widget.label : "";
    switch (widget.kind) {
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
        return html("p", { class: "note" }, label);
      case "fault":
        return html("p", { class: "fault", role: widget.refused && "alert" }, label);
      case "button":
      case "remove":
        return html(
          "button",
          {
            class: widget.kind === "remove" ? "act removes" : "act",
            onclick: () => this.#store.editOnce(widget.edit),
          },
          this.#picture(widget),
          label,
        );
      case "import":
        return html(
          "button",
          { class: "act", onclick: () => this.#import(widget) },
          this.#picture(widget),
          label,
        );
      case "download": {
        const onclick = () => download(new Blob([widget.text]), widget.name);
        return html("button", { class: "act", onclick }, icon("download"), label);
      }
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
      case "tabs":
        return html(
          "div",
          { class: "pages" },
          ...widget.tabs.map(({ label, page, current }) =>
            html(
              "button",
              { "aria-current": current && "page", onclick: () => this.#go({ page }) },
              label,
            ),
          ),
        );
      case "stepper": {
        /** @type {(edit: Edit, name: string, sign: string) => HTMLElement} */
        const step = (edit, name, sign) => {
          const onclick = () => this.#store.edit(edit);
          return html("button", { class: "square", "aria-label": name, onclick }, icon(sign));
        };
        const less = step(widget.less, words("page.editor.less", { edge: label }), "minus");
        const more = step(widget.more, words("page.editor.more", { edge: label }), "plus");
        return html("div", { class: "row stepper" }, html("span", {}, label), less, more);
      }
      case "grid": {
        /** @type {(cell: Field | string) => HTMLElement} */
        const cell = (cell) =>
          typeof cell === "string"
            ? html("th", {}, cell)
            : html("td", {}, this.inputs.control(cell));
        return html("table", {}, ...widget.rows.map((row) => html("tr", {}, ...row.map(cell))));
      }
      default: {
        const several = widget.kind === "words" || widget.kind === "choices";
        return html(
          several ? "div" : "label",
          { class: several ? "stack" : "row" },
          html("span", {}, label),
          this.inputs.control(widget),
        );
      }
    }
  }

  /** @param {import("sangar/interfaces/editor/widgets").Button} button */
  #import({ edit, accept }) {
    askForSpreadsheet((value) => this.#store.edit({ ...edit, value }).catch(showFaults), accept);
  }

  /** @param {import("sangar/interfaces/editor/widgets").ToolButton} widget */
  #tool(widget) {
    const { label, edit } = widget;
    const held = () => JSON.stringify(this.#pointer.tool?.edit) === JSON.stringify(edit);
    const onclick = () => this.#pointer.setTool(held() ? null : widget);
    return html(
      "button",
      { class: "tile", "data-edit": JSON.stringify(edit), onclick },
      this.#picture(widget),
      label,
    );
  }

  /** @param {Illustrated} widget */
  #picture({ art, thumbnail, icon: sign }) {
    const { game } = this.#store.work.version.data;
    if (thumbnail)
      return html("img", {
        class: "art",
        alt: "",
        src: `/ui/workshop/thumbnails/${game}/${thumbnail}.svg`,
      });
    if (!art) return sign && icon(sign);
    const frame = html("span", { class: "art", "aria-hidden": "true" });
    frame.innerHTML = art; // our own server drew it
    return frame;
  }
}

/**
 * @param {Widget} widget
 * @returns {Field[]}
 */
function fieldsIn(widget) {
  if (widget.kind === "grid") return widget.rows.flat().filter((cell) => typeof cell !== "string");
  return "value" in widget ? [widget] : [];
}

/**
 * Shows a file's faults in a dialog, which stays open while the file is corrected.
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
