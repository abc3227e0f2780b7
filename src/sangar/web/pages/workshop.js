// Where a scenario is started: blank, from another, from a draft or from a file.

import { unsaved } from "../editor/browser-store.js";
import {
  deleteDraft,
  sendSave,
  sendUnsaved,
  DRAFTS,
  newDraft,
  untilAnswered,
} from "../editor/drafts.js";
import { upload } from "../editor/files.js";
import { confirmDialog, toast } from "../shell/dialogs.js";
import { fill, find, html, icon } from "../shell/dom.js";
import { get, randomText, send, ServerError } from "../shell/requests.js";
import { language, words } from "../shell/words.js";

/** @typedef {import("sangar/server/services/drafts").DraftListing} DraftListing */

/** @type {(name: string) => Promise<boolean>} */
const mayDelete = (name) =>
  confirmDialog(words("page.delete-question", { name }), words("page.delete"));

/** @param {DraftListing} draft */
function cardOf({ id, title, changed, revision, fault }) {
  const when =
    changed &&
    new Date(changed * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const onclick = async () => {
    if (!(await mayDelete(title))) return;
    await deleteDraft(id);
    await showDrafts();
  };
  const plain = html("span", { class: "samples" }, icon("pencil"));
  /** @type {HTMLImageElement} */
  const picture = html("img", {
    loading: "lazy",
    alt: "",
    src: !fault && `${DRAFTS}/${encodeURIComponent(id)}/picture.svg?revision=${revision}`,
    onerror: () => picture.replaceWith(plain),
  });
  return html(
    "li",
    {},
    html(
      "a",
      { href: `/workshop?draft=${encodeURIComponent(id)}` },
      fault ? plain : picture,
      html("strong", {}, title),
      when ? html("small", {}, when) : null,
      fault && html("small", {}, fault),
    ),
    html("button", { class: "square", "aria-label": words("page.delete"), onclick }, icon("bin")),
  );
}

async function showDrafts() {
  const refused = (await sendUnsaved()).filter(({ now }) => !now).reverse();
  /** @type {DraftListing[]} */
  const kept = await untilAnswered(
    () => get(DRAFTS),
    (why) => (toast(why), true),
  );
  const waiting = refused.map(({ id, title, changed, refusal }) => {
    return { id, title, changed, fault: `${refusal} ${words("page.editor.kept-here")}` };
  });
  const drafts = [...waiting, ...kept].filter(
    ({ id }, n, all) => all.findIndex((other) => other.id === id) === n,
  );
  find("#drafts").hidden = !drafts.length;
  fill(find("#drafts ul"), ...drafts.map(cardOf));
}

const chooser = find("#upload", HTMLInputElement);
chooser.addEventListener("change", async () => {
  const [file] = chooser.files ?? [];
  if (!file) return;
  const draft = newDraft(await upload(file.name, file).finally(() => (chooser.value = "")));
  const save = { ...draft, writer: randomText(), serial: 1, changed: Date.now() / 1000 };
  await unsaved.put(save).catch(() => sendSave(save));
  location.assign(`/workshop?draft=${draft.id}`);
});

for (const button of document.querySelectorAll("[data-delete]")) {
  button.addEventListener("click", async () => {
    const [id, name] = ["data-delete", "data-name"].map((key) => button.getAttribute(key) ?? "");
    if (!(await mayDelete(name))) return;
    await send("DELETE", `/ui/workshop/scenarios/${encodeURIComponent(id)}`).catch((error) => {
      if (!(error instanceof ServerError && error.status === 404)) throw error; // gone already
    });
    location.reload();
  });
}

window.addEventListener("pageshow", showDrafts);
