// What is in a field but not yet in the scenario. It is saved with the draft at each keystroke, and
// outlives the field, which any reply may build afresh.

import { keepFocus, set } from "../shell/dom.js";
import { words } from "../shell/words.js";
import { CONTROLS, Unreadable } from "./fields.js";

/** @typedef {import("./types.js").Widget} Widget */

const TEXTS = "input:not([type=checkbox]), textarea";

/** @type {(widget: Widget) => string} */
const keyOf = (widget) => JSON.stringify(widget.edit);

export class Typing {
  /** Sends each field that is on the screen, if it has changed. @type {Map<Element, () => void>} */
  #senders = new Map();
  #rebuilding = false;
  #bench;
  #refresh;

  /**
   * @param {import("./bench.js").Bench} bench
   * @param {(stale: Element) => void} refresh Has the panel build a field afresh.
   */
  constructor(bench, refresh) {
    this.#bench = bench;
    this.#refresh = refresh;
  }

  /** Sends whatever has been typed, as leaving its field would. */
  sendAll() {
    for (const send of this.#senders.values()) send();
  }

  /**
   * Why the text in these fields was refused, naming each.
   * @param {Widget[]} fields
   */
  refusals(fields) {
    return fields.flatMap((widget) => {
      const why = this.#typed(widget)?.refusal;
      return why ? [words("page.editor.refused", { field: widget.label, why })] : [];
    });
  }

  /**
   * The control among these that is being typed in. A new one would lose "1." or half an accent.
   * @param {Widget[]} fields
   */
  inUse(fields) {
    const control = document.activeElement?.closest("[data-field]");
    const key = control?.getAttribute("data-field") ?? "";
    const typed = this.#bench.work.typed[key];
    return typed && !typed.sent && fields.some((field) => keyOf(field) === key) ? control : null;
  }

  /** @param {Widget} widget */
  control(widget) {
    const [{ work }, key] = [this.#bench, keyOf(widget)];
    const { element, read } = CONTROLS[widget.is](widget);
    /** @type {HTMLInputElement[]} */
    const inputs = [element, ...element.querySelectorAll("*")].filter(isInput);
    const keeps = inputs.some((input) => input.matches(TEXTS));
    const kept = this.#typed(widget);
    // By language where there is one, since the page's own comes first.
    const named = inputs.map((input, n) => /** @type {const} */ ([input.lang || n, input]));
    for (const [name, input] of kept ? named : []) {
      const value = kept?.values[name];
      Object.assign(input, input.type === "checkbox" ? { checked: value } : { value: value ?? "" });
      set(input, { "aria-invalid": kept?.refusal && "true" });
    }

    const oninput = () => {
      const values = Object.fromEntries(
        named.map(([name, { type, checked, value }]) => [
          name,
          type === "checkbox" ? checked : value,
        ]),
      );
      work.typed[key] = { values, keeps };
      this.#bench.keep();
    };
    const send = async () => {
      const typed = work.typed[key];
      if (!typed || typed.sent) return;
      typed.sent = true;
      try {
        const value = read();
        const usual = JSON.stringify(value) === JSON.stringify(widget.usual);
        await this.#bench.edit({ ...widget.edit, value: usual ? null : value }, key);
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        typed.refusal = error.message;
        this.#bench.keep();
      } finally {
        // Later, since a field must not be taken away while it is losing the focus.
        setTimeout(() => this.#refresh(element));
      }
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key: pressed, target, isComposing }) => {
      if (isComposing || !work.typed[key]) return;
      if (pressed === "Enter" && target instanceof HTMLInputElement) send();
      if (pressed !== "Escape" || !work.typed[key].refusal) return;
      delete work.typed[key];
      this.#bench.keep();
      this.#refresh(element);
    };
    // Taking a focused field away makes a browser report that it was left.
    const onchange = () => this.#rebuilding || send();
    this.#senders.set(element, send);
    return set(element, { "data-field": key, oninput, onchange, onfocusout: onchange, onkeydown });
  }

  /**
   * The focus and the caret stay where they were, though their field be built afresh.
   * @param {HTMLElement} parent
   * @param {() => void} rebuild
   */
  through(parent, rebuild) {
    keepFocus(() => {
      this.#rebuilding = true;
      rebuild();
      this.#rebuilding = false;
      for (const [control, send] of this.#senders) {
        if (control.isConnected) continue;
        this.#senders.delete(control);
        if (!this.#shown(control.getAttribute("data-field") ?? "")) send(); // its page has gone
      }
    }, parent);
  }

  /** @param {string} key */
  #shown(key) {
    return document.querySelector(`[data-field="${CSS.escape(key)}"]`);
  }

  /**
   * Refused text is dropped once the value that it was typed over has changed, as by an undo.
   * @param {Widget} widget
   */
  #typed(widget) {
    const [{ typed }, key] = [this.#bench.work, keyOf(widget)];
    const value = JSON.stringify(widget.value ?? null);
    if (typed[key]?.refusal && (typed[key].over ??= value) !== value) delete typed[key];
    return /** @type {import("./types.js").Typed | undefined} */ (typed[key]);
  }
}

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement}
 */
function isInput(element) {
  return element.matches("input, textarea, select");
}
