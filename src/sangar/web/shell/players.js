// The players of a game: who holds each seat, their requests to each other, and the Players dialog.

import { Chat } from "./chat.js";
import { dialog, oneAtATime } from "./dialogs.js";
import { withFirstDice } from "./dice-entry.js";
import { fill, find, html } from "./dom.js";
import { post, randomText } from "./requests.js";
import { UMPIRE } from "./seats.js";
import {
  diceCommitmentOf,
  linksOf,
  listingOf,
  openGame,
  preferencesOf,
  sharingOf,
} from "./sharing.js";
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
    this.#chat = new Chat(data, (id) => this.nameOf(id));
  }

  get #seats() {
    return Object.entries(this.#view?.company.seats ?? {}).map(([id, seat]) => ({ id, ...seat }));
  }

  /** The sides that are played at this screen. */
  get ours() {
    const played = this.#seats.filter((seat) => seat.yours && !seat.bot);
    return [...new Set(played.map(({ side }) => side))];
  }

  /** This browser's sides, including any handed over to the computer. */
  get held() {
    return [...new Set(this.#seats.filter((seat) => seat.yours).map(({ side }) => side))];
  }

  get seated() {
    return this.held.length > 0;
  }

  get isUmpire() {
    return Boolean(this.#view?.company.umpire?.yours);
  }

  /** The other commanders of this browser's side. */
  get #partners() {
    return this.#seats.filter(({ side, yours }) => !yours && this.held.includes(side));
  }

  /** Whether any of them is a person. */
  get hasPartners() {
    return this.#partners.some(({ bot }) => !bot);
  }

  /** Their names. */
  get partnersDeciding() {
    return this.#partners
      .filter(({ command }) => command?.deciding)
      .map(({ id }) => this.nameInTeam(id));
  }

  get mayResume() {
    return this.#seats.some(({ yours, bot, command }) => yours && !bot && command?.may_resume);
  }

  /** Whether every seat that may be deciding is the computer's. */
  get waitingForComputer() {
    const acting = this.#seats.filter(({ side }) => side === this.#view?.summary.to_act);
    const deciding = acting.filter(({ command }) => command?.deciding ?? true);
    return deciding.length > 0 && deciding.every(({ bot }) => bot);
  }

  /**
   * Its player's name, or else the seat's.
   * @param {string} id
   */
  nameOf(id) {
    const { seats = {}, umpire } = this.#view?.company ?? {};
    const own = this.#data.seats[id];
    if (id === UMPIRE) return umpire?.player ? `${own}: ${umpire.player}` : own;
    return seats[id].player || own;
  }

  /**
   * For where its side goes without saying.
   * @param {string} id
   */
  nameInTeam(id) {
    const { player, bot, side } = this.#seats.filter((seat) => seat.id === id)[0];
    const team = this.#seats.filter((seat) => seat.side === side).map((seat) => seat.id);
    const number = team.indexOf(id) + 1;
    if (team.length === 1) return this.nameOf(id);
    return bot
      ? `${this.#data.levels[bot] ?? bot} ${number}`
      : player || words("page.team.commander", { number });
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
    const ourMove = inProgress && this.ours.length === 1 && Boolean(view.decision || view.wanted);
    document.title = [ourMove && words("page.your-move"), view.name, "Sangar"]
      .filter(Boolean)
      .join(" · ");
    find("#take-back").hidden = !(apart && inProgress && this.seated) || Boolean(view.fog);
    find("#concede").hidden = !(this.seated && inProgress);
    find("#rename").hidden = !(this.seated || this.isUmpire);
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
    const name = this.nameOf.bind(this);
    /** @type {(code: string, agreed: boolean) => Action} */
    const answer = (code, agreed) => ({
      label: words(code),
      run: () => this.#ask("take-back/answer", { revision, updated, agreed }),
    });
    const handedOver = this.#seats.find(({ yours, bot }) => yours && bot)?.id;
    const abandoned = this.#seats.find((seat) => seat.abandoned && !seat.yours && !seat.bot)?.id;
    const conceding = this.#seats.filter(({ command }) => command?.conceding);
    const order = asked?.order ? ` ${words("page.offer.order", { order: asked.order })}` : "";
    if (asked && seats[asked.seat].yours) {
      const text = asked.is_edit
        ? words("page.umpire.asked", { order: asked.order })
        : words("page.offer.asked") + order;
      return [text, answer("page.offer.withdraw", false)];
    }
    if (asked?.yours_to_answer) {
      const who = name(asked.seat);
      const question = asked.is_edit
        ? words("page.umpire.asks", { who, order: asked.order })
        : words("page.offer.take-back", { who }) + order;
      return [question, answer("page.offer.allow", true), answer("page.offer.decline", false)];
    }
    if (summary.to_act && conceding.some(({ yours }) => yours))
      return [
        words("page.team.you-would-concede"),
        { label: words("page.team.fight-on"), run: () => this.#ask("fight-on", {}) },
      ];
    if (summary.to_act && conceding.length && this.seated)
      return [
        words("page.team.would-concede", { who: name(conceding[0].id) }),
        { label: words("page.concede"), run: () => find("#concede").click() },
      ];
    if (rematch)
      return [
        words("page.offer.rematch"),
        { label: words("page.offer.go"), run: () => this.rematch() },
      ];
    if (summary.to_act && handedOver && (company.apart || seats[handedOver].clock)) {
      const run = () => this.#ask("deputy", { side: handedOver, bot: null });
      return [words("page.offer.deputy"), { label: words("page.players.come-back"), run }];
    }
    if (abandoned) {
      const action = { label: words("page.players.hand-over"), run: () => this.showPlayers() };
      return [words("page.offer.abandoned", { who: name(abandoned) }), action];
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
  const { id } = data;
  const isUmpire = Boolean(company.umpire?.yours);
  const body = html("div", { class: "sharing" });
  /** Built once, so that a redraw keeps what was typed. @type {HTMLElement | undefined} */
  let preferences;
  const draw = async () => {
    const sharing = await sharingOf(id);
    if (company.apart) preferences ??= preferencesOf(id, sharing);
    const close = () => body.closest("dialog")?.close();
    const seats = Object.entries(company.seats).map(([seatId, seat]) => {
      const isFree = seat.yours || (isUmpire && seat.player !== null);
      const mayChange = !summary.result && (isFree || (seat.abandoned && !seat.bot));
      return seatOf(data, seatId, seat, mayChange, close);
    });
    fill(
      body,
      html("h2", {}, words("page.players.title")),
      ...seats,
      preferences,
      ...linksOf(id, sharing, data.seats, draw),
      listingOf(id, sharing, draw),
      diceCommitmentOf(id, sharing.commitment),
    );
  };
  await draw();
  await dialog([body], [{ value: "", label: words("page.close") }], "wide");
}

/**
 * @param {GameData} data
 * @param {string} id
 * @param {Seat} seat
 * @param {boolean} mayChange Whether to offer it to the computer, or back to its player.
 * @param {() => unknown} done
 */
function seatOf(data, id, seat, mayChange, done) {
  const levels = Object.entries(data.levels).map(([value, name]) =>
    html("option", { value }, name),
  );
  const level = html("select", { "aria-label": words("page.players.level") }, ...levels);
  const onclick = oneAtATime(async () => {
    await post(`/ui/games/${data.id}/deputy`, { side: id, bot: seat.bot ? null : level.value });
    done();
  });
  const back = seat.yours ? "page.players.come-back" : "page.umpire.give-back";
  const label = words(seat.bot ? back : "page.players.hand-over");
  const person = seat.player || words(seat.yours ? "page.players.you" : "page.players.someone");
  const computer =
    seat.bot && words("page.players.bot", { name: data.levels[seat.bot] ?? seat.bot });
  return html(
    "div",
    { class: "seat", "data-side": id },
    html("b", { class: "side", "--side": data.layout.colours[seat.side] }, data.seats[id]),
    html("span", {}, computer || person),
    mayChange && !seat.bot && level,
    mayChange && html("button", { type: "button", onclick }, label),
  );
}
