// The end screen.

import { tableOf } from "./card.js";
import { dialog } from "./dialogs.js";
import { html } from "./dom.js";
import { words } from "./words.js";

/**
 * @param {import("./types.js").GameData} data
 * @param {string} result
 */
export function verdict({ names }, result) {
  return result in names.side
    ? words("page.wins", { side: names.side[result] })
    : words("page.draw");
}

/**
 * @param {import("./types.js").GameData} data
 * @param {import("./company.js").Company} company
 * @param {string} result
 * @param {string} reason
 * @param {import("./types.js").Sheet} report
 * @returns {Promise<string>} "review", "rematch", "new", or nothing.
 */
export function showEnding(data, { ours, seated }, result, reason, report) {
  const personal = result in data.names.side && ours.length === 1;
  const outcome = words(ours.includes(result) ? "page.victory" : "page.defeat");
  const banner = html(
    "header",
    { "--side": data.layout.colours[result] },
    html("h2", {}, personal ? outcome : verdict(data, result)),
    html("p", {}, reason),
  );
  const answers = [
    { value: "review", label: words("page.review") },
    ...(seated ? [{ value: "rematch", label: words("page.rematch") }] : []),
    { value: "new", label: words("page.new-game") },
    { value: "", label: words("page.see-board") },
  ];
  return dialog(
    [banner, tableOf(report), html("small", {}, words("page.luck"))],
    answers,
    "ending",
  );
}
