// The panel's inputs, and how to read each one's value.

import { html } from "../shell/dom.js";
import { language, words } from "../shell/words.js";

/** @typedef {import("./types.js").Widget} Widget */
/** @typedef {{element: HTMLElement, read: () => unknown}} Control */

/** The text in a field is not of its kind. */
export class Unreadable extends Error {}

/**
 * @param {Widget} widget
 * @param {string} text
 * @param {(text: string) => unknown} parse
 * @returns {Control}
 */
function typed({ label, example }, text, parse) {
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

/** @type {Record<string, (widget: Widget) => Control>} */
export const CONTROLS = {
  text: (widget) => typed(widget, String(widget.value ?? ""), (text) => text || null),

  list: (widget) =>
    typed(widget, widget.value.join(" "), (text) => text.split(/[\s,;]+/).filter(Boolean)),

  number({ label, example, value }) {
    const look = { type: "number", step: "any", "aria-label": label, placeholder: example };
    const element = html("input", { ...look, value });
    const read = () => {
      if (element.validity.badInput) throw new Unreadable(words("page.editor.not-a-number"));
      return element.value === "" ? null : element.valueAsNumber;
    };
    return { element, read };
  },

  numbers: (widget) =>
    typed(widget, [widget.value ?? []].flat().join(" "), (text) => {
      const numbers = numbersIn(text);
      return widget.single && numbers.length === 1 ? numbers[0] : text ? numbers : null;
    }),

  switch({ value }) {
    const element = html("input", { type: "checkbox", checked: value });
    return { element, read: () => element.checked };
  },

  choice({ label, value, options }) {
    /** @type {[unknown, string][]} */
    const all = options.some((/** @type {unknown[]} */ [id]) => id === value)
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
    const tongues = language === "es" ? ["es", "en"] : ["en", "es"];
    const inputs = tongues.map((lang) => {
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
    return { element: html("div", { class: "tongues" }, ...lines), read };
  },
};
