// Playing without the board: the position as text, and orders typed in the notation.

import { announce, spokenText } from "./announcements.js";
import { cardOf, tableOf } from "./card.js";
import { withRuleLink } from "./dialogs.js";
import { fill, find, html } from "./dom.js";
import { ServerError } from "./requests.js";
import { persistInput } from "./storage.js";
import { words } from "./words.js";

/** @typedef {import("./connection.js").Connection} Connection */

/** @param {Connection} connection */
export async function showText(connection) {
  const { sheets } = await connection.ask("text");
  fill(find("#sheets"), ...sheets.map(tableOf));
}

/**
 * @param {string} id
 * @param {Connection} connection
 * @param {(order: string) => Promise<void>} give
 */
export function watchOrderInput(id, connection, give) {
  const input = find("#typed-order", HTMLInputElement);
  const verdict = find("#verdict");
  const write = persistInput(input, `typed.${id}`);
  /** Orders on their way. @type {Set<string>} */
  const giving = new Set();

  /** @param {(order: string) => Promise<void>} action */
  const withOrder = async (action) => {
    try {
      await action(input.value);
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      fill(
        verdict,
        html("p", { class: "why" }, ...withRuleLink({ text: error.message, rule: error.rule })),
      );
    }
    announce(spokenText(verdict));
  };

  find("#typed").addEventListener("submit", (submit) => {
    submit.preventDefault();
    withOrder(async (order) => {
      if (giving.has(order)) return; // Enter was pressed twice
      giving.add(order);
      await give(order).finally(() => giving.delete(order));
      if (input.value === order) write(""); // the next may have been begun
      fill(verdict);
    });
  });
  find("#check-order").addEventListener("click", () =>
    withOrder(async (order) => {
      const preview = await connection.ask("preview", { order });
      fill(verdict, cardOf({ title: words("page.legal"), ...preview }, {}, null));
    }),
  );
}
