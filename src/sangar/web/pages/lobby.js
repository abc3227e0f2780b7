// Waiting for the other seats to be taken.

import { watchRevisions } from "../shell/connection.js";
import { toast } from "../shell/dialogs.js";
import { embeddedJson, fill, find } from "../shell/dom.js";
import { ServerError } from "../shell/requests.js";
import {
  diceCommitmentOf,
  linksOf,
  listingOf,
  preferencesOf,
  savePreferences,
  sharingOf,
} from "../shell/sharing.js";
import { words } from "../shell/words.js";

const RETRY_SECONDS = 3;

/** @type {import("sangar/server/services/new_games").LobbyData} */
const { id, seats } = embeddedJson("page-data");
let shown = "";
/** Made once, so that what is typed in it stays. @type {HTMLElement | undefined} */
let preferences;
let retry = 0;
let seatsTaken = 0;

async function refresh() {
  clearTimeout(retry);
  try {
    const sharing = await sharingOf(id);
    seatsTaken ||= sharing.seats_taken;
    const isTyping = document.activeElement?.matches("input:not([readonly])");
    if (sharing.started || (sharing.seats_taken !== seatsTaken && !isTyping)) {
      await savePreferences(id).catch(() => {}); // the game's own page can try again
      return location.reload();
    }
    // Drawing it again would interrupt someone who is typing.
    if (shown === (shown = JSON.stringify([sharing.links, sharing.listed]))) return;
    if (sharing.player !== null) preferences ??= preferencesOf(id, sharing);
    fill(
      find("#sharing"),
      ...linksOf(id, sharing, seats, refresh),
      listingOf(id, sharing, refresh),
      preferences,
      diceCommitmentOf(id, sharing.commitment),
    );
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    if (error.status === 404) return location.reload();
    toast(error.unanswered ? words("page.offline") : error.message);
    retry = setTimeout(refresh, RETRY_SECONDS * 1000);
  }
}

refresh();
watchRevisions(id, refresh);
