// The draft as a file: downloaded, shelved, played, or edited as text.

import { showModal } from "../shell/dialogs.js";
import { fill, html } from "../shell/dom.js";
import { remember } from "../shell/memory.js";
import { ServerError, post, send } from "../shell/requests.js";
import { words } from "../shell/words.js";

/** @typedef {import("./bench.js").Bench} Bench */

const KEPT_MILLISECONDS = 60_000;

/** @type {(name: string, content: Blob) => Promise<{data: any, source: string, title: string}>} */
export const upload = (name, content) =>
  post(`/ui/workshop/upload?name=${encodeURIComponent(name)}`, content);

/** @type {(bench: Bench) => Promise<Response>} */
const fileOf = (bench) => bench.inTurn(() => send("POST", "/ui/workshop/file", bench.filed));

/** @param {Bench} bench */
export async function download(bench) {
  const file = await fileOf(bench);
  const name = file.headers.get("Content-Disposition")?.split('"')[1];
  const href = URL.createObjectURL(await file.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}

/**
 * @param {Bench} bench
 * @returns {Promise<string>} Its id in the chooser.
 */
export function shelve(bench) {
  return bench.inTurn(async () => {
    const { id } = await post("/ui/workshop/shelf", bench.filed);
    bench.draft.shelved = id;
    await bench.keep();
    return id;
  });
}

/**
 * @param {Bench} bench
 * @param {{atOnce: boolean}} how At once, the new-game page starts it with every default.
 */
export async function play(bench, { atOnce }) {
  const id = await shelve(bench);
  remember("start-at-once", atOnce ? id : "");
  location.assign(`/new/${encodeURIComponent(id)}`);
}

/** @param {Bench} bench */
export async function editText(bench) {
  const text = textOf(await (await fileOf(bench)).arrayBuffer());
  const title = words("page.editor.text");
  const area = html("textarea", { "aria-label": title, spellcheck: "false", wrap: "off" }, text);
  const [before, faults] = [area.value, html("p", { role: "alert" })];
  const apply = async () => {
    try {
      if (area.value !== before) {
        const { data, source } = await upload(bench.draft.title, new Blob([area.value]));
        await bench.replace({ data, source });
      }
      sheet.close();
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      fill(faults, error.message);
    }
  };
  const footer = html(
    "footer",
    {},
    html("button", { class: "primary", onclick: apply }, words("page.editor.apply")),
    html("button", { onclick: () => sheet.close() }, words("page.cancel")),
  );
  const look = { class: "sheet question as-text", onclose: () => sheet.remove() };
  /** @type {HTMLDialogElement} */
  const sheet = html("dialog", look, html("h2", {}, title), area, faults, footer);
  showModal(sheet);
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
