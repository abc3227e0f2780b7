// A campaign's page: going into battle, waiting for a friend, and its links.

import { confirmDialog, oneAtATime } from "../shell/dialogs.js";
import { embeddedJson, fill, find } from "../shell/dom.js";
import { get, post, randomText, send, ServerError } from "../shell/requests.js";
import { diceCommitmentOf, keepTokens, linksOf, sharingOf } from "../shell/sharing.js";
import { persistInput, readStored, writeStored } from "../shell/storage.js";
import { words } from "../shell/words.js";
import { printOnUsualPaper, scrollRouteToBattle } from "./campaign-parts.js";
import { keepDraft, MusterForm } from "./muster-form.js";

const POLL_SECONDS = 3;

/** @type {import("sangar/server/services/campaign_page").CampaignData} */
const data = embeddedJson("page-data");
const path = `/ui/campaigns/${data.id}`;
/** The next battle's name in this browser's storage, until it has a game. */
const battleKey = `${data.id}.${data.number}`;
const form = data.suggested && new MusterForm(data, data.suggested);
let leaving = false;

/**
 * Goes to the battle if the request has begun it, and otherwise shows how things now stand.
 * @param {string} route
 * @param {object} body
 */
async function ask(route, body) {
  leaving = true;
  try {
    /** @type {import("sangar/server/routes/campaigns").Battle} */
    const { game } = await post(`${path}/${route}`, body);
    if (!game) return location.reload();
    for (const kept of ["seal", "randomness"]) {
      const value = readStored(`${kept}.${battleKey}`, null);
      if (value) writeStored(`${kept}.${game}`, value);
      writeStored(`${kept}.${battleKey}`, null); // a battle that is begun again has other dice
    }
    location.assign(`/games/${game}`);
  } catch (error) {
    leaving = false;
    poll();
    throw error;
  }
}

function fight() {
  // Made only now that the commitment is known, so the server could not fit its secret to it.
  const randomness = readStored(`randomness.${battleKey}`, "") || randomText();
  writeStored(`randomness.${battleKey}`, randomness);
  return ask("muster", { number: data.number, muster: form?.muster, randomness });
}

async function remove() {
  const shared = find("#remove").matches("[data-shared]");
  const question = shared ? "page.campaign.leave-question" : "page.campaign.delete-question";
  const label = words(shared ? "page.leave" : "page.delete");
  if (!(await confirmDialog(words(question, { name: data.title }), label))) return;
  await send("DELETE", path);
  location.assign("/");
}

async function acceptInvitation() {
  const player = find("#player input", HTMLInputElement).value;
  /** @type {import("sangar/server/payloads").CampaignBegun} */
  const { tokens } = await post(`${path}/seat`, { player });
  keepTokens(data.id, tokens);
  location.reload();
}

async function showLinks() {
  const sharing = await sharingOf(data.id, "campaigns");
  fill(find("#sharing"), ...linksOf(data.id, sharing, data.sides, showLinks, "campaigns"), seal);
}

/** Follows the friend, or another tab. A choice that is half made is left alone. */
async function poll() {
  if (leaving || document.hidden) return;
  try {
    /** @type {import("sangar/server/services/campaign_page").CampaignStatus} */
    const now = await get(path, { quiet: true });
    if (leaving) return;
    const same = now.number === data.number;
    if (same && data.stage === "waiting" && now.stage === "fighting")
      return await ask("battle", {});
    if (!same || now.stage !== data.stage || now.invited !== data.invited) return location.reload();
    if (now.stage === "waiting" && now.enemy_ready !== data.enemy_ready) return location.reload();
    document.querySelector("#enemy-ready")?.toggleAttribute("hidden", !now.enemy_ready);
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    if (error.status === 404) location.reload();
  }
}

/**
 * @param {string} selector Of a button or a form, which the page may not have at this stage.
 * @param {() => unknown} action
 */
function on(selector, action) {
  const [element, run] = [document.querySelector(selector), oneAtATime(action)];
  element?.addEventListener(element.matches("form") ? "submit" : "click", (event) => {
    event.preventDefault();
    run();
  });
}

on("#muster", () => form && fight());
on("#go", () => ask("battle", {}));
on("#deputy", () => ask("deputy", { number: data.number }));
on("#change", () => {
  if (data.muster) keepDraft(data, data.muster);
  return ask("muster", { number: data.number, muster: null });
});
on("#remove", remove);
on("#invitation", acceptInvitation);

const seal = data.stage === "fighting" ? null : diceCommitmentOf(battleKey, data.commitment);
if (data.stage === "invited") persistInput(find("#player input", HTMLInputElement), "player");
if (document.querySelector("#sharing")) showLinks();
scrollRouteToBattle();
printOnUsualPaper();
if (data.stage !== "over") setInterval(poll, POLL_SECONDS * 1000);
document.addEventListener("visibilitychange", poll);
// The Back button would show the page as it was before the battle.
window.addEventListener("pageshow", () => {
  leaving = false;
  poll();
});
