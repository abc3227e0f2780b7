// The panel's inputs. Each sends its edit when its value changes.

import { toast } from "../shell/dialogs.js";
import { html } from "../shell/dom.js";
import { language, words } from "../shell/words.js";

/** @typedef {import("./types.js").Widget} Widget */
/** @typedef {(widget: Widget, send: (value: unknown) => void) => HTMLElement} Control */

/**
 * @param {Widget} widget
 * @param {string} text
 * @param {(text: string) => void} changed
 */
function typed({ label, example }, text, changed) {
  const look = {
    "aria-label": label,
    placeholder: example,
    autocomplete: "off",
    spellcheck: "false",
  };
  /** @type {HTMLInputElement} */
  const input = html("input", {
    ...look,
    value: text,
    onchange: () => changed(input.value.trim()),
  });
  return input;
}

/**
 * Null, after saying so, if they are not all numbers. A comma before one digit is a decimal mark.
 * @param {string} text
 */
function numbersIn(text) {
  const parts = text.replace("−", "-").replace(/,(\d)(?!\d)/g, language === "es" ? ".$1" : "$&");
  const numbers = parts
    .split(/[\s,;/×x]+/)
    .filter(Boolean)
    .map(Number);
  if (numbers.every(Number.isFinite)) return numbers;
  toast(words("page.editor.not-numbers"));
  return null;
}

/** @type {Record<string, Control>} */
export const CONTROLS = {
  text: (widget, send) => typed(widget, String(widget.value ?? ""), (text) => send(text || null)),

  list: (widget, send) =>
    typed(widget, widget.value.join(" "), (text) => send(text.split(/[\s,;]+/).filter(Boolean))),

  number(widget, send) {
    const { label, example, value } = widget;
    const look = { type: "number", step: "any", "aria-label": label, placeholder: example };
    const onchange = () => {
      if (input.validity.badInput) toast(words("page.editor.not-numbers"));
      else send(input.value === "" ? null : input.valueAsNumber);
    };
    const input = html("input", { ...look, value, onchange });
    return input;
  },

  numbers: (widget, send) =>
    typed(widget, [widget.value ?? []].flat().join(" "), (text) => {
      const numbers = numbersIn(text);
      if (numbers) send(widget.single && numbers.length === 1 ? numbers[0] : text ? numbers : null);
    }),

  switch({ value }, send) {
    /** @type {HTMLInputElement} */
    const input = html("input", {
      type: "checkbox",
      checked: value,
      onchange: () => send(input.checked),
    });
    return input;
  },

  choice({ label, value, options }, send) {
    /** @type {[unknown, string][]} */
    const all = options.some((/** @type {unknown[]} */ [id]) => id === value)
      ? options
      : [...options, [value, String(value ?? "")]];
    /** @type {HTMLSelectElement} */
    const select = html(
      "select",
      { "aria-label": label, onchange: () => send(all[select.selectedIndex][0]) },
      ...all.map(([id, text]) => html("option", { selected: id === value }, text)),
    );
    return select;
  },

  choices({ label, value, options }, send) {
    /** @type {[string, string][]} */
    const all = options;
    const boxes = all.map(([id]) =>
      html("input", { type: "checkbox", checked: value.includes(id) }),
    );
    const onchange = () => send(all.map(([id]) => id).filter((_, n) => boxes[n].checked));
    const chips = all.map(([, text], n) => html("label", {}, boxes[n], text));
    return html("div", { role: "group", "aria-label": label, class: "chips", onchange }, ...chips);
  },

  /** A text in each language. One alone serves all readers. */
  words({ label, value, long }, send) {
    const texts = typeof value === "string" ? { [language]: value } : (value ?? {});
    const tongues = language === "es" ? ["es", "en"] : ["en", "es"];
    const inputs = tongues.map((lang) => {
      const input = html(long ? "textarea" : "input", { lang, "aria-label": `${label} (${lang})` });
      input.defaultValue = texts[lang] ?? "";
      return input;
    });
    const onchange = () => {
      const given = inputs
        .map(({ lang, value }) => [lang, value.trim()])
        .filter(([, text]) => text);
      const alone = given.length === 1 && given[0][0] === language;
      send(alone ? given[0][1] : given.length ? Object.fromEntries(given.sort()) : null);
    };
    const lines = inputs.flatMap((input) => [html("small", {}, input.lang), input]);
    return html("div", { class: "tongues", onchange }, ...lines);
  },
};
