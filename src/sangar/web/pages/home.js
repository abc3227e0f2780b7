import { deliverLeftOver } from "../editor/drafts.js";
import { confirmDialog, oneAtATime, renameGame } from "../shell/dialogs.js";
import { fill, find, html } from "../shell/dom.js";
import { beginLesson, isFinished } from "../shell/lessons.js";
import { get, post, postOnce, send } from "../shell/requests.js";
import { language, words } from "../shell/words.js";

const LOOK_SECONDS = 10;
const LISTS = ["damaged", "going", "finished"];

const lessons = document.querySelectorAll("[data-lesson]");
let listed = "";

/** @param {Element} button */
function lessonOf(button) {
  return button.getAttribute("data-lesson") ?? "";
}

function dress() {
  for (const time of document.querySelectorAll("time")) {
    const when = new Date(Number(time.dataset.seconds) * 1000);
    time.dateTime = when.toISOString();
    time.textContent = when.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  }
  for (const button of lessons) button.classList.toggle("finished", isFinished(lessonOf(button)));
  const count = document.querySelectorAll(".games .yours").length;
  document.title = count ? `${words("page.your-moves", { count })} · Sangar` : "Sangar";
}

async function look() {
  const address = `/ui/my-games${location.search}`;
  const markup = await (await send("GET", address, undefined, { quiet: true })).text();
  if (listed === (listed = markup)) return;
  const lists = new DOMParser().parseFromString(markup, "text/html");
  lists.getElementById("finished")?.toggleAttribute("open", find("#finished").matches("[open]"));
  for (const id of LISTS) find(`#${id}`).replaceWith(lists.getElementById(id) ?? "");
  dress();
}

/** The games that were taken off the list, each with the way back. */
async function showGamesLeft() {
  /** @type {{games: {id: string, name: string}[]}} */
  const { games } = await get("/ui/games-left", { quiet: true });
  const rows = games.map(({ id, name }) => {
    const onclick = oneAtATime(() => post(`/ui/games/${id}/put-back`, {}).finally(lookAtAll));
    const button = html("button", { onclick }, words("page.put-back"));
    return html("li", {}, html("strong", {}, name), button);
  });
  fill(find("#left ul"), ...rows);
  find("#left").hidden = !games.length;
}

/** After a change, even one whose reply was lost. */
function lookAtAll() {
  lookQuietly();
  lookAtGamesLeft();
}

function lookAtGamesLeft() {
  showGamesLeft().catch(() => setTimeout(lookAtGamesLeft, LOOK_SECONDS * 1000));
}

/** A server that is away for a moment is no news here. */
function lookQuietly() {
  look().catch(() => {});
}

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-rename], [data-delete]");
  const row = button && button.closest("li");
  if (!row) return;
  const [id, name] = [row.dataset.game ?? "", row.querySelector("strong")?.textContent ?? ""];
  if (button.matches("[data-rename]")) await renameGame(id, name);
  else {
    const [question, label] = row.matches("[data-shared]")
      ? ["page.leave-question", "page.leave"]
      : ["page.delete-question", "page.delete"];
    if (await confirmDialog(words(question, { name }), words(label)))
      await send("DELETE", `/ui/games/${id}`).finally(lookAtAll);
  }
  lookQuietly();
});

for (const button of lessons) button.addEventListener("click", () => beginLesson(lessonOf(button)));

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
  const { id } = await postOnce(`/ui/imports?name=${encodeURIComponent(chosen.name)}`, chosen);
  location.assign(`/games/${id}`);
});

dress();
find("#left").toggleAttribute("open", location.hash === "#left");
lookAtGamesLeft();
setInterval(lookQuietly, LOOK_SECONDS * 1000);
document.addEventListener("visibilitychange", lookQuietly);
// The Back button would show the list as it was before the game.
window.addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  dress();
  lookQuietly();
});

deliverLeftOver(); // before the browser clears its storage
