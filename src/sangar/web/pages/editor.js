// The editor's page. Its address says what to open.

import { findDraft, newDraft } from "../editor/drafts.js";
import { edit } from "../editor/editor.js";
import { fill, html } from "../shell/dom.js";
import { ServerError, get } from "../shell/requests.js";
import { words } from "../shell/words.js";

async function opened() {
  const asked = new URLSearchParams(location.search);
  const [id, from, game] = ["draft", "from", "new"].map((key) => asked.get(key));
  if (id === null) {
    const route = from === null ? "blank" : "copy";
    return newDraft(await get(`/ui/workshop/${route}/${encodeURIComponent(from ?? game ?? "")}`));
  }
  const draft = await findDraft(id).catch(() => undefined);
  if (!draft) throw new ServerError(words("page.editor.no-draft"), 0);
  return draft;
}

try {
  await edit(await opened());
} catch (error) {
  if (!(error instanceof ServerError)) throw error;
  const back = html("a", { class: "button", href: "/workshop" }, words("page.editor.to-workshop"));
  document.body.className = "site";
  fill(
    document.body,
    html("main", {}, html("div", { class: "sheet notice" }, html("h1", {}, error.message), back)),
  );
}
