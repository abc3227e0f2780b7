// Writing a campaign as text, with its faults and its route shown as it is typed.

import { confirmDialog, oneAtATime } from "../shell/dialogs.js";
import { embeddedJson, fill, find, html, parseSvg } from "../shell/dom.js";
import { post, send, ServerError } from "../shell/requests.js";
import { readStored, writeStored } from "../shell/storage.js";
import { words } from "../shell/words.js";

const PAUSE_MILLISECONDS = 700;
const FILES = "/ui/campaign-files";

/** @type {import("sangar/server/routes/campaigns").EditorData} */
const data = embeddedJson("page-data");
const area = find("#text", HTMLTextAreaElement);
const chooser = find("input[type=file]", HTMLInputElement);
const draft = `campaign-draft.${data.source}`;
let timer = 0;

async function check() {
  const text = area.value;
  /** @type {import("sangar/server/services/campaign_library").Checked} */
  const { faults, notes, map } = await post(`${FILES}/check`, { text }, { quiet: true }).catch(
    (error) => {
      if (!(error instanceof ServerError)) throw error;
      return { faults: [error.message], notes: [], map: null };
    },
  );
  if (text !== area.value) return;
  const lines = [...faults, ...notes].map((line) => html("li", {}, line));
  const verdict = words(faults.length ? "page.campaign.faulty" : "page.campaign.playable");
  fill(find("#verdict"), html("strong", {}, verdict), html("ul", {}, ...lines));
  find("#verdict").classList.toggle("faulty", faults.length > 0);
  if (!map) return; // the last sound route stays, while a line is half typed
  fill(find("#route"), parseSvg(map).firstElementChild).hidden = false;
}

function edited() {
  writeStored(draft, area.value === data.text ? null : area.value);
  clearTimeout(timer);
  timer = setTimeout(check, PAUSE_MILLISECONDS);
}

/** @param {string} text */
async function replaceText(text) {
  const hasWork = ![data.text, text].includes(area.value);
  const [question, label] = [
    words("page.campaign.discard-question"),
    words("page.campaign.discard"),
  ];
  if (hasWork && !(await confirmDialog(question, label))) return;
  area.value = text;
  edited();
}

async function save() {
  /** @type {import("sangar/server/payloads").GameId} */
  const { id } = await post(`${FILES}/keep`, {
    text: area.value,
    id: data.own ? data.source : null,
  });
  writeStored(draft, null);
  // Back then opens the saved campaign, and a second save replaces it.
  history.replaceState(null, "", `?source=${encodeURIComponent(id)}`);
  location.assign(`/campaigns/new/${encodeURIComponent(id)}`);
}

async function remove() {
  if (!(await confirmDialog(words("page.campaign.delete-file-question"), words("page.delete"))))
    return;
  await send("DELETE", `${FILES}/${encodeURIComponent(data.source)}`);
  writeStored(draft, null);
  location.assign("/workshop#campaigns");
}

function download() {
  const href = URL.createObjectURL(new Blob([area.value], { type: "application/toml" }));
  html("a", { href, download: `${data.source}.toml` }).click();
}

chooser.addEventListener("change", async () => {
  const [file] = chooser.files ?? [];
  if (!file) return;
  const opening = post(`${FILES}/open?name=${encodeURIComponent(file.name)}`, file);
  /** @type {import("sangar/server/routes/campaigns").Text} */
  const { text } = await opening.finally(() => (chooser.value = ""));
  await replaceText(text);
});
find("#open").addEventListener("click", () => chooser.click());
find("#download").addEventListener("click", download);
find("#revert").addEventListener("click", () => replaceText(data.text));
find("#save").addEventListener("click", oneAtATime(save));
document.querySelector("#remove")?.addEventListener("click", oneAtATime(remove));
area.addEventListener("input", edited);
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

area.value = readStored(draft, data.text);
check();
