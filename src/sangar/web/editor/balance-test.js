// "Test balance": the games as they are played, and then their report.

import { showModal } from "../shell/dialogs.js";
import { fill, html } from "../shell/dom.js";
import { get, post, send } from "../shell/requests.js";
import { words } from "../shell/words.js";
import { untilAnswered } from "./drafts.js";

/** @typedef {import("sangar/server/services/balance_tests").Progress} Progress */

const PAUSE_MILLISECONDS = 500;

/** @param {import("./draft-store.js").DraftStore} store */
export async function testBalance(store) {
  /** @type {import("sangar/server/services/balance_tests").Started} */
  const { id } = await store.enqueue(() =>
    post("/ui/workshop/balance-tests", { data: store.work.version.data }),
  );
  const [route, title] = [`/ui/workshop/balance-tests/${id}`, words("page.editor.balance.title")];
  const abandon = () => navigator.sendBeacon(`${route}/stop`);
  const status = html("div");
  const stop = html(
    "button",
    { disabled: true, onclick: () => send("POST", `${route}/stop`) },
    words("page.editor.balance.stop"),
  );
  const close = html("button", {}, words("page.cancel"));
  const footer = html("footer", {}, close, stop);
  const sheet = html(
    "dialog",
    { class: "sheet question balance-test" },
    html("h2", {}, title),
    status,
    footer,
  );
  close.addEventListener("click", () => sheet.close());
  window.addEventListener("pagehide", abandon);
  sheet.addEventListener("close", () => {
    window.removeEventListener("pagehide", abandon);
    abandon();
    sheet.remove();
  });
  showModal(sheet);

  while (sheet.open) {
    /** @type {Progress} */
    const progress = await untilAnswered(
      () => get(route),
      (why) => (fill(status, html("p", {}, why)), sheet.open),
    ).catch((error) => {
      sheet.close();
      throw error;
    });
    if (progress.over) break;
    stop.disabled = !progress.played;
    fill(status, ...shown(progress));
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  }
  if (!sheet.open) return;
  sheet.classList.add("reported");
  fill(
    sheet,
    html("iframe", { title, src: `${route}/report` }),
    fill(footer, fill(close, words("page.editor.balance.back"))),
  );
  sheet.querySelector("iframe")?.focus();
}

/**
 * A pip for each game, in its winner's colour.
 * @param {Progress} progress
 */
function shown({ played, games, sides }) {
  const [first, second] = sides;
  const draws = {
    name: words("page.editor.balance.draws"),
    colour: "#9a8f72",
    wins: played - first.wins - second.wins,
  };
  const ends = [first, draws, second];
  const colours = ends.flatMap(({ colour, wins }) => Array(Math.max(wins, 0)).fill(colour));
  const pips = Array.from({ length: games }, (_, n) => html("i", { "--side": colours[n] }));
  return [
    html("p", {}, words("page.editor.balance.played", { played, games })),
    html("div", { class: "pips" }, ...pips),
    html(
      "ul",
      {},
      ...ends.map(({ name, colour, wins }) =>
        html("li", { "--side": colour }, html("b", {}, String(wins)), name),
      ),
    ),
  ];
}
