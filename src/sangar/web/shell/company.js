// The other people at a game: what they ask of us, and what we may ask of them.

import { Chat } from "./chat.js";
import { fill, find, html } from "./dom.js";
import { enter } from "./links.js";
import { handOver, showPlayers } from "./players.js";
import { randomText } from "./requests.js";
import { withFirstDice } from "./throwing.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Action} Action */
/** @typedef {import("./types.js").View} View */

export class Company {
  /** @type {View | null} */
  #view = null;
  #offered = "";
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
    this.#chat = new Chat(data, connection);
  }

  /** The sides that are played at this screen. */
  get ours() {
    const seats = Object.entries(this.#view?.company.seats ?? {});
    return seats.filter(([, seat]) => seat.yours && !seat.bot).map(([side]) => side);
  }

  get seated() {
    return Object.values(this.#view?.company.seats ?? {}).some((seat) => seat.yours);
  }

  /** @param {string | null} side */
  isComputer(side) {
    return Boolean(side && this.#view?.company.seats[side].bot);
  }

  /** @param {string | null} side */
  isOthers(side) {
    return side !== null && !this.ours.includes(side);
  }

  /** @param {View} view */
  update(view) {
    this.#view = view;
    const { apart } = view.company;
    const going = !view.summary.result;
    const ourMove = going && this.ours.length === 1 && !this.isOthers(view.summary.to_act);
    document.title = [ourMove && words("page.your-move"), view.name, "Sangar"]
      .filter(Boolean)
      .join(" · ");
    find("#take-back").hidden = !(apart && going);
    find("#concede").hidden = !(this.seated && going);
    find("#rename").hidden = !this.seated;
    document.body.classList.toggle("watching", !this.seated);
    this.#showOffer(...this.#offer(view));
    this.#chat.update(view.company);
  }

  showPlayers() {
    return this.#view && showPlayers(this.#data, this.#view);
  }

  askToTakeBack() {
    return this.#connection.ask("take-back", {});
  }

  async rematch() {
    const randomness = randomText();
    const opened = await withFirstDice((dice) =>
      this.#connection.ask("rematch", { randomness, dice }),
    );
    if (opened) enter(opened, randomness);
  }

  /**
   * @param {View} view
   * @returns {[string, ...Action[]]}
   */
  #offer({ company, revision, summary }) {
    const { seats, take_back: asked, rematch } = company;
    /** @param {string} side */
    const name = (side) => seats[side].player || this.#data.names.side[side];
    /** @type {(code: string, agreed: boolean) => Action} */
    const answer = (code, agreed) => ({
      label: words(code),
      run: () => this.#connection.ask("take-back/answer", { revision, agreed }),
    });
    const waitedFor = summary.to_act;
    const deputised = Object.keys(seats).find((side) => seats[side].yours && seats[side].bot);
    if (asked && seats[asked.side].yours)
      return [words("page.offer.asked"), answer("page.offer.withdraw", false)];
    if (asked) {
      const question = words("page.offer.take-back", { who: name(asked.side) });
      return [question, answer("page.offer.allow", true), answer("page.offer.decline", false)];
    }
    if (rematch)
      return [
        words("page.offer.rematch"),
        { label: words("page.offer.go"), run: () => this.rematch() },
      ];
    if (waitedFor && deputised && company.apart) {
      const run = () => handOver(this.#data, deputised, null);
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
    return [""];
  }

  /**
   * @param {string} text
   * @param {Action[]} actions
   */
  #showOffer(text, ...actions) {
    // Drawing it again would take the buttons from under a finger.
    const offered = [text, this.#view?.company.take_back && this.#view.revision].join();
    if (offered === this.#offered) return;
    this.#offered = offered;
    const buttons = actions.map(({ label, run }, n) =>
      html("button", { class: n === 0 && "primary", onclick: run }, label),
    );
    fill(find("#offer"), text && html("p", {}, text), ...buttons);
  }
}
