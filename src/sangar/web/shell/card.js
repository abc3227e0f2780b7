// Renders the card of a piece, a place or a proposed order, and tables of text.

import { withRuleLink } from "./dialogs.js";
import { html, icon } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Card} Card */

/**
 * @param {Card} card
 * @param {Record<string, string>} colours
 * @param {(() => void) | null} close
 */
export function cardOf(card, colours, close) {
  const charts = (card.charts ?? []).map(chart);
  // Two charts are shown together for comparison. With more, the first summarises the rest.
  const leading = charts.length === 2 ? 2 : 1;
  const closer = { class: "square quiet", id: "close-card", "aria-label": words("page.cancel") };
  return html(
    "div",
    { class: "card", "--side": card.side && colours[card.side] },
    html(
      "header",
      {},
      html("h2", {}, card.title),
      close && html("button", { ...closer, onclick: close }, icon("close")),
    ),
    card.why && html("p", { class: "why" }, ...withRuleLink(card.why)),
    ...(card.pickers ?? []).map(picker),
    card.lead && html("p", { class: "lead" }, html("b", {}, card.lead.figure), " ", card.lead.text),
    card.reason && html("p", { class: "reason" }, card.reason),
    card.shown && html("p", { class: "visually-hidden" }, card.shown),
    ...charts.slice(0, leading),
    card.toggles && html("div", { class: "toggles" }, ...card.toggles.map(toggle)),
    card.actions && buttonsOf(card.actions),
    card.notes &&
      html("ul", {}, ...card.notes.map((note) => html("li", {}, ...withRuleLink(note)))),
    ...charts.slice(leading),
    card.asides && buttonsOf(card.asides),
    card.hint && html("p", { class: "hint" }, card.hint),
  );
}

/** @param {NonNullable<Card["charts"]>[number]} chart */
function chart({ title, bars }) {
  const tallest = Math.max(...bars.map((bar) => bar.chance));
  const columns = bars.map(({ label, chance, text }) =>
    html(
      "li",
      { "--share": chance / tallest },
      html("b", {}, label),
      " ",
      html("i"),
      html("span", {}, text),
    ),
  );
  return html(
    "figure",
    { class: "chart" },
    html("figcaption", {}, title),
    html("ol", {}, ...columns),
  );
}

/** @param {import("./types.js").Action[]} actions */
function buttonsOf(actions) {
  return html(
    "div",
    { class: "actions" },
    ...actions.map(({ label, run }) => html("button", { onclick: run }, label)),
  );
}

/** @param {import("./types.js").Picker} picker */
function picker({ label, options }) {
  const buttons = options.map(({ label, on, pick }) =>
    html("button", { "aria-pressed": String(on), onclick: pick }, label),
  );
  return html(
    "div",
    { class: "picker", role: "group", "aria-label": label },
    html("small", {}, label),
    ...buttons,
  );
}

/** @param {NonNullable<Card["toggles"]>[number]} toggle */
function toggle({ label, on, change }) {
  const box = html("input", { type: "checkbox", checked: on });
  // The card is drawn again with the new setting, if it is allowed.
  box.addEventListener("click", (click) => {
    click.preventDefault();
    change(!on);
  });
  return html("label", {}, box, label);
}

/** @param {import("sangar/interfaces/payloads").Table} table */
export function tableOf({ title, header, rows, totals }) {
  const heads = header.map((cell) =>
    html(cell ? "th" : "td", { scope: cell ? "col" : null }, cell),
  );
  const body = rows.map(([first, ...rest], n) =>
    html(
      "tr",
      { class: totals.includes(n) && "total" },
      html("th", { scope: "row" }, first),
      ...rest.map((cell) => html("td", {}, cell)),
    ),
  );
  return html(
    "table",
    {},
    title && html("caption", {}, title),
    heads.length > 0 && html("thead", {}, html("tr", {}, ...heads)),
    html("tbody", {}, ...body),
  );
}
