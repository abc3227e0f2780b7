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
export function followNews(id, look) {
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
