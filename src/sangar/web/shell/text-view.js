// The Text tab: the position as text, and orders typed in the notation.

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
  /** @type {import("sangar/server/payloads").PositionText} */
  const { sheets } = await connection.ask("text");
  fill(find("#position-text"), ...sheets.map(tableOf));
}

/**
 * @param {string} storageKey
 * @param {Connection} connection
 * @param {(order: string) => Promise<void>} give
 */
export function watchOrderInput(storageKey, connection, give) {
  const input = find("#typed-order", HTMLInputElement);
  const reply = find("#order-reply");
  const write = persistInput(input, `typed.${storageKey}`);
  /** The orders being sent. @type {Set<string>} */
  const giving = new Set();

  /** @param {(order: string) => Promise<void>} action */
  const withOrder = async (action) => {
    try {
      await action(input.value);
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      fill(
        reply,
        html("p", { class: "why" }, ...withRuleLink({ text: error.message, rule: error.rule })),
      );
    }
    announce(spokenText(reply));
  };

  find("#typed").addEventListener("submit", (submit) => {
    submit.preventDefault();
    withOrder(async (order) => {
      if (giving.has(order)) return; // Enter was pressed twice
      giving.add(order);
      await give(order).finally(() => giving.delete(order));
      if (input.value === order) write(""); // the player may have begun typing the next
      fill(reply);
    });
  });
  find("#check-order").addEventListener("click", () =>
    withOrder(async (order) => {
      /** @type {import("sangar/server/payloads").OrderPreview} */
      const preview = await connection.ask("preview", { order });
      fill(reply, cardOf({ title: words("page.legal"), ...preview }, {}, null));
    }),
  );
}
