// One game's connection to the server. Requests are queued, so a query is answered for the position
// that the order before it made. An order is never resent automatically.

import { toast } from "./dialogs.js";
import { get, post, postOnce, randomText, ServerError } from "./requests.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").GameView} GameView */
/** @typedef {import("sangar/server/payloads").Landed} Landed */
/** @typedef {{revision: number, receipt: string}} Receipt */

const RETRY_SECONDS = 3;
const HELD_BACK_MILLISECONDS = 300;
/** A short timeout, since a stalled request blocks the queue. */
const CHANGE_SECONDS = 20;
/** This timeout doubles after each failure, in case the connection is only slow. */
const FIRST_REFRESH_SECONDS = 5;
const FIRST_RECONNECT_SECONDS = 0.5;
const LAST_RECONNECT_SECONDS = 5;
/** The server sends a message this often, until it says otherwise. */
const HEARTBEAT_SECONDS = 2;
const LATE_SECONDS = 3;

export class Connection {
  connected = true;
  #closed = false;
  #id;
  #side;
  #receive;
  #changed;
  #isBusy;
  #heldBack = 0;
  #revision = -1;
  /** The run of the server whose scripts the page is known to have. */
  #run = "";
  /** The latest view. @type {GameView | null} */
  #view = null;
  #refreshSeconds = FIRST_REFRESH_SECONDS;
  #refreshing = false;
  #retry = 0;
  /** Changes whose replies were lost. @type {Receipt[]} */
  #unconfirmed = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {string} id
   * @param {string | null} side Whose view to ask for, when this screen plays both under fog.
   * @param {(view: GameView) => void} receive
   * @param {() => void} changed Called when the server is lost or regained.
   * @param {() => boolean} isBusy While it is true, news of other people's changes is held back.
   */
  constructor(id, side, receive, changed, isBusy) {
    this.#id = id;
    this.#side = side;
    this.#receive = receive;
    this.#changed = changed;
    this.#isBusy = isBusy;
  }

  get side() {
    return this.#side;
  }

  /** @param {Pick<import("./types.js").GameData, "served" | "run">} page */
  async open({ served, run }) {
    this.#run = run;
    await this.refresh();
    if (this.#closed) return;
    /** @param {number} [revision] */
    const changed = async (revision) => {
      if (this.#isBusy()) {
        clearTimeout(this.#heldBack);
        this.#heldBack = setTimeout(changed, HELD_BACK_MILLISECONDS);
        return;
      }
      // The broadcast of our own order may come before its reply.
      if (!revision || (await this.#enqueue(async () => this.#revision < revision))) this.refresh();
    };
    watchRevisions(this.#id, changed, this.#side, served);
  }

  /** From now on no queued request is sent, and none that is pending succeeds or fails. */
  close() {
    this.#closed = true;
  }

  async refresh() {
    if (this.#refreshing) return;
    this.#refreshing = true;
    clearTimeout(this.#retry);
    await this.#enqueue(async () => {
      this.#refreshing = false;
      try {
        await this.#checkReceipts();
        const options = this.#view ? { seconds: this.#refreshSeconds } : {};
        await this.#accept(await get(this.#url("", { since: String(this.#revision) }), options));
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
   * @param {Record<string, string>} [query]
   */
  ask(action, body, query) {
    const path = this.#url(action, query);
    return this.#enqueue(() => (body ? post(path, body, { seconds: CHANGE_SECONDS }) : get(path)));
  }

  /**
   * Creates another game from this one.
   * @param {string} action
   * @param {Record<string, unknown>} body
   */
  make(action, body) {
    return postOnce(this.#url(action), body);
  }

  /**
   * A slow request, which bypasses the queue.
   * @param {string} action
   */
  askUnqueued(action) {
    return get(this.#url(action), { quiet: true });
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
      await this.#enqueue(async () => {
        await this.#accept(await post(this.#url(action), change, { seconds: CHANGE_SECONDS }));
      });
    } catch (error) {
      if (!(error instanceof ServerError) || !(error.unanswered || error.status === 409))
        throw error;
      // A browser may repeat a request by itself, and then it is the second that was refused.
      /** @type {Landed | null} */
      const reply = error.unanswered ? null : await this.ask("receipt", receipt);
      if (error.unanswered) this.#unconfirmed.push(receipt);
      this.refresh();
      if (!reply?.landed) throw error.unanswered ? new ServerError(words("page.unsure"), 0) : error;
    }
  }

  async #checkReceipts() {
    if (!this.#unconfirmed.length) return;
    const options = { seconds: this.#refreshSeconds };
    let landed = false;
    for (const receipt of this.#unconfirmed) {
      /** @type {Landed} */
      const reply = await post(this.#url("receipt"), receipt, options);
      landed ||= reply.landed;
    }
    this.#unconfirmed = [];
    toast(words(landed ? "page.landed" : "page.not-landed"));
  }

  /** @param {GameView} view */
  async #accept(view) {
    if (view.run !== this.#run) await reloadIfUpgraded();
    this.#run = view.run;
    const wentBack = view.revision < this.#revision;
    // A restarted server may have been restored from a backup with a different log.
    if (this.#view && view.known && (wentBack || view.run !== this.#view.run))
      view = await get(this.#url(""));
    if (this.#closed) return;
    if (wentBack) toast(words("page.restored"));
    this.#view = view;
    this.#revision = view.revision;
    this.#setConnected(true);
    this.#receive(view);
  }

  /**
   * @param {string} action
   * @param {Record<string, string>} [query]
   */
  #url(action, query) {
    return gameUrl(this.#id, action, this.#side, query);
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
  async #enqueue(request) {
    const stallIfClosed = () => this.#closed && new Promise(() => {});
    const answer = this.#queue.then(stallIfClosed).then(request).finally(stallIfClosed);
    this.#queue = answer.catch(() => {});
    return await answer; // `answer` itself counts as handled, so its failure would reach no toast
  }
}

/** A page left open through an upgrade must not go on with the old release's scripts. */
async function reloadIfUpgraded() {
  if ((await get("/web/bundles/version")) === document.body.dataset.filesVersion) return;
  location.reload();
  await new Promise(() => {});
}

/**
 * @param {string} id
 * @param {string} action
 * @param {string | null} side
 * @param {Record<string, string>} [query]
 */
function gameUrl(id, action, side, query = {}) {
  const search = String(new URLSearchParams(side ? { ...query, side } : query));
  return `/ui/games/${id}${action && `/${action}`}${search && `?${search}`}`;
}

/**
 * Calls `refresh` whenever the game may have changed. It is also called at each attempt to
 * reconnect, so a page stays up to date, if slowly, where WebSockets are blocked.
 * @param {string} id
 * @param {(revision?: number) => unknown} refresh Given the revision, if nothing else has changed.
 * @param {string | null} [side]
 * @param {number} [served] When the page was made. The first socket then says whether anything has
 *   happened since, which saves asking for the view again.
 */
export function watchRevisions(id, refresh, side = null, served) {
  let [retry, timer, heartbeat] = [FIRST_RECONNECT_SECONDS, 0, HEARTBEAT_SECONDS];
  /** @type {WebSocket | null} */
  let socket = null;

  /** @param {number} seconds */
  function connectIn(seconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, seconds * 1000);
  }

  /** A dead socket may never close, and Firefox holds back a new one after an outage. */
  function expectMessage() {
    clearTimeout(timer);
    timer = setTimeout(
      () => {
        refresh();
        connect();
      },
      (heartbeat + LATE_SECONDS) * 1000,
    );
  }

  function connect() {
    socket?.close();
    const since = !socket && served;
    const path = gameUrl(id, "news", side, since ? { since: String(since) } : {});
    const own = new WebSocket(location.origin.replace("http", "ws") + path);
    socket = own;
    heartbeat = HEARTBEAT_SECONDS;
    expectMessage();
    own.addEventListener("open", () => {
      retry = FIRST_RECONNECT_SECONDS;
      if (!since) refresh(); // nobody announces what happened before the socket opened
    });
    own.addEventListener("message", ({ data }) => {
      const [word, seconds] = data.split(" ");
      if (word === "alive") heartbeat = Number(seconds);
      else refresh(Number(word) || undefined);
      expectMessage();
    });
    own.addEventListener("close", () => {
      if (own !== socket) return;
      refresh();
      connectIn(retry);
      retry = Math.min(retry * 2, LAST_RECONNECT_SECONDS);
    });
  }

  // After sleep a socket may seem open and be dead.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  window.addEventListener("online", () => {
    refresh();
    connect();
  });
  window.addEventListener("offline", () => refresh());
  connect();
}
