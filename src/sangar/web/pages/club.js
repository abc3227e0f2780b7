// The club page: taking up a challenge, watching a game, and keeping the lists up to date.

import { find, keepFocus } from "../shell/dom.js";
import { post, send } from "../shell/requests.js";
import "../shell/dialogs.js";

const REFRESH_SECONDS = 10;

const lists = find("#club");

async function refresh() {
  const markup = await (await send("GET", "/club", undefined, { quiet: true })).text();
  const fresh = new DOMParser().parseFromString(markup, "text/html").querySelector("#club");
  if (fresh && fresh.innerHTML !== lists.innerHTML)
    keepFocus(() => lists.replaceChildren(...fresh.childNodes));
}

lists.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { game, seat } = button.dataset;
  try {
    await post(`/ui/club/${game}/${seat ? "accept" : "watch"}`, { seat });
  } catch (error) {
    await refresh();
    throw error;
  }
  location.assign(`/games/${game}`);
});

// A failure changes nothing on the page, and the next try comes soon.
setInterval(() => document.hidden || refresh().catch(() => {}), REFRESH_SECONDS * 1000);
