// How to win and the rules in force, on the panel and in a dialog.

import { dialog, noted } from "./dialogs.js";
import { html } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Layout} Layout */

/**
 * The rules that differ from print, and a button for the rest.
 * @param {Layout} layout
 */
export function changedRulesOf(layout) {
  const changed = layout.rules.filter(({ origin }) => origin === "changed");
  const button = html("button", { onclick: () => showRules(layout) }, words("page.briefing.rules"));
  return html("div", { class: "changed-rules" }, changed.length > 0 && listOf(changed), button);
}

/** @param {Layout} layout */
export function showRules({ aims, rules }) {
  const content = [
    html("h2", { tabindex: -1, autofocus: true }, words("page.briefing.rules")),
    listOf(rules),
    html("h3", {}, words("page.aims")),
    html("p", {}, ...noted({ text: aims, rule: "victory" })),
  ];
  return dialog(content, [{ value: "", label: words("page.briefing.close") }], "briefing");
}

/** @param {Layout["rules"]} rules */
function listOf(rules) {
  const lines = rules.map((rule) => {
    const mark = rule.origin === "changed" && html("mark", {}, words("page.briefing.changed"));
    return html("li", { class: rule.origin }, mark, " ", ...noted(rule));
  });
  return html("ul", { class: "rules-in-force" }, ...lines);
}
