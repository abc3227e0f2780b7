// The page that begins a campaign.

import { oneAtATime } from "../shell/dialogs.js";
import { embeddedJson, find } from "../shell/dom.js";
import { postOnce } from "../shell/requests.js";
import { keepTokens } from "../shell/sharing.js";
import { persistInput } from "../shell/storage.js";
import { printOnUsualPaper, scrollRouteToBattle } from "./campaign-parts.js";
import { keepAnswers } from "./form-answers.js";

/** @type {{campaign: string}} */
const { campaign } = embeddedJson("page-data");
const form = find("#new-game", HTMLFormElement);

/** @param {string} name */
function field(name) {
  return String(new FormData(form).get(name) ?? "");
}

function showPlayer() {
  find("#player").hidden = field("opponent") !== "";
}

const begin = oneAtATime(async () => {
  const bot = field("opponent") || null;
  const chosen = { side: field("side"), fog: field("fog"), player: bot ? "" : field("player") };
  /** @type {import("sangar/server/payloads").CampaignBegun} */
  const { id, tokens } = await postOnce("/ui/campaigns", { campaign, bot, ...chosen });
  keepTokens(id, tokens);
  location.assign(`/campaigns/${id}`);
});

keepAnswers(form, `new-campaign.${campaign}`);
persistInput(find("#player input", HTMLInputElement), "player");
form.addEventListener("change", showPlayer);
form.addEventListener("submit", (submit) => {
  submit.preventDefault();
  begin();
});
// Pressed any sooner, it would only load the page again.
find("#begin", HTMLButtonElement).disabled = false;
showPlayer();
scrollRouteToBattle();
printOnUsualPaper();
