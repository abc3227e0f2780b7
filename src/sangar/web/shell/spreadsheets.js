// Asking the user for a spreadsheet, and handing one over.

import { html } from "./dom.js";

/** @typedef {{name: string, content: string}} Upload A file, with its content in base 64. */

const LARGEST_SPREADSHEET = 2_000_000;

/** @param {(sheet: Upload) => unknown} use */
export function askForSpreadsheet(use, accept = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods") {
  const input = html("input", { type: "file", accept });
  input.addEventListener("change", () => {
    const [file, reader] = [input.files?.[0], new FileReader()];
    if (!file) return;
    reader.onload = () =>
      use({ name: file.name, content: String(reader.result).split(",")[1] ?? "" });
    reader.readAsDataURL(file.slice(0, LARGEST_SPREADSHEET + 1)); // enough to be refused for its size
  });
  input.click();
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
