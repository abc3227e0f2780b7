// The draft as a file: downloaded, edited as text, saved among the user's scenarios, or played.

import { confirmDialog, dialog, showModal, toast } from "../shell/dialogs.js";
import { fill, html } from "../shell/dom.js";
import { ServerError, post, send } from "../shell/requests.js";
import { tabStorage, writeStored } from "../shell/storage.js";
import { words } from "../shell/words.js";
import { reasonOf } from "./drafts.js";

/** @typedef {import("./draft-store.js").DraftStore} DraftStore */
/** @typedef {import("sangar/server/services/drafts").ScenarioSave} ScenarioSave */
/** @typedef {import("sangar/server/services/drafts").SavedScenario} SavedScenario */
/** @typedef {import("sangar/server/services/drafts").SaveConflict} SaveConflict */

const KEPT_MILLISECONDS = 60_000;

/** @type {(name: string, content: Blob) => Promise<import("sangar/server/services/editor").OpenedDraft>} */
export const upload = (name, content) =>
  post(`/ui/workshop/upload?name=${encodeURIComponent(name)}`, content);

/** @type {(store: DraftStore) => Promise<Response>} */
const fileOf = (store) =>
  store.enqueue(() => send("POST", "/ui/workshop/file", store.work.version));

/** @param {DraftStore} store */
export async function download(store) {
  const file = await fileOf(store);
  const name = file.headers.get("Content-Disposition")?.split('"')[1];
  const href = URL.createObjectURL(await file.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}

/**
 * Saves the draft as a playable scenario. Asks before replacing one that it did not save itself.
 * @param {DraftStore} store
 * @returns {Promise<string | null>} The scenario's id, or null if the author cancelled.
 */
export async function saveScenario(store) {
  const { work } = store;
  /** @type {(choice: Partial<ScenarioSave>) => Promise<SavedScenario | SaveConflict>} */
  const ask = (choice) =>
    store.enqueue(() => {
      const { version, saved_as, digest } = work;
      return post("/ui/workshop/scenarios", { ...version, saved_as, digest, ...choice });
    });
  let saved = await ask({});
  while ("existing" in saved) {
    const choice = await dialog(
      [html("p", {}, words("page.editor.replace-question", { title: saved.existing.title }))],
      [
        { value: "both", label: words("page.editor.keep-both") },
        { value: "replace", label: words("page.editor.replace") },
        { value: "", label: words("page.cancel") },
      ],
    );
    if (!choice) return null;
    saved = await ask({
      choice: choice === "both" ? "both" : "replace",
      saved_as: saved.existing.id,
    });
  }
  Object.assign(work, { saved_as: saved.id, digest: saved.digest });
  await store.save();
  if (saved.renamed) await store.edit({ tool: "set", keys: ["title"], value: saved.renamed });
  toast(words("page.editor.saved-as", { title: store.draft.title }));
  return saved.id;
}

/**
 * @param {DraftStore} store
 * @param {{atOnce: boolean}} how At once, the new-game page starts it with every default.
 */
export async function play(store, { atOnce }) {
  const id = await saveScenario(store);
  if (!id) return;
  tabStorage.writeStored(`editor-of.${id}`, location.search);
  writeStored("start-at-once", atOnce ? id : "");
  location.assign(`/new/${encodeURIComponent(id)}`);
}

/**
 * "Edit as text". What is typed is saved with the draft until it is applied or discarded.
 * @param {DraftStore} store
 */
export async function editText(store) {
  const { work } = store;
  const title = words("page.editor.text");
  const area = html("textarea", { "aria-label": title, spellcheck: "false", wrap: "off" });
  area.value = work.text?.typed ?? textOf(await (await fileOf(store)).arrayBuffer());
  const faults = html("p", { role: "alert" }, work.text?.outdated && words("page.editor.outdated"));
  if (work.text && !work.text.open) {
    work.text.open = true;
    store.save();
  }
  area.addEventListener("input", () => {
    work.text = { ...work.text, typed: area.value, open: true };
    store.save();
  });

  const finish = () => {
    if (work.text) {
      work.text = null;
      store.save();
    }
    sheet.close();
  };
  const apply = async () => {
    if (area.readOnly) return;
    area.readOnly = true;
    try {
      if (work.text) {
        const { data, source } = await upload(store.draft.title, new Blob([area.value]));
        await store.replace({ data, source });
      }
      finish();
    } catch (error) {
      if (!(error instanceof ServerError) || !sheet.open) throw error;
      fill(faults, reasonOf(error));
    } finally {
      area.readOnly = false;
    }
  };
  const discard = async () => {
    const question = words("page.editor.discard-question");
    if (!work.text || (await confirmDialog(question, words("page.editor.discard")))) finish();
  };
  const onclose = () => {
    sheet.remove();
    if (!work.text) return;
    work.text.open = false;
    store.save();
    toast(words("page.editor.text-kept"));
  };

  const footer = html(
    "footer",
    {},
    html("button", { class: "primary", onclick: apply }, words("page.editor.apply")),
    html("button", { onclick: discard }, words("page.cancel")),
  );
  const look = { class: "sheet question as-text", onclose };
  /** @type {HTMLDialogElement} */
  const sheet = html("dialog", look, html("h2", {}, title), area, faults, footer);
  showModal(sheet);
  area.setSelectionRange(0, 0);
  area.scrollTop = 0;
}

/**
 * An unchanged file comes back in the encoding that it was opened in.
 * @param {ArrayBuffer} bytes
 */
function textOf(bytes) {
  const mark = new Uint8Array(bytes)[0];
  const encoding = mark === 0xff ? "utf-16le" : mark === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
