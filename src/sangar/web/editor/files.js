// The draft as a file: downloaded, saved among the player's scenarios, or played.

import { dialog, toast } from "../shell/dialogs.js";
import { html } from "../shell/dom.js";
import { post, send } from "../shell/requests.js";
import { writeStored } from "../shell/storage.js";
import { words } from "../shell/words.js";

/** @typedef {import("./bench.js").Bench} Bench */

const KEPT_MILLISECONDS = 60_000;

/** @type {(name: string, content: Blob) => Promise<{data: any, source: string, title: string}>} */
export const upload = (name, content) =>
  post(`/ui/workshop/upload?name=${encodeURIComponent(name)}`, content);

/** @type {(bench: Bench) => Promise<Response>} */
export const fileOf = (bench) =>
  bench.inTurn(() => send("POST", "/ui/workshop/file", bench.work.version));

/** @param {Bench} bench */
export async function download(bench) {
  const file = await fileOf(bench);
  const name = file.headers.get("Content-Disposition")?.split('"')[1];
  const href = URL.createObjectURL(await file.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}

/**
 * It asks before it replaces anything that this draft did not save itself.
 * @param {Bench} bench
 * @returns {Promise<string | null>} Its id in the chooser, unless the author thought better of it.
 */
export async function shelve(bench) {
  const { work } = bench;
  /** @param {object} choice */
  const ask = (choice) =>
    bench.inTurn(() => {
      const { version, shelved, digest } = work;
      return post("/ui/workshop/shelf", { ...version, shelved, digest, ...choice });
    });
  let saved = await ask({});
  if (saved.existing) {
    const choice = await dialog(
      [html("p", {}, words("page.editor.replace-question", { title: saved.existing.title }))],
      [
        { value: "both", label: words("page.editor.keep-both") },
        { value: "replace", label: words("page.editor.replace") },
        { value: "", label: words("page.cancel") },
      ],
    );
    if (!choice) return null;
    saved = await ask({ choice, shelved: saved.existing.id });
  }
  Object.assign(work, { shelved: saved.id, digest: saved.digest });
  await bench.keep();
  if (saved.renamed) await bench.edit({ tool: "set", keys: ["title"], value: saved.renamed });
  toast(words("page.editor.shelved", { title: bench.draft.title }));
  return saved.id;
}

/**
 * @param {Bench} bench
 * @param {{atOnce: boolean}} how At once, the new-game page starts it with every default.
 */
export async function play(bench, { atOnce }) {
  const id = await shelve(bench);
  if (!id) return;
  writeStored("start-at-once", atOnce ? id : "");
  location.assign(`/new/${encodeURIComponent(id)}`);
}
