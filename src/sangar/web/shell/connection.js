// One game's line to the server. Requests go one at a time, so a question is answered for the
// position that the order before it made. An order is sent once, and never again by itself.

import { toast } from "./dialogs.js";
import { get, post, postOnce, randomText, ServerError } from "./requests.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {{revision: number, receipt: string}} Receipt */

const RETRY_SECONDS = 3;
/** A request on a dead line holds up all that follow it. */
const CHANGE_SECONDS = 20;
/** It doubles after each failure, for a line that is only slow. */
const FIRST_REFRESH_SECONDS = 5;

export class Connection {
  connected = true;
  #id;
  #path;
  #receive;
  #changed;
  #revision = -1;
  /** The latest. @type {View | null} */
  #view = null;
  #refreshSeconds = FIRST_REFRESH_SECONDS;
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
    watchRevisions(this.#id, async (revision) => {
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
        const options = this.#view ? { seconds: this.#refreshSeconds } : {};
        await this.#take(await get(`${this.#path}?since=${this.#revision}`, options));
        this.#refreshSeconds = FIRST_REFRESH_SECONDS;
      } catch (error) {
        if (!(error instanceof ServerError)) throw error;
        // The game was deleted or its link replaced, as its page will now say.
        if (error.status === 404) return location.reload();
        this.#retry = setTimeout(() => this.refresh(), RETRY_SECONDS * 1000);
        if (!error.unanswered) throw error;
        if (!this.#view) toast(words("page.offline")); // there is no prompt yet to say so
        this.#refreshSeconds = Math.min(this.#refreshSeconds * 2, CHANGE_SECONDS);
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
    return this.#inTurn(() => (body ? post(path, body, { seconds: CHANGE_SECONDS }) : get(path)));
  }

  /**
   * Makes another game from this one.
   * @param {string} action
   * @param {Record<string, unknown>} body
   */
  make(action, body) {
    return postOnce(`${this.#path}/${action}`, body);
  }

  /**
   * For what takes long, and holds up nothing else.
   * @param {string} action
   */
  askAside(action) {
    return get(`${this.#path}/${action}`, { quiet: true });
  }

  /**
   * @param {string} action
   * @param {object} [body]
   */
  async change(action, body = {}) {
    // The revision is the one that the player was looking at.
    const receipt = { revision: this.#revision, receipt: randomText() };
    const change = { ...body, ...receipt, updated: this.#view?.updated };
    try {
      await this.#inTurn(async () => {
        await this.#take(
          await post(`${this.#path}/${action}`, change, { seconds: CHANGE_SECONDS }),
        );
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
    const options = { seconds: this.#refreshSeconds };
    let landed = false;
    for (const receipt of this.#unsure) {
      landed = (await post(`${this.#path}/receipt`, receipt, options)).landed || landed;
    }
    this.#unsure = [];
    toast(words(landed ? "page.landed" : "page.not-landed"));
  }

  /** @param {View} view */
  async #take(view) {
    const wentBack = view.revision < this.#revision;
    // A server that has started again may have been given a backup, whose log is not ours.
    if (this.#view && view.known && (wentBack || view.run !== this.#view.run))
      view = await get(this.#path);
    if (wentBack) toast(words("page.restored"));
    this.#view = view;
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
  async #inTurn(request) {
    const answer = this.#queue.then(request);
    this.#queue = answer.catch(() => {});
    return await answer; // `answer` itself counts as handled, so its failure would reach no toast
  }
}

// Hearing that a game has changed, through lost connections, sleep and restarts.

const FIRST_RETRY_SECONDS = 0.5;
const LAST_RETRY_SECONDS = 5;
/** The server says something every 2 seconds. */
const SILENT_SECONDS = 5;

/**
 * `look` is called whenever there may be something new. It is also called at each try to connect
 * again, so a page stays up to date, if slowly, where WebSockets are blocked.
 * @param {string} id
 * @param {(revision?: number) => unknown} look It is given the new revision, if that is all the news.
 */
export function watchRevisions(id, look) {
  let [retry, timer] = [FIRST_RETRY_SECONDS, 0];
  /** @type {WebSocket | null} */
  let socket = null;

  /** @param {number} seconds */
  function connectIn(seconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, seconds * 1000);
  }

  /** A dead socket may never close, and Firefox holds back a new one after an outage. */
  function expectNews() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      look();
      connect();
    }, SILENT_SECONDS * 1000);
  }

  function connect() {
    socket?.close();
    const own = new WebSocket(`${location.origin.replace("http", "ws")}/ui/games/${id}/news`);
    socket = own;
    expectNews();
    own.addEventListener("open", () => {
      retry = FIRST_RETRY_SECONDS;
      look(); // even the first time: nobody announces what happened before the socket opened
    });
    own.addEventListener("message", ({ data }) => {
      expectNews();
      if (data !== "alive") look(Number(data) || undefined);
    });
    own.addEventListener("close", () => {
      if (own !== socket) return;
      look();
      connectIn(retry);
      retry = Math.min(retry * 2, LAST_RETRY_SECONDS);
    });
  }

  // After sleep a socket may seem open and be dead.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  window.addEventListener("online", () => {
    look();
    connect();
  });
  window.addEventListener("offline", () => look());
  connect();
}
