// The players of a game: who holds each seat, their requests to each other, and the Players dialog.

import { Chat } from "./chat.js";
import { dialog, oneAtATime } from "./dialogs.js";
import { withFirstDice } from "./dice-entry.js";
import { fill, find, html } from "./dom.js";
import { post, randomText } from "./requests.js";
import { diceCommitmentOf, linksOf, openGame, preferencesOf, sharingOf } from "./sharing.js";
import { readStored, writeStored } from "./storage.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Action} Action */
/** @typedef {import("./types.js").GameView} GameView */

export class Players {
  /** @type {GameView | null} */
  #view = null;
  #offered = "";
  #showingPlayers = false;
  #data;
  #connection;
  #chat;

  /**
   * @param {import("./types.js").GameData} data
   * @param {import("./connection.js").Connection} connection
   */
  constructor(data, connection) {
    this.#data = data;
    this.#connection = connection;
    this.#chat = new Chat(data);
  }

  /** The sides that are played at this screen. */
  get ours() {
    const seats = Object.entries(this.#view?.company.seats ?? {});
    return seats.filter(([, seat]) => seat.yours && !seat.bot).map(([side]) => side);
  }

  /** This browser's sides, including any handed over to the computer. */
  get held() {
    const seats = Object.entries(this.#view?.company.seats ?? {});
    return seats.filter(([, seat]) => seat.yours).map(([side]) => side);
  }

  get seated() {
    return this.held.length > 0;
  }

  /** @param {string | null} side */
  isComputer(side) {
    return Boolean(side && this.#view?.company.seats[side].bot);
  }

  /** @param {string | null} side */
  isOpponent(side) {
    const shown = this.#view?.fog?.side;
    return side !== null && (!this.ours.includes(side) || (Boolean(shown) && side !== shown));
  }

  /** @param {GameView} view */
  update(view) {
    this.#view = view;
    const { apart } = view.company;
    const inProgress = !view.summary.result;
    const ourMove = inProgress && this.ours.length === 1 && !this.isOpponent(view.summary.to_act);
    document.title = [ourMove && words("page.your-move"), view.name, "Sangar"]
      .filter(Boolean)
      .join(" · ");
    find("#take-back").hidden = !(apart && inProgress) || Boolean(view.fog);
    find("#concede").hidden = !(this.seated && inProgress);
    find("#rename").hidden = !this.seated;
    document.body.classList.toggle("watching", !this.seated);
    this.#showOffer(...this.#offer(view));
    this.#chat.update(view);
  }

  async showPlayers() {
    if (!this.#view || this.#showingPlayers) return; // a second click, while the first is answered
    this.#showingPlayers = true;
    try {
      await showPlayersDialog(this.#data, this.#view);
      this.#dropLinkReminder();
    } finally {
      this.#showingPlayers = false;
    }
  }

  askToTakeBack() {
    return this.#ask("take-back", {});
  }

  async rematch() {
    const randomness = randomText();
    const opened = await withFirstDice((dice) =>
      this.#connection.make("rematch", { randomness, dice }),
    );
    if (opened) openGame(opened, randomness);
  }

  /**
   * Sends a request and then refreshes, since its broadcast may be slow or lost.
   * @param {string} action
   * @param {object} body
   */
  async #ask(action, body) {
    try {
      await this.#connection.ask(action, body);
    } finally {
      this.#connection.refresh();
    }
  }

  #dropLinkReminder() {
    writeStored(`remind-of-link.${this.#data.id}`, false);
    if (this.#view) this.#showOffer(...this.#offer(this.#view));
  }

  /**
   * @param {GameView} view
   * @returns {[string, ...Action[]]}
   */
  #offer({ company, revision, updated, summary }) {
    const { seats, take_back: asked, rematch } = company;
    /** @param {string} side */
    const name = (side) => seats[side].player || this.#data.names.side[side];
    /** @type {(code: string, agreed: boolean) => Action} */
    const answer = (code, agreed) => ({
      label: words(code),
      run: () => this.#ask("take-back/answer", { revision, updated, agreed }),
    });
    const waitedFor = summary.to_act;
    const handedOver = Object.keys(seats).find((side) => seats[side].yours && seats[side].bot);
    const order = asked?.order ? ` ${words("page.offer.order", { order: asked.order })}` : "";
    if (asked && seats[asked.side].yours)
      return [words("page.offer.asked") + order, answer("page.offer.withdraw", false)];
    if (asked) {
      const question = words("page.offer.take-back", { who: name(asked.side) }) + order;
      return [question, answer("page.offer.allow", true), answer("page.offer.decline", false)];
    }
    if (rematch)
      return [
        words("page.offer.rematch"),
        { label: words("page.offer.go"), run: () => this.rematch() },
      ];
    if (waitedFor && handedOver && company.apart) {
      const run = () => this.#ask("deputy", { side: handedOver, bot: null });
      return [words("page.offer.deputy"), { label: words("page.players.come-back"), run }];
    }
    if (
      waitedFor &&
      seats[waitedFor].abandoned &&
      !seats[waitedFor].yours &&
      !seats[waitedFor].bot
    ) {
      const action = { label: words("page.players.hand-over"), run: () => this.showPlayers() };
      return [words("page.offer.abandoned", { who: name(waitedFor) }), action];
    }
    if (readStored(`remind-of-link.${this.#data.id}`, false))
      return [
        words("page.offer.keep-link"),
        { label: words("page.offer.show-link"), run: () => this.showPlayers() },
        { label: words("page.offer.later"), run: () => this.#dropLinkReminder() },
      ];
    return [""];
  }

  /**
   * @param {string} text
   * @param {Action[]} actions
   */
  #showOffer(text, ...actions) {
    // Redrawing an unchanged offer could swallow a tap on its buttons.
    const offered = [text, this.#view?.company.take_back && this.#view.revision].join();
    if (offered === this.#offered) return;
    this.#offered = offered;
    const buttons = actions.map(({ label, run }, n) =>
      html("button", { class: n === 0 && "primary", onclick: oneAtATime(run) }, label),
    );
    fill(find("#offer"), text && html("p", {}, text), ...buttons);
  }
}

/** @typedef {import("./types.js").GameData} GameData */
/** @typedef {import("sangar/server/payloads").SeatStatus} Seat */

/**
 * @param {GameData} data
 * @param {GameView} view
 */
async function showPlayersDialog(data, { company, summary }) {
  const { id, names } = data;
  const body = html("div", { class: "sharing" });
  /** Built once, so that a redraw keeps what was typed. @type {HTMLElement | undefined} */
  let preferences;
  const draw = async () => {
    const sharing = await sharingOf(id);
    if (company.apart) preferences ??= preferencesOf(id, sharing);
    const seats = Object.entries(company.seats).map(([side, seat]) =>
      seatOf(data, side, seat, !summary.result, () => body.closest("dialog")?.close()),
    );
    fill(
      body,
      html("h2", {}, words("page.players.title")),
      ...seats,
      preferences,
      ...linksOf(id, sharing, names.side, draw),
      diceCommitmentOf(id, sharing.commitment),
    );
  };
  await draw();
  await dialog([body], [{ value: "", label: words("page.close") }], "wide");
}

/**
 * @param {GameData} data
 * @param {string} side
 * @param {string | null} bot Null gives the seat back to its player.
 */
function handOver({ id }, side, bot) {
  return post(`/ui/games/${id}/deputy`, { side, bot });
}

/**
 * @param {GameData} data
 * @param {string} side
 * @param {Seat} seat
 * @param {boolean} inProgress
 * @param {() => unknown} done
 */
function seatOf(data, side, seat, inProgress, done) {
  const levels = Object.entries(data.levels).map(([value, name]) =>
    html("option", { value }, name),
  );
  const level = html("select", { "aria-label": words("page.players.level") }, ...levels);
  const onclick = oneAtATime(async () => {
    await handOver(data, side, seat.bot ? null : level.value);
    done();
  });
  const label = words(seat.bot ? "page.players.come-back" : "page.players.hand-over");
  const mayChange = inProgress && (seat.yours || (seat.abandoned && !seat.bot));
  const person = seat.player || words(seat.yours ? "page.players.you" : "page.players.someone");
  const computer =
    seat.bot && words("page.players.bot", { name: data.levels[seat.bot] ?? seat.bot });
  return html(
    "div",
    { class: "seat", "data-side": side },
    html("b", { class: "side", "--side": data.layout.colours[side] }, data.names.side[side]),
    html("span", {}, computer || person),
    mayChange && !seat.bot && level,
    mayChange && html("button", { type: "button", onclick }, label),
  );
}
