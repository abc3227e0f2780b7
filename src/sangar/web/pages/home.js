// The home page: what it leads with, its lists of games, and importing a save.

import { sendUnsaved } from "../editor/drafts.js";
import { confirmDialog, oneAtATime, renameGame } from "../shell/dialogs.js";
import { fill, find, html } from "../shell/dom.js";
import { beginLesson, isFinished } from "../shell/lessons.js";
import { get, post, postOnce, send } from "../shell/requests.js";
import { language, words } from "../shell/words.js";
import { watchBattleFilters } from "./battle-browser.js";

const REFRESH_SECONDS = 10;
const LISTS = ["damaged", "going", "finished"];

const lessons = document.querySelectorAll("[data-lesson]");
let listed = "";

/** @param {Element} button */
function lessonOf(button) {
  return button.getAttribute("data-lesson") ?? "";
}

/** Fills in what only the browser knows: local times, and the lessons finished. */
function showLocalDetails() {
  for (const time of document.querySelectorAll("time")) {
    const when = new Date(Number(time.dataset.seconds) * 1000);
    time.dateTime = when.toISOString();
    time.textContent = when.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  }
  for (const button of lessons) button.classList.toggle("finished", isFinished(lessonOf(button)));
  const count = document.querySelectorAll(".games .yours").length;
  document.title = count ? `${words("page.your-moves", { count })} · Sangar` : "Sangar";
}

async function refreshLists() {
  const address = `/ui/my-games${location.search}`;
  const markup = await (await send("GET", address, undefined, { quiet: true })).text();
  if (listed === (listed = markup)) return;
  const lists = new DOMParser().parseFromString(markup, "text/html");
  lists.getElementById("finished")?.toggleAttribute("open", find("#finished").matches("[open]"));
  for (const id of LISTS) find(`#${id}`).replaceWith(lists.getElementById(id) ?? "");
  showLocalDetails();
  await refreshLead();
}

/** It follows from the games, and may name one that has just been renamed, deleted or played. */
async function refreshLead() {
  const markup = await (
    await send("GET", `/${location.search}`, undefined, { quiet: true })
  ).text();
  const lead = new DOMParser().parseFromString(markup, "text/html").getElementById("lead");
  if (lead && lead.outerHTML !== find("#lead").outerHTML) find("#lead").replaceWith(lead);
}

/** The games that were taken off the list, each with a button that puts it back. */
async function showGamesLeft() {
  /** @type {import("sangar/server/payloads").GamesLeft} */
  const { games } = await get("/ui/games-left", { quiet: true });
  const rows = games.map(({ id, name }) => {
    const onclick = oneAtATime(() => post(`/ui/games/${id}/put-back`, {}).finally(refreshAll));
    const button = html("button", { onclick }, words("page.put-back"));
    return html("li", {}, html("strong", {}, name), button);
  });
  fill(find("#left ul"), ...rows);
  find("#left").hidden = !games.length;
}

/** Called after any change, even one whose reply was lost. */
function refreshAll() {
  refreshListsQuietly();
  refreshGamesLeft();
}

function refreshGamesLeft() {
  showGamesLeft().catch(() => setTimeout(refreshGamesLeft, REFRESH_SECONDS * 1000));
}

/** Ignores a failure, since the next refresh will try again. */
function refreshListsQuietly() {
  refreshLists().catch(() => {});
}

/**
 * Any other campaign is deleted on its own page.
 * @param {string} id
 * @param {string} name
 */
async function deleteDamagedCampaign(id, name) {
  const question = words("page.campaign.delete-question", { name });
  if (!(await confirmDialog(question, words("page.delete")))) return;
  await send("DELETE", `/ui/campaigns/${id}`);
  location.reload();
}

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-rename], [data-delete]");
  const row = button && button.closest("li");
  if (!row) return;
  const [id, name] = [row.dataset.game ?? "", row.querySelector("strong")?.textContent ?? ""];
  if (row.dataset.campaign) return deleteDamagedCampaign(row.dataset.campaign, name);
  if (button.matches("[data-rename]")) await renameGame(id, name);
  else {
    const [question, label] = row.matches("[data-shared]")
      ? ["page.leave-question", "page.leave"]
      : ["page.delete-question", "page.delete"];
    if (await confirmDialog(words(question, { name }), words(label)))
      await send("DELETE", `/ui/games/${id}`).finally(refreshAll);
  }
  refreshListsQuietly();
});

for (const button of lessons) button.addEventListener("click", () => beginLesson(lessonOf(button)));
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("[href='#lessons']")) find("#lessons").toggleAttribute("open", true);
  if (!target.closest("#first-lesson")) return;
  const ids = [...lessons].map(lessonOf);
  return beginLesson(ids.find((id) => !isFinished(id)) ?? ids[0]);
});

// Only the token matters, so a link made before the server's address changed works too.
find("#open-link").addEventListener("submit", (submit) => {
  submit.preventDefault();
  const token = find("#open-link input", HTMLInputElement).value.split("#").at(-1) ?? "";
  location.assign(`/join#${token.trim()}`);
});

const file = find("#import input", HTMLInputElement);
find("#import button").addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  const [chosen] = file.files ?? [];
  file.value = "";
  if (!chosen) return;
  /** @type {import("sangar/server/payloads").Imported} */
  const { id, campaign } = await postOnce(
    `/ui/imports?name=${encodeURIComponent(chosen.name)}`,
    chosen,
  );
  location.assign(`/${campaign ? "campaigns" : "games"}/${id}`);
});

watchBattleFilters();
showLocalDetails();
find("#left").toggleAttribute("open", location.hash === "#left");
refreshGamesLeft();
setInterval(refreshListsQuietly, REFRESH_SECONDS * 1000);
document.addEventListener("visibilitychange", refreshListsQuietly);
// The Back button would show the list as it was before the game, from either of the browser's caches.
window.addEventListener("pageshow", ({ persisted }) => {
  const [arrival] = performance.getEntriesByType("navigation");
  const back = arrival instanceof PerformanceNavigationTiming && arrival.type === "back_forward";
  if (!persisted && !back) return;
  showLocalDetails();
  refreshListsQuietly();
});

sendUnsaved(); // before the browser clears its storage
