// Choosing what to print.

import { embeddedJson, fill, find, html } from "../shell/dom.js";
import { keepAnswers } from "./form-answers.js";
import { printNotice, usualPaper } from "../shell/printing.js";
import { send } from "../shell/requests.js";
import { writeStored } from "../shell/storage.js";
import { words } from "../shell/words.js";

import "../shell/dialogs.js";

/** @type {import("sangar/server/routes/real_table").PrintData} */
const { scenario, game } = embeddedJson("page-data");
const form = find("#print", HTMLFormElement);
const button = find("#get", HTMLButtonElement);
const fog = find("#fog", HTMLInputElement); // kept for each scenario, by its value
const progress = find("#progress");
let href = "";

/** @type {RadioNodeList} */ (form.elements.namedItem("paper")).value = usualPaper();
keepAnswers(form, `print.${game}`);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const chosen = new FormData(form);
  const job = { ...Object.fromEntries(chosen), parts: chosen.getAll("parts"), fog: fog.checked };
  writeStored("paper", chosen.get("paper"));
  button.disabled = true;
  fill(progress, words("page.print.working"));
  let link, notice;
  try {
    const response = await send("POST", `/ui/print/${encodeURIComponent(scenario)}`, job);
    URL.revokeObjectURL(href);
    href = URL.createObjectURL(await response.blob());
    link = html("a", { href, download: `${scenario}.pdf` }, words("page.print.ready"));
    link.click();
    if (printNotice(response)) notice = html("small", {}, html("br"), printNotice(response));
  } finally {
    fill(progress, link, notice);
    button.disabled = false;
  }
});
