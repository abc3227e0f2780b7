// The panel's input fields: how each kind is built and read, and what has been typed in them.

import { html, keepFocus, set } from "../shell/dom.js";
import { language, words } from "../shell/words.js";

/** @typedef {import("sangar/interfaces/editor/widgets").Field} Field */
/** @typedef {{element: HTMLElement, read: () => unknown}} Control */

/** The text in a field is not of its kind. */
class Unreadable extends Error {}

/**
 * @param {Field} field
 * @param {string} text
 * @param {(text: string) => unknown} parse
 * @returns {Control}
 */
function textInput({ label, example }, text, parse) {
  const look = {
    "aria-label": label,
    placeholder: example,
    autocomplete: "off",
    spellcheck: "false",
  };
  const element = html("input", { ...look, value: text });
  return { element, read: () => parse(element.value.trim()) };
}

/**
 * A comma before one digit is a decimal mark.
 * @param {string} text
 */
function numbersIn(text) {
  const parts = text.replace("−", "-").replace(/,(\d)(?!\d)/g, language === "es" ? ".$1" : "$&");
  const numbers = parts
    .split(/[\s,;/×x]+/)
    .filter(Boolean)
    .map(Number);
  if (numbers.every(Number.isFinite)) return numbers;
  throw new Unreadable(words("page.editor.not-numbers"));
}

/** @type {Record<Field["kind"], (field: Field) => Control>} */
const CONTROLS = {
  text: (field) => textInput(field, String(field.value ?? ""), (text) => text || null),

  list: (field) =>
    textInput(field, field.value.join(" "), (text) => text.split(/[\s,;]+/).filter(Boolean)),

  number({ label, example, value }) {
    const look = { type: "number", step: "any", "aria-label": label, placeholder: example };
    const element = html("input", { ...look, value });
    const read = () => {
      if (element.validity.badInput) throw new Unreadable(words("page.editor.not-a-number"));
      return element.value === "" ? null : element.valueAsNumber;
    };
    return { element, read };
  },

  numbers: (field) =>
    textInput(field, [field.value ?? []].flat().join(" "), (text) => {
      const numbers = numbersIn(text);
      return field.single && numbers.length === 1 ? numbers[0] : text ? numbers : null;
    }),

  colour({ value }) {
    const element = html("input", { type: "color", value });
    return { element, read: () => element.value };
  },

  switch({ value }) {
    const element = html("input", { type: "checkbox", checked: value });
    return { element, read: () => element.checked };
  },

  choice({ label, value, options }) {
    /** @type {[unknown, string][]} */
    const all = options.some(([id]) => id === value)
      ? options
      : [...options, [value, String(value ?? "")]];
    const element = html(
      "select",
      { "aria-label": label },
      ...all.map(([id, text]) =>
        html("option", { value: String(id ?? ""), selected: id === value }, text),
      ),
    );
    return { element, read: () => all[element.selectedIndex]?.[0] ?? null };
  },

  choices({ label, value, options }) {
    /** @type {[string, string][]} */
    const all = options;
    const boxes = all.map(([id]) =>
      html("input", { type: "checkbox", checked: value.includes(id) }),
    );
    const chips = all.map(([, text], n) => html("label", {}, boxes[n], text));
    return {
      element: html("div", { role: "group", "aria-label": label, class: "chips" }, ...chips),
      read: () => all.map(([id]) => id).filter((_, n) => boxes[n].checked),
    };
  },

  /** A text in each language. One alone serves all readers. */
  words({ label, value, long }) {
    const texts = typeof value === "string" ? { [language]: value } : (value ?? {});
    const languages = language === "es" ? ["es", "en"] : ["en", "es"];
    const inputs = languages.map((lang) => {
      const input = html(long ? "textarea" : "input", { lang, "aria-label": `${label} (${lang})` });
      input.defaultValue = texts[lang] ?? "";
      return input;
    });
    const read = () => {
      const given = inputs
        .map(({ lang, value }) => [lang, value.trim()])
        .filter(([, text]) => text);
      const alone = given.length === 1 && given[0][0] === language;
      return alone ? given[0][1] : given.length ? Object.fromEntries(given.sort()) : null;
    };
    const lines = inputs.flatMap((input) => [html("small", {}, input.lang), input]);
    return { element: html("div", { class: "languages" }, ...lines), read };
  },
};

const TEXTS = "input:not([type=checkbox]), textarea";

/** @type {(field: Field) => string} */
const keyOf = (field) => JSON.stringify(field.edit);

/**
 * What is in a field but not yet in the scenario. It is saved with the draft at each keystroke, and
 * outlives the field, which any reply may rebuild.
 */
export class FieldInputs {
  /** Sends each field that is on the screen, if it has changed. @type {Map<Element, () => void>} */
  #senders = new Map();
  #rebuilding = false;
  #store;
  #refresh;

  /**
   * @param {import("./draft-store.js").DraftStore} store
   * @param {(stale: Element) => void} refresh Makes the panel rebuild a field.
   */
  constructor(store, refresh) {
    this.#store = store;
    this.#refresh = refresh;
  }

  /** Sends whatever has been typed, as leaving its field would. */
  sendAll() {
    for (const send of this.#senders.values()) send();
  }

  /**
   * Why the text in these fields was refused, naming each.
   * @param {Field[]} fields
   */
  refusals(fields) {
    return fields.flatMap((field) => {
      const why = this.#typed(field)?.refusal;
      return why ? [words("page.editor.refused", { field: field.label, why })] : [];
    });
  }

  /**
   * The control among these that is being typed in. A new one would lose "1." or half an accent.
   * @param {Field[]} fields
   */
  inUse(fields) {
    const control = document.activeElement?.closest("[data-field]");
    const key = control?.getAttribute("data-field") ?? "";
    const typed = this.#store.work.typed[key];
    return typed && !typed.sent && fields.some((field) => keyOf(field) === key) ? control : null;
  }

  /** @param {Field} field */
  control(field) {
    const [{ work }, key] = [this.#store, keyOf(field)];
    const { element, read } = CONTROLS[field.kind](field);
    /** @type {HTMLInputElement[]} */
    const inputs = [element, ...element.querySelectorAll("*")].filter(isInput);
    const keeps = inputs.some((input) => input.matches(TEXTS));
    const kept = this.#typed(field);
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
      this.#store.save();
    };
    const send = async () => {
      const typed = work.typed[key];
      if (!typed || typed.sent) return;
      typed.sent = true;
      try {
        const value = read();
        const usual = JSON.stringify(value) === JSON.stringify(field.default);
        await this.#store.edit({ ...field.edit, value: usual ? null : value }, key);
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        typed.refusal = error.message;
        this.#store.save();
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
      this.#store.save();
      this.#refresh(element);
    };
    // Taking a focused field away makes a browser report that it was left.
    const onchange = () => this.#rebuilding || send();
    this.#senders.set(element, send);
    return set(element, { "data-field": key, oninput, onchange, onfocusout: onchange, onkeydown });
  }

  /**
   * Rebuilds the panel, and keeps the focus and the caret where they were.
   * @param {HTMLElement} parent
   * @param {() => void} rebuild
   */
  keepFocusDuring(parent, rebuild) {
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
   * @param {Field} field
   */
  #typed(field) {
    const [{ typed }, key] = [this.#store.work, keyOf(field)];
    const value = JSON.stringify(field.value ?? null);
    if (typed[key]?.refusal && (typed[key].over ??= value) !== value) delete typed[key];
    return /** @type {import("./drafts.js").Typed | undefined} */ (typed[key]);
  }
}

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement}
 */
function isInput(element) {
  return element.matches("input, textarea, select");
}
