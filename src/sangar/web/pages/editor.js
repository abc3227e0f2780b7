// The editor's page. Its address says what to open.

import { newDraft, openDraft, untilAnswered } from "../editor/drafts.js";
import { edit } from "../editor/editor.js";
import { toast } from "../shell/dialogs.js";
import { fill, html } from "../shell/dom.js";
import { ServerError, get } from "../shell/requests.js";
import { words } from "../shell/words.js";

/** @returns {ReturnType<typeof openDraft>} */
async function opened() {
  const asked = new URLSearchParams(location.search);
  const [id, from, game] = ["draft", "from", "new"].map((key) => asked.get(key));
  if (id !== null) return openDraft(id);
  const route = `${from === null ? "blank" : "copy"}/${encodeURIComponent(from ?? game ?? "")}`;
  return { draft: newDraft(await get(`/ui/workshop/${route}`)) };
}

try {
  const { draft, unsent } = await untilAnswered(opened, (why) => (toast(why), true));
  await edit(draft, unsent);
} catch (error) {
  if (!(error instanceof ServerError)) throw error;
  const back = html("a", { class: "button", href: "/workshop" }, words("page.editor.to-workshop"));
  document.body.className = "site";
  fill(
    document.body,
    html("main", {}, html("div", { class: "sheet notice" }, html("h1", {}, error.message), back)),
  );
}
