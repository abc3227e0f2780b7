// A link's token is shown to the server once, and then leaves the address bar and the history.

import { find } from "../shell/dom.js";
import { post, ServerError } from "../shell/requests.js";
import { keepTokens } from "../shell/sharing.js";

async function join() {
  const token = location.hash.match(/[\w-]+/)?.[0] ?? "";
  try {
    /** @type {import("sangar/server/payloads").Joined} */
    const { id, kind, campaign } = await post("/ui/join", { token });
    if (kind === "seat") keepTokens(id, [token]);
    location.replace(`/${campaign ? "campaigns" : "games"}/${id}`);
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    find("h1").textContent = error.message;
    find("#go-home").hidden = false;
    find("#try-again").hidden = [403, 404].includes(error.status);
  }
}

find("#try-again").addEventListener("click", join);
window.addEventListener("hashchange", join);
join();
