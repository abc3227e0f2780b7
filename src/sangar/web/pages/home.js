import { agrees } from "../shell/dialogs.js";
import { rename } from "../shell/naming.js";
import { send } from "../shell/requests.js";
import { language, words } from "../shell/words.js";

for (const time of document.querySelectorAll("time")) {
  const when = new Date(Number(time.dataset.seconds) * 1000);
  time.dateTime = when.toISOString();
  time.textContent = when.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

for (const row of document.querySelectorAll("li")) {
  const id = row.dataset.game;
  if (!id) continue;
  const name = row.querySelector("strong")?.textContent ?? "";
  row.querySelector("[data-rename]")?.addEventListener("click", async () => {
    if (await rename(id, name)) location.reload();
  });
  row.querySelector("[data-delete]")?.addEventListener("click", async () => {
    if (!(await agrees(words("page.delete-question", { name }), words("page.delete")))) return;
    await send("DELETE", `/ui/games/${id}`);
    location.reload();
  });
}

// The Back button would show the list as it was before the game.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
