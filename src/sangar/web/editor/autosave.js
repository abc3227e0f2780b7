// Saves the open draft after every change, and shows whether that has worked.

import { toast } from "../shell/dialogs.js";
import { fill, find, set } from "../shell/dom.js";
import { randomText } from "../shell/requests.js";
import { words } from "../shell/words.js";
import { tracings, unsaved } from "./browser-store.js";
import { DRAFTS, pause, reasonOf, sendSave } from "./drafts.js";

/** A burst of typing goes as one save. */
const DEBOUNCE_MILLISECONDS = 250;
/** A quarter of what a hosted Sangar takes from one address. */
const BYTES_A_MILLISECOND = 25;
/** Browsers send no more than 64 kB for a page that is closing. */
const LARGEST_SENT_ON_CLOSE = 60_000;

export class Autosaver {
  #writer = randomText();
  #serial = 0;
  #sent = 0;
  #changed = 0;
  /** When the next save may go. */
  #next = 0;
  #sending = false;
  #inBrowser = true;
  /** Why the last save failed. */
  #failure = "";
  /** Why edits are waiting. */
  #delay = "";
  #editWaits = false;
  #draft;

  /** @param {import("./drafts.js").Draft} draft */
  constructor(draft) {
    this.#draft = draft;
    window.addEventListener("pagehide", () => this.#sendOnClose());
    window.addEventListener("beforeunload", (event) => {
      if (this.#behind && !this.#inBrowser) event.preventDefault();
    });
  }

  /** @returns {Promise<boolean>} Whether the browser stored it. It is also sent to the server. */
  async save() {
    this.#serial++;
    this.#changed = Date.now() / 1000;
    this.#showAddress();
    this.#sendAll();
    this.#inBrowser = await unsaved.put(this.#latest).then(
      () => true,
      () => false,
    );
    return this.#inBrowser;
  }

  /**
   * @param {string} why Empty once the server answers again.
   * @param {boolean} editWaits
   */
  delayed(why, editWaits) {
    [this.#delay, this.#editWaits] = [why, Boolean(why) && editWaits];
    this.#show();
  }

  get #behind() {
    return this.#sent < this.#serial;
  }

  /** @returns {import("./drafts.js").Save} */
  get #latest() {
    return { ...this.#draft, writer: this.#writer, serial: this.#serial, changed: this.#changed };
  }

  async #sendAll() {
    if (this.#sending) return;
    this.#sending = true;
    this.#show();
    for (let failures = 0; this.#behind; this.#show()) {
      const wait = Math.max(DEBOUNCE_MILLISECONDS, this.#next - performance.now());
      await new Promise((resolve) => setTimeout(resolve, wait));
      const save = this.#latest;
      this.#next = performance.now() + JSON.stringify(save).length / BYTES_A_MILLISECOND;
      try {
        await this.#acknowledged(await sendSave(save));
        [this.#sent, this.#failure, failures] = [save.serial, "", 0];
      } catch (error) {
        this.#failure = reasonOf(error);
        this.#show();
        await pause(++failures);
      }
    }
    this.#sending = false;
  }

  /** @param {import("sangar/server/store/drafts").Autosaved} saved */
  async #acknowledged({ id, revision }) {
    const [draft, forked] = [this.#draft, id !== this.#draft.id];
    Object.assign(draft, { id, revision });
    if (!forked) return;
    toast(words("page.editor.forked"));
    // The new draft gets its own traced picture, and must ask before it replaces the scenario.
    const traced = draft.work.traced && (await tracings.get(draft.work.traced));
    if (traced) await tracings.put({ ...traced, id }).catch(() => {});
    Object.assign(draft.work, { digest: "" }, traced && { traced: id });
    this.save();
  }

  /** Sends the last changes as the page closes, so that another browser finds them. */
  #sendOnClose() {
    const body = new Blob([JSON.stringify(this.#latest)], { type: "application/json" });
    if (!this.#behind || body.size > LARGEST_SENT_ON_CLOSE) return;
    fetch(`${DRAFTS}/${this.#draft.id}`, { method: "PUT", body, keepalive: true }).catch(() => {});
  }

  #showAddress() {
    const query = `?draft=${this.#draft.id}`;
    if (location.search !== query) history.replaceState(null, "", `/workshop${query}`);
  }

  #show() {
    const why = this.#failure || this.#delay;
    const state = why ? "failed" : this.#behind ? "saving" : this.#serial ? "saved" : null;
    const kept = this.#inBrowser ? words("page.editor.kept-here") : words("page.editor.not-kept");
    const labels = { saving: words("page.editor.saving"), saved: words("page.editor.saved") };
    set(document.body, { "data-draft": state });
    fill(find("#saved"), state && state !== "failed" && labels[state]);
    const undo = this.#editWaits ? words("page.editor.undo-waiting") : "";
    const warning = why && `${why} ${kept} ${undo}`.trim();
    if (find("#unsaved").textContent !== warning) fill(find("#unsaved"), warning);
  }
}
