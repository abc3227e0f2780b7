// "Test balance": the games as they are played, and then their report.

import { showModal } from "../shell/dialogs.js";
import { fill, html } from "../shell/dom.js";
import { get, post, send } from "../shell/requests.js";
import { words } from "../shell/words.js";
import { untilAnswered } from "./retrying.js";

/** @typedef {{name: string, colour: string, wins: number}} Side */
/** @typedef {{over: boolean, played: number, games: number, sides: Side[]}} Progress */

const PAUSE_MILLISECONDS = 500;

/** @param {import("./bench.js").Bench} bench */
export async function testBalance(bench) {
  const { id } = await bench.inTurn(() =>
    post("/ui/workshop/trials", { data: bench.work.version.data }),
  );
  const [trial, title] = [`/ui/workshop/trials/${id}`, words("page.editor.trial.title")];
  const forsake = () => navigator.sendBeacon(`${trial}/stop`);
  const news = html("div");
  const stop = html(
    "button",
    { disabled: true, onclick: () => send("POST", `${trial}/stop`) },
    words("page.editor.trial.stop"),
  );
  const close = html("button", {}, words("page.cancel"));
  const footer = html("footer", {}, close, stop);
  const sheet = html(
    "dialog",
    { class: "sheet question trial" },
    html("h2", {}, title),
    news,
    footer,
  );
  close.addEventListener("click", () => sheet.close());
  window.addEventListener("pagehide", forsake);
  sheet.addEventListener("close", () => {
    window.removeEventListener("pagehide", forsake);
    forsake();
    sheet.remove();
  });
  showModal(sheet);

  while (sheet.open) {
    /** @type {Progress} */
    const progress = await untilAnswered(
      () => get(trial),
      (why) => (fill(news, html("p", {}, why)), sheet.open),
    ).catch((error) => {
      sheet.close();
      throw error;
    });
    if (progress.over) break;
    stop.disabled = !progress.played;
    fill(news, ...shown(progress));
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  }
  if (!sheet.open) return;
  sheet.classList.add("reported");
  fill(
    sheet,
    html("iframe", { title, src: `${trial}/report` }),
    fill(footer, fill(close, words("page.editor.trial.back"))),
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
    name: words("page.editor.trial.draws"),
    colour: "#9a8f72",
    wins: played - first.wins - second.wins,
  };
  const ends = [first, draws, second];
  const colours = ends.flatMap(({ colour, wins }) => Array(Math.max(wins, 0)).fill(colour));
  const pips = Array.from({ length: games }, (_, n) => html("i", { "--side": colours[n] }));
  return [
    html("p", {}, words("page.editor.trial.played", { played, games })),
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
