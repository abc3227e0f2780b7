// The review of a game: its progress bar, and then trying a decision again.

import { oneAtATime, toast } from "../shell/dialogs.js";
import { embeddedJson, find, html } from "../shell/dom.js";
import { post, postOnce, ServerError } from "../shell/requests.js";
import { words } from "../shell/words.js";

const PAUSE_MILLISECONDS = 500;

/** @type {import("sangar/server/services/review_page").ReviewData} */
const data = embeddedJson("page-data");
const path = `/ui/games/${data.id}`;

/**
 * Asking begins the review, so it is made again if the server has restarted.
 * @param {(share: number) => void} show
 */
async function untilDone(show) {
  for (;;) {
    try {
      /** @type {import("sangar/server/services/reviews").ReviewProgress} */
      const { share, done } = await post(`${path}/review`, {}, { quiet: true });
      if (done) return;
      show(share);
    } catch (error) {
      if (!(error instanceof ServerError && error.unanswered)) throw error;
      toast(error.message);
    }
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  }
}

async function showProgress() {
  const bar = find("progress", HTMLProgressElement);
  find("#retry").addEventListener("click", () => location.reload());
  try {
    await untilDone((share) => share && (bar.value = share));
    location.reload();
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    find("#status").textContent = error.message;
    [bar.hidden, find("#retry").hidden] = [true, false];
  }
}

async function download() {
  await untilDone((share) =>
    toast(words("page.review-game.again", { share: Math.round(100 * share) })),
  );
  toast();
  html("a", { href: `${path}/report`, download: "" }).click();
}

/** @param {DOMStringMap} decision */
async function tryAgain({ moment, side }) {
  /** @type {import("sangar/server/payloads").GameId} */
  const { id } = await postOnce(`${path}/branches`, { moment: Number(moment), of: "truth", side });
  location.assign(`/games/${id}`);
}

if (data.done) {
  find("#download").addEventListener("click", oneAtATime(download));
  for (const button of find(".review").querySelectorAll("button")) {
    button.addEventListener(
      "click",
      oneAtATime(() => tryAgain(button.dataset)),
    );
  }
} else showProgress();
