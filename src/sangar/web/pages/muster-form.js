// Spending replacements and choosing what to field. The server has the last word on what is legal.

import { announce } from "../shell/announcements.js";
import { toast } from "../shell/dialogs.js";
import { fill, find, set } from "../shell/dom.js";
import { readStored, writeStored } from "../shell/storage.js";
import { words } from "../shell/words.js";

/** @typedef {import("sangar/server/services/campaign_page").MusterData} Muster */
/** @typedef {import("sangar/server/services/campaign_page").CampaignData} CampaignData */

/**
 * Keeps a choice in this browser, so that a reload or a change of mind starts from it.
 * @param {CampaignData} data
 * @param {Muster} muster
 */
export function keepDraft({ id, number }, muster) {
  writeStored(`muster.${id}`, { number, muster });
}

export class MusterForm {
  #data;
  #rows;
  /** @type {Muster} */
  muster;

  /**
   * @param {CampaignData} data
   * @param {Muster} suggested
   */
  constructor(data, suggested) {
    this.#data = data;
    const draft = readStored(`muster.${data.id}`, { number: -1, muster: suggested });
    const named = [...draft.muster.fielded, ...Object.keys(draft.muster.replacements)];
    const fits = draft.number === data.number && named.every((id) => id in data.units);
    this.muster = structuredClone(fits ? draft.muster : suggested);
    const rows = [...document.querySelectorAll("[data-unit]")];
    this.#rows = new Map(rows.map((row) => [row.getAttribute("data-unit") ?? "", row]));
    for (const [id, row] of this.#rows) {
      row.querySelector("input")?.addEventListener("change", () => this.#toggle(id));
      for (const button of row.querySelectorAll("[data-add]")) {
        const change = Number(button.getAttribute("data-add"));
        button.addEventListener("click", () => this.#add(id, change));
      }
    }
    find("#suggest").addEventListener("click", () => {
      this.muster = structuredClone(suggested);
      this.#changed();
    });
    this.#draw();
  }

  get #left() {
    const spent = Object.values(this.muster.replacements).reduce((sum, n) => sum + n, 0);
    return this.#data.replacements - spent;
  }

  /** @param {string} id */
  #added(id) {
    return Object.hasOwn(this.muster.replacements, id) ? this.muster.replacements[id] : 0;
  }

  /** @param {string} id */
  #strength(id) {
    return this.#data.units[id].strength + this.#added(id);
  }

  /** @param {string} kind */
  #filled(kind) {
    return this.muster.fielded.filter((id) => this.#data.units[id].kind === kind);
  }

  /**
   * @param {string} id
   * @param {number} change
   */
  #add(id, change) {
    const { full, least } = this.#data.units[id];
    const added = this.#added(id) + change;
    if (added < 0 || this.#strength(id) + change > full) return;
    if (change > this.#left) return toast(words("page.campaign.none-left"));
    if (added) this.muster.replacements[id] = added;
    else delete this.muster.replacements[id];
    if (this.#strength(id) < least) this.#rest(id);
    this.#changed();
    const unit = this.#rows.get(id)?.getAttribute("data-name") ?? id;
    announce(words("page.campaign.strength", { unit, strength: this.#strength(id), full }));
  }

  /** @param {string} id */
  #toggle(id) {
    const { kind, least } = this.#data.units[id];
    const [filled, places] = [this.#filled(kind), this.#data.places[kind]];
    let refusal = "";
    if (filled.includes(id)) this.#rest(id);
    else if (this.#strength(id) < least) refusal = words("page.campaign.too-weak", { least });
    else if (filled.length >= places && places > 1) refusal = words("page.campaign.no-place");
    else {
      if (filled.length >= places) this.#rest(filled[0]); // a single place changes hands
      this.muster.fielded.push(id);
    }
    this.#changed();
    if (refusal) toast(refusal);
  }

  /** @param {string} id */
  #rest(id) {
    this.muster.fielded = this.muster.fielded.filter((other) => other !== id);
  }

  #changed() {
    toast();
    keepDraft(this.#data, this.muster);
    this.#draw();
  }

  #draw() {
    for (const [id, row] of this.#rows) this.#drawUnit(id, row);
    let empty = 0;
    for (const label of document.querySelectorAll("h3 [data-kind]")) {
      const kind = label.getAttribute("data-kind") ?? "";
      const [filled, places] = [this.#filled(kind).length, this.#data.places[kind]];
      empty += places - filled;
      fill(label, words("page.campaign.filled", { filled, places }));
      label.classList.toggle("short", filled < places);
    }
    const left = words("page.campaign.left", { count: this.#left });
    fill(
      find("#tally"),
      left,
      " ",
      empty > 0 && words("page.campaign.stand-ins", { count: empty }),
    );
  }

  /**
   * @param {string} id
   * @param {Element} row
   */
  #drawUnit(id, row) {
    const [unit, strength] = [this.#data.units[id], this.#strength(id)];
    const box = row.querySelector("input");
    if (box) box.checked = this.muster.fielded.includes(id);
    row.classList.toggle("fielded", box?.checked ?? false);
    row.querySelectorAll(".pips i").forEach((pip, n) => {
      pip.className = n < unit.strength ? "on" : n < strength ? "new" : "";
    });
    for (const number of row.querySelectorAll("[data-strength]")) fill(number, String(strength));
    // Not `disabled`, which would take the keyboard off the button.
    const [fewer, more] = row.querySelectorAll("[data-add]");
    if (!more) return;
    set(fewer, { "aria-disabled": String(strength === unit.strength) });
    set(more, { "aria-disabled": String(strength === unit.full || !this.#left) });
  }
}
