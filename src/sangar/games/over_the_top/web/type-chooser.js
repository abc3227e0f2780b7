// Choosing the list of units and weapons that armies are bought from.

import { html } from "/web/shell/dom.js";
import { askForSpreadsheet, download } from "/web/shell/spreadsheets.js";
import { words } from "/web/shell/words.js";

/**
 * Nothing, where the list is settled.
 * @param {import("./army-lists.js").ArmyLists} armies
 * @param {(change: () => unknown) => void} after Makes a change, and draws the builder again.
 */
export function typeChooser(armies, after) {
  const { lists } = armies.prices;
  if (!lists.length) return null;
  const { list: chosen, sheet } = armies.choice;

  /**
   * @param {string} id
   * @param {string} label
   * @param {() => unknown} onclick
   * @param {boolean} [pressed]
   */
  const button = (id, label, onclick, pressed) =>
    html("button", { type: "button", id, onclick, "aria-pressed": pressed?.toString() }, label);

  const choices = lists.map(({ id, name }) =>
    button(`list-${id}`, name, () => after(() => armies.chooseList(id)), id === chosen),
  );
  const drop = sheet
    ? button("drop-types", words("page.types.drop", { sheet }), () =>
        after(() => armies.chooseList(chosen)),
      )
    : null;
  const save = async () => download(await armies.writeTypes(), `${words("page.types.file")}.xlsx`);
  const label = words("page.types.title");
  return html(
    "div",
    { class: "shortcuts", id: "type-list", role: "group", "aria-label": label },
    html("div", { class: "chips" }, html("span", {}, label), ...choices, drop),
    html(
      "div",
      { class: "chips" },
      button("export-types", words("page.types.export"), save),
      button("import-types", words("page.types.import"), () =>
        askForSpreadsheet((own) => after(() => armies.chooseList(chosen, own))),
      ),
    ),
    html("small", {}, words("page.types.help")),
  );
}
