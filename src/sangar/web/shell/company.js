// The other people at a game: what they ask of us, and what we may ask of them.

import { Chat } from "./chat.js";
import { oneAtATime } from "./dialogs.js";
import { fill, find, html } from "./dom.js";
import { enter } from "./links.js";
import { recall, remember } from "./memory.js";
import { showPlayers } from "./players.js";
import { randomText } from "./requests.js";
import { withFirstDice } from "./throwing.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Action} Action */
/** @typedef {import("./types.js").View} View */

export class Company {
  /** @type {View | null} */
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

  /** With those that are lent to the computer. */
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
    this.#chat.update(view);
  }

  async showPlayers() {
    if (!this.#view || this.#showingPlayers) return; // a second click, while the first is answered
    this.#showingPlayers = true;
    try {
      await showPlayers(this.#data, this.#view);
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
    if (opened) enter(opened, randomness);
  }

  /**
   * The page then looks for itself, since the news of it may be slow or lost.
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
    remember(`remind-of-link.${this.#data.id}`, false);
    if (this.#view) this.#showOffer(...this.#offer(this.#view));
  }

  /**
   * @param {View} view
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
    const deputised = Object.keys(seats).find((side) => seats[side].yours && seats[side].bot);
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
    if (waitedFor && deputised && company.apart) {
      const run = () => this.#ask("deputy", { side: deputised, bot: null });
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
    if (recall(`remind-of-link.${this.#data.id}`, false))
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
    // Drawing it again would take the buttons from under a finger.
    const offered = [text, this.#view?.company.take_back && this.#view.revision].join();
    if (offered === this.#offered) return;
    this.#offered = offered;
    const buttons = actions.map(({ label, run }, n) =>
      html("button", { class: n === 0 && "primary", onclick: oneAtATime(run) }, label),
    );
    fill(find("#offer"), text && html("p", {}, text), ...buttons);
  }
}
