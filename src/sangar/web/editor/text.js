// "Edit as text". What is typed is saved with the draft until it is applied or discarded.

import { confirmDialog, showModal, toast } from "../shell/dialogs.js";
import { fill, html } from "../shell/dom.js";
import { ServerError } from "../shell/requests.js";
import { words } from "../shell/words.js";
import { fileOf, upload } from "./files.js";
import { reasonOf } from "./retrying.js";

/** @param {import("./bench.js").Bench} bench */
export async function editText(bench) {
  const { work } = bench;
  const title = words("page.editor.text");
  const area = html("textarea", { "aria-label": title, spellcheck: "false", wrap: "off" });
  area.value = work.text?.typed ?? textOf(await (await fileOf(bench)).arrayBuffer());
  const faults = html("p", { role: "alert" }, work.text?.outdated && words("page.editor.outdated"));
  if (work.text && !work.text.open) {
    work.text.open = true;
    bench.keep();
  }
  area.addEventListener("input", () => {
    work.text = { ...work.text, typed: area.value, open: true };
    bench.keep();
  });

  const finish = () => {
    if (work.text) {
      work.text = null;
      bench.keep();
    }
    sheet.close();
  };
  const apply = async () => {
    if (area.readOnly) return;
    area.readOnly = true;
    try {
      if (work.text) {
        const { data, source } = await upload(bench.draft.title, new Blob([area.value]));
        await bench.replace({ data, source });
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
    bench.keep();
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
