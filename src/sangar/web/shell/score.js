// The score in the top bar, and the list of how each victory condition stands.

import { dialog, withRuleLink } from "./dialogs.js";
import { fill, find, html } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").GameData} GameData */
/** @typedef {import("./types.js").Summary} Summary */
/** @typedef {import("sangar/interfaces/payloads").Standing} Standing */

/** Follows the position, wherever the panel puts it. */
export const standingList = html("div", { class: "standing" });

/**
 * @param {GameData} data
 * @param {Summary} summary
 * @param {boolean} inFog
 */
export function showScore(data, summary, inFog) {
  const chips = scoreChips(data, summary, inFog);
  fill(standingList, ...conditionList(data, summary, inFog));
  if (!data.layout.conditions.length) return void fill(find("#score"), ...chips);
  // The button stays in the page, so that it keeps the focus.
  const button =
    find("#score").querySelector("button") ??
    find("#score").appendChild(html("button", { class: "quiet" }));
  const label = html("span", { class: "star" }, html("span", {}, words("page.standing.title")));
  fill(button, ...chips, label).onclick = () => showDialog(data, summary, inFog);
}

/**
 * Each side's points or, where the conditions decide, how many of them it has met.
 * @param {GameData} data
 * @param {Summary} summary
 * @param {boolean} inFog
 */
function scoreChips({ layout, names }, summary, inFog) {
  return Object.entries(summary.score).flatMap(([id, points]) => {
    const side = names.side[id];
    const own = standingsOf(summary).filter((_, n) => layout.conditions[n].side === id);
    const met = own.filter(({ times }) => times).length;
    if (!layout.scored && !own.length) return [];
    const title = layout.scored
      ? words("page.score", { side, points })
      : words("page.standing.score", { side, met, all: own.length });
    const look = {
      class: "side",
      "--side": layout.colours[id],
      title: inFog ? words("page.fog.score", { score: title }) : title,
    };
    const figure = layout.scored ? String(points) : `${met}/${own.length}`;
    return html("span", look, html("span", {}, side), " ", html("b", {}, figure));
  });
}

/**
 * The past of a game that an earlier release stored has none.
 * @param {Summary} summary
 */
function standingsOf(summary) {
  return summary.conditions ?? [];
}

/**
 * @param {GameData} data
 * @param {Summary} summary
 * @param {boolean} inFog
 */
function conditionList({ layout, names }, summary, inFog) {
  if (!layout.conditions.length) return [];
  const lines = layout.conditions.map(({ side, text, repeats }, n) => {
    const standing = standingsOf(summary).at(n);
    return html(
      "li",
      { "--side": layout.colours[side] },
      html("p", {}, html("b", {}, `${n + 1}. ${names.side[side]}:`), " ", text),
      standing && html("p", { class: "progress" }, ...progress(standing, repeats, summary)),
    );
  });
  const caveat = inFog && !summary.result && html("small", {}, words("page.standing.fog"));
  return [html("ol", { "aria-label": words("page.standing.title") }, ...lines), caveat];
}

/**
 * @param {Standing} standing
 * @param {boolean} repeats
 * @param {Summary} summary
 */
function progress({ times, closed, terms }, repeats, { result }) {
  const [met, unmet] = closed || result ? ["met", "missed"] : ["met-now", "open"];
  const status = times ? (repeats ? "times" : met) : unmet;
  return [
    html("strong", { class: status }, words(`page.standing.${status}`, { times })),
    ...(closed ? [] : terms).map(({ kind, have, need, met }) =>
      html("span", { class: met && "met" }, words(`page.standing.term.${kind}`, { have, need })),
    ),
  ];
}

/**
 * @param {GameData} data
 * @param {Summary} summary
 * @param {boolean} inFog
 */
function showDialog(data, summary, inFog) {
  const content = [
    html("h2", { tabindex: -1, autofocus: true }, words("page.aims")),
    html("p", {}, ...withRuleLink({ text: data.layout.aims, rule: "victory" })),
    html("div", { class: "standing" }, ...conditionList(data, summary, inFog)),
  ];
  return dialog(content, [{ value: "", label: words("page.briefing.close") }], "briefing");
}
