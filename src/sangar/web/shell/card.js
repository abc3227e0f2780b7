// Renders the card of a piece, a place or a proposed order, and tables of text.

import { withRuleLink } from "./dialogs.js";
import { html, icon } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./types.js").Board["pictureOf"]} PictureOf */
/** @typedef {(control: import("./types.js").Labelled) => import("./dom.js").Child[]} Labeller */

/**
 * The picture of the piece that a line of the log is about, if it has one.
 * @param {import("./types.js").GameEvent} event
 * @param {PictureOf} pictureOf
 */
export function pictureFor({ params }, pictureOf) {
  const id = params.piece ?? params.unit ?? params.pieces?.[0] ?? params.units?.[0];
  return typeof id === "string" ? pictureOf(id) : null;
}

/**
 * @param {Card} card
 * @param {Record<string, string>} colours
 * @param {(() => void) | null} close
 * @param {PictureOf} [pictureOf]
 */
export function cardOf(card, colours, close, pictureOf = () => null) {
  /** @type {Labeller} */
  const labelled = ({ label, piece }) => [piece && pictureOf(piece), label];
  const charts = (card.charts ?? []).map(chart);
  // Two charts are shown together for comparison. With more, the first summarises the rest.
  const leading = charts.length === 2 ? 2 : 1;
  const closer = { class: "square quiet", id: "close-card", "aria-label": words("page.cancel") };
  return html(
    "div",
    { class: "card", "data-piece": card.piece, "--side": card.side && colours[card.side] },
    html(
      "header",
      {},
      card.piece && pictureOf(card.piece, true),
      html("h2", {}, card.title),
      close && html("button", { ...closer, onclick: close }, icon("close")),
    ),
    card.why && html("p", { class: "why" }, ...withRuleLink(card.why)),
    ...(card.pickers ?? []).map((each) => picker(each, labelled)),
    card.lead && html("p", { class: "lead" }, html("b", {}, card.lead.figure), " ", card.lead.text),
    card.reason && html("p", { class: "reason" }, card.reason),
    card.shown && html("p", { class: "visually-hidden" }, card.shown),
    ...charts.slice(0, leading),
    card.toggles &&
      html("div", { class: "toggles" }, ...card.toggles.map((box) => toggle(box, labelled))),
    card.actions && buttonsOf(card.actions, labelled),
    card.notes &&
      html("ul", {}, ...card.notes.map((note) => html("li", {}, ...withRuleLink(note)))),
    ...charts.slice(leading),
    card.asides && buttonsOf(card.asides, labelled),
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

/**
 * @param {import("./types.js").Action[]} actions
 * @param {Labeller} labelled
 */
function buttonsOf(actions, labelled) {
  return html(
    "div",
    { class: "actions" },
    ...actions.map((action) => html("button", { onclick: action.run }, ...labelled(action))),
  );
}

/**
 * @param {import("./types.js").Picker} picker
 * @param {Labeller} labelled
 */
function picker({ label, options }, labelled) {
  const buttons = options.map((option) =>
    html(
      "button",
      { "aria-pressed": String(option.on), onclick: option.pick },
      ...labelled(option),
    ),
  );
  return html(
    "div",
    { class: "picker", role: "group", "aria-label": label },
    html("small", {}, label),
    ...buttons,
  );
}

/**
 * @param {NonNullable<Card["toggles"]>[number]} toggle
 * @param {Labeller} labelled
 */
function toggle({ on, change, ...text }, labelled) {
  const box = html("input", { type: "checkbox", checked: on });
  // The card is drawn again with the new setting, if it is allowed.
  box.addEventListener("click", (click) => {
    click.preventDefault();
    change(!on);
  });
  return html("label", {}, box, ...labelled(text));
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
