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
 * @param {string} result
 * @param {string} reason
 * @param {import("./types.js").Sheet} report
 * @returns {Promise<string>} "review", "new", or nothing.
 */
export function showEnding(data, result, reason, report) {
  const personal = result in data.names.side && Object.keys(data.bots).length === 1;
  const outcome = words(result in data.bots ? "page.defeat" : "page.victory");
  const banner = html(
    "header",
    { "--side": data.layout.colours[result] },
    html("h2", {}, personal ? outcome : verdict(data, result)),
    html("p", {}, reason),
  );
  const answers = [
    { value: "review", label: words("page.review") },
    { value: "new", label: words("page.new-game") },
    { value: "", label: words("page.see-board") },
  ];
  return dialog([banner, tableOf(report)], answers, "ending");
}
