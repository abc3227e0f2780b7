// Saving the open draft after every change, and saying how that stands.

import { toast } from "../shell/dialogs.js";
import { fill, find, set } from "../shell/dom.js";
import { randomText } from "../shell/requests.js";
import { words } from "../shell/words.js";
import { tracings, unsaved } from "./browser-store.js";
import { DRAFTS, deliver } from "./drafts.js";
import { pause, reasonOf } from "./retrying.js";

/** A burst of typing goes as one save. */
const GATHERING_MILLISECONDS = 250;
/** A quarter of what a hosted Sangar takes from one address. */
const BYTES_A_MILLISECOND = 25;
/** Browsers send no more than 64 kB for a page that is closing. */
const LARGEST_PARTING = 60_000;

export class Saver {
  #writer = randomText();
  #serial = 0;
  #delivered = 0;
  #changed = 0;
  /** When the next save may go. */
  #next = 0;
  #delivering = false;
  #inBrowser = true;
  /** Why the last save failed. */
  #failure = "";
  /** Why edits are waiting. */
  #delay = "";
  #editWaits = false;
  #draft;

  /** @param {import("./types.js").Draft} draft */
  constructor(draft) {
    this.#draft = draft;
    window.addEventListener("pagehide", () => this.#part());
    window.addEventListener("beforeunload", (event) => {
      if (this.#behind && !this.#inBrowser) event.preventDefault();
    });
  }

  /** @returns {Promise<boolean>} Whether the browser has it. Sangar is sent it until it does too. */
  async save() {
    this.#serial++;
    this.#changed = Date.now() / 1000;
    this.#showAddress();
    this.#deliver();
    this.#inBrowser = await unsaved.put(this.#latest).then(
      () => true,
      () => false,
    );
    return this.#inBrowser;
  }

  /**
   * @param {string} why Nothing, once the server answers again.
   * @param {boolean} editWaits
   */
  delayed(why, editWaits) {
    [this.#delay, this.#editWaits] = [why, Boolean(why) && editWaits];
    this.#show();
  }

  get #behind() {
    return this.#delivered < this.#serial;
  }

  /** @returns {import("./types.js").Save} */
  get #latest() {
    return { ...this.#draft, writer: this.#writer, serial: this.#serial, changed: this.#changed };
  }

  async #deliver() {
    if (this.#delivering) return;
    this.#delivering = true;
    this.#show();
    for (let failures = 0; this.#behind; this.#show()) {
      const wait = Math.max(GATHERING_MILLISECONDS, this.#next - performance.now());
      await new Promise((resolve) => setTimeout(resolve, wait));
      const save = this.#latest;
      this.#next = performance.now() + JSON.stringify(save).length / BYTES_A_MILLISECOND;
      try {
        await this.#taken(await deliver(save));
        [this.#delivered, this.#failure, failures] = [save.serial, "", 0];
      } catch (error) {
        this.#failure = reasonOf(error);
        this.#show();
        await pause(++failures);
      }
    }
    this.#delivering = false;
  }

  /** @param {{id: string, revision: number}} saved */
  async #taken({ id, revision }) {
    const [draft, forked] = [this.#draft, id !== this.#draft.id];
    Object.assign(draft, { id, revision });
    if (!forked) return;
    toast(words("page.editor.forked"));
    // Its own copy of the picture, and a question before it replaces the other tab's scenario.
    const traced = draft.work.traced && (await tracings.get(draft.work.traced));
    if (traced) await tracings.put({ ...traced, id }).catch(() => {});
    Object.assign(draft.work, { digest: "" }, traced && { traced: id });
    this.save();
  }

  /** So that another browser finds the last keystrokes too. */
  #part() {
    const body = new Blob([JSON.stringify(this.#latest)], { type: "application/json" });
    if (!this.#behind || body.size > LARGEST_PARTING) return;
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
