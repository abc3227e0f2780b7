// Waiting for the other seats to be taken.

import { embedded, fill, find } from "../shell/dom.js";
import { linksOf, sealOf, sharingOf } from "../shell/links.js";
import { followNews } from "../shell/news.js";
import { preferencesOf } from "../shell/players.js";
import { ServerError } from "../shell/requests.js";

/** @type {{id: string, sides: Record<string, string>}} */
const { id, sides } = embedded("page-data");
let shown = "";

async function look() {
  try {
    const sharing = await sharingOf(id);
    if (sharing.started) return location.reload();
    // Drawing it again would interrupt someone who is typing.
    if (shown === (shown = JSON.stringify(sharing.links))) return;
    fill(
      find("#sharing"),
      ...linksOf(id, sharing, sides, look),
      sharing.player !== null && preferencesOf(id, sharing),
      sealOf(id, sharing.commitment),
    );
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    if (error.status === 404) location.reload();
  }
}

look();
followNews(id, look);
