// Where a scenario is started: blank, from another, from a draft or from a file.

import { allDrafts, deleteDraft, keepDraft, newDraft } from "../editor/drafts.js";
import { upload } from "../editor/files.js";
import { agrees, toast } from "../shell/dialogs.js";
import { fill, find, html, icon } from "../shell/dom.js";
import { send } from "../shell/requests.js";
import { language, words } from "../shell/words.js";

/** @type {(name: string) => Promise<boolean>} */
const mayDelete = (name) => agrees(words("page.delete-question", { name }), words("page.delete"));

/** @param {import("../editor/types.js").Kept} draft */
function cardOf({ id, title, picture, changed }) {
  const when = new Date(changed).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const onclick = async () => {
    if (!(await mayDelete(title))) return;
    await deleteDraft(id);
    await showDrafts();
  };
  return html(
    "li",
    {},
    html(
      "a",
      { href: `/workshop?draft=${id}` },
      picture
        ? html("img", { src: URL.createObjectURL(picture), alt: "" })
        : html("span", { class: "samples" }, icon("pencil")),
      html("strong", {}, title),
      html("small", {}, when),
    ),
    html("button", { class: "square", "aria-label": words("page.delete"), onclick }, icon("bin")),
  );
}

async function showDrafts() {
  const drafts = await allDrafts().catch(() => []);
  find("#drafts").hidden = !drafts.length;
  fill(find("#drafts ul"), ...drafts.map(cardOf));
}

const chooser = find("#upload", HTMLInputElement);
chooser.addEventListener("change", async () => {
  const [file] = chooser.files ?? [];
  if (!file) return;
  const draft = newDraft(await upload(file.name, file).finally(() => (chooser.value = "")));
  await keepDraft(draft).then(
    () => location.assign(`/workshop?draft=${draft.id}`),
    () => toast(words("page.editor.not-kept")),
  );
});

for (const button of document.querySelectorAll("[data-delete]")) {
  button.addEventListener("click", async () => {
    const [id, name] = ["data-delete", "data-name"].map((key) => button.getAttribute(key) ?? "");
    if (!(await mayDelete(name))) return;
    await send("DELETE", `/ui/workshop/shelf/${encodeURIComponent(id)}`);
    location.reload();
  });
}

window.addEventListener("pageshow", showDrafts);
