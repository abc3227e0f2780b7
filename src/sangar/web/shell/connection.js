// One game's line to the server. Requests go one at a time, so a question is answered for the
// position that the order before it made.

import { get, post, ServerError } from "./requests.js";

/** @typedef {import("./types.js").View} View */

const RECONNECT_SECONDS = 1;

export class Connection {
  #path;
  #receive;
  #revision = -1;
  #refreshing = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {string} id
   * @param {(view: View) => void} receive
   */
  constructor(id, receive) {
    this.#path = `/ui/games/${id}`;
    this.#receive = receive;
  }

  /** @param {(connected: boolean) => void} report */
  listen(report) {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.#path}/news`);
    socket.addEventListener("open", () => {
      report(true);
      this.refresh();
    });
    socket.addEventListener("message", () => this.refresh());
    socket.addEventListener("close", () => {
      report(false);
      setTimeout(() => this.listen(report), RECONNECT_SECONDS * 1000);
    });
  }

  async refresh() {
    if (this.#refreshing) return;
    this.#refreshing = true;
    await this.#inTurn(async () => {
      this.#refreshing = false;
      try {
        this.#take(await get(`${this.#path}?since=${this.#revision}`));
      } catch (error) {
        // The game was deleted, as its page will now say.
        if (error instanceof ServerError && error.status === 404) location.reload();
        else throw error;
      }
    });
  }

  /** @param {string[]} orders */
  give(orders) {
    return this.#change("orders", { orders });
  }

  undo() {
    return this.#change("undo", {});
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
   * @param {string} action
   * @param {object} body
   */
  async #change(action, body) {
    const revision = this.#revision; // the one that the player was looking at
    try {
      await this.#inTurn(async () => {
        this.#take(await post(`${this.#path}/${action}`, { ...body, revision }));
      });
    } catch (error) {
      if (error instanceof ServerError && error.status === 409) this.refresh();
      throw error;
    }
  }

  /** @param {View} view */
  #take(view) {
    this.#revision = view.revision;
    this.#receive(view);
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
