// One game's line to the server. Requests go one at a time, so a question is answered for the
// position that the order before it made. An order is sent once, and never again by itself.

import { toast } from "./dialogs.js";
import { followNews } from "./news.js";
import { get, post, randomText, ServerError } from "./requests.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {{revision: number, receipt: string}} Receipt */

const RETRY_SECONDS = 3;

export class Connection {
  connected = true;
  #id;
  #path;
  #receive;
  #changed;
  #revision = -1;
  #refreshing = false;
  #retry = 0;
  /** Changes whose replies were lost. @type {Receipt[]} */
  #unsure = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {string} id
   * @param {(view: View) => void} receive
   * @param {() => void} changed Called when the server is lost or found.
   */
  constructor(id, receive, changed) {
    this.#id = id;
    this.#path = `/ui/games/${id}`;
    this.#receive = receive;
    this.#changed = changed;
  }

  async open() {
    await this.refresh();
    followNews(this.#id, async (revision) => {
      // News of our own order may come before its reply.
      if (!revision || (await this.#inTurn(async () => this.#revision < revision))) this.refresh();
    });
  }

  async refresh() {
    if (this.#refreshing) return;
    this.#refreshing = true;
    clearTimeout(this.#retry);
    await this.#inTurn(async () => {
      this.#refreshing = false;
      try {
        await this.#settle();
        this.#take(await get(`${this.#path}?since=${this.#revision}`));
      } catch (error) {
        if (!(error instanceof ServerError)) throw error;
        // The game was deleted or its link replaced, as its page will now say.
        if (error.status === 404) return location.reload();
        this.#retry = setTimeout(() => this.refresh(), RETRY_SECONDS * 1000);
        if (!error.unanswered) throw error;
        this.#setConnected(false);
      }
    });
  }

  /** @param {string[]} orders */
  give(orders) {
    return this.change("orders", { orders });
  }

  /**
   * @param {string} action
   * @param {object} [body]
   */
  ask(action, body) {
    const path = `${this.#path}/${action}`;
    return this.#inTurn(() => (body ? post(path, body) : get(path)));
  }

  /**
   * For what takes long, and holds up nothing else.
   * @param {string} action
   */
  askAside(action) {
    return get(`${this.#path}/${action}`);
  }

  /**
   * @param {string} action
   * @param {object} [body]
   */
  async change(action, body = {}) {
    // The revision is the one that the player was looking at.
    const receipt = { revision: this.#revision, receipt: randomText() };
    try {
      await this.#inTurn(async () => {
        this.#take(await post(`${this.#path}/${action}`, { ...body, ...receipt }));
      });
    } catch (error) {
      if (!(error instanceof ServerError) || !(error.unanswered || error.status === 409))
        throw error;
      // A browser may repeat a request by itself, and then it is the second that was refused.
      const landed = !error.unanswered && (await this.ask("receipt", receipt)).landed;
      if (error.unanswered) this.#unsure.push(receipt);
      this.refresh();
      if (!landed) throw error.unanswered ? new ServerError(words("page.unsure"), 0) : error;
    }
  }

  async #settle() {
    if (!this.#unsure.length) return;
    let landed = false;
    for (const receipt of this.#unsure) {
      landed = (await post(`${this.#path}/receipt`, receipt)).landed || landed;
    }
    this.#unsure = [];
    toast(words(landed ? "page.landed" : "page.not-landed"));
  }

  /** @param {View} view */
  #take(view) {
    this.#revision = view.revision;
    this.#setConnected(true);
    this.#receive(view);
  }

  /** @param {boolean} connected */
  #setConnected(connected) {
    if (connected === this.connected) return;
    this.connected = connected;
    this.#changed();
  }

  /**
   * @template T
   * @param {() => Promise<T>} request
   */
  #inTurn(request) {
    const answer = this.#queue.then(request);
    this.#queue = answer.catch(() => {});
    return answer;
  }
}
