// The strip of seats above a club game's board: who must decide, and each player's clock.

import { announce } from "./announcements.js";
import { find, html, set, update } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").GameView} GameView */
/** @typedef {import("sangar/server/payloads").SeatStatus} Seat */

export const UMPIRE = ":umpire";

const TICK_MILLISECONDS = 250;
const [MINUTE, HOUR, DAY] = [60, 3600, 86400];

export class SeatStrip {
  /** @type {GameView | null} */
  #view = null;
  #receivedAt = 0;
  #drawn = "";
  #warned = false;
  #list = find("#seat-list");
  #data;
  #players;
  #showPieces;

  /**
   * @param {import("./types.js").GameData} data
   * @param {import("./players.js").Players} players
   * @param {(pieces: string[]) => void} showPieces
   */
  constructor(data, players, showPieces) {
    this.#data = data;
    this.#players = players;
    this.#showPieces = showPieces;
    setInterval(() => this.#tick(), TICK_MILLISECONDS);
  }

  /** @param {GameView} view */
  update(view) {
    [this.#view, this.#receivedAt] = [view, performance.now()];
    const { umpire, paused } = view.company;
    const seats = Object.entries(view.company.seats);
    const isClub = umpire || seats.length > 2 || seats.some(([, seat]) => seat.clock);
    find("#seats").hidden = !isClub;
    if (!isClub) return;
    const items = seats.map(([id, seat]) => this.#item(id, seat, view));
    if (umpire)
      items.push(html("li", { class: "umpire" }, html("span", {}, this.#players.nameOf(UMPIRE))));
    if (paused) items.push(html("li", { class: "paused" }, words("page.clock.paused")));
    // Redrawing an unchanged strip could swallow a tap on it.
    const markup = items.map((item) => item.outerHTML).join();
    if (this.#drawn !== (this.#drawn = markup)) update(this.#list, ...items);
    this.#tick();
  }

  /**
   * @param {string} id
   * @param {Seat} seat
   * @param {GameView} view
   */
  #item(id, { side, yours, clock, command }, { summary, company }) {
    const isAlone = Object.values(company.seats).filter((s) => s.side === side).length === 1;
    const deciding = command ? command.deciding : isAlone && summary.to_act === side;
    const name = this.#players.nameInTeam(id);
    const onclick = () => this.#showPieces(this.#view?.company.seats[id].command?.pieces ?? []);
    return html(
      "li",
      { "data-seat": id, "--side": this.#data.layout.colours[side], class: yours && "yours" },
      !isAlone && html("span", { class: "visually-hidden" }, this.#data.names.side[side]),
      html("i", { class: deciding && "deciding", "aria-hidden": "true" }),
      command
        ? html("button", { onclick, title: words("page.team.show-pieces") }, name)
        : html("span", {}, name),
      deciding && html("span", { class: "visually-hidden" }, words("page.deciding")),
      clock && html("time", { role: "timer" }),
    );
  }

  #tick() {
    const waited = (performance.now() - this.#receivedAt) / 1000;
    for (const [id, { clock, yours }] of Object.entries(this.#view?.company.seats ?? {})) {
      const shown = this.#list.querySelector(`[data-seat="${CSS.escape(id)}"] time`);
      if (!clock || !shown) continue;
      const seconds = Math.max(clock.seconds - (clock.running ? waited : 0), 0);
      const [text, short] = [timeLeft(seconds), seconds <= clock.short];
      if (shown.textContent !== text) shown.textContent = text;
      set(shown, {
        class: [clock.running && "running", short && "short"].filter(Boolean).join(" "),
      });
      if (!yours || !clock.running) continue;
      if (short && !this.#warned) announce(words("page.clock.left", { time: text }));
      this.#warned = short;
    }
  }
}

/** @param {number} left In seconds. */
function timeLeft(left) {
  const seconds = Math.ceil(left);
  /** @type {(unit: number, within: number) => number} */
  const count = (unit, within) => Math.floor((seconds % within) / unit);
  /** @type {(unit: number, within: number) => string} */
  const digits = (unit, within) => String(count(unit, within)).padStart(2, "0");
  if (seconds >= DAY)
    return words("page.clock.days", { days: count(DAY, Infinity), hours: count(HOUR, DAY) });
  const minutes =
    seconds >= HOUR ? `${count(HOUR, DAY)}:${digits(MINUTE, HOUR)}` : count(MINUTE, HOUR);
  return `${minutes}:${digits(1, MINUTE)}`;
}
