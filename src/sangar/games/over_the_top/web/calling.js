// Calling a bombardment.

import { rounded } from "/web/boards/geometry.js";
import { fill } from "/web/shell/dom.js";
import { words } from "/web/shell/words.js";
import { templateOf } from "./scene.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("sangar/games/over_the_top/views/payloads").BombardmentOffer} Offer */

/** The player picks a kind of bombardment, taps where it should fall, and confirms. */
export class Calling {
  /** @type {Offer[]} */
  offers = [];
  /** @type {string | null} */
  #kind = null;
  /** @type {Point | null} */
  #at = null;
  /** Counts queries, so that a late answer to an earlier one is dropped. */
  #asked = 0;
  #shell;
  #scene;
  #take;

  /**
   * @param {import("./board.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {() => void} take Makes taps on the table come here.
   */
  constructor(shell, scene, take) {
    this.#shell = shell;
    this.#scene = scene;
    this.#take = take;
  }

  /** Forgets the place, and with `all` the kind too. */
  reset(all = false) {
    this.#asked += 1;
    this.#at = null;
    if (all || !this.#offer) this.#kind = null;
    fill(this.#scene.called);
  }

  get #offer() {
    return this.offers.find(({ id }) => id === this.#kind);
  }

  /** @returns {import("/web/shell/types.js").Card} */
  get card() {
    const idle = this.offers.length ? "page.ott.bombard-pick" : "page.ott.bombard-none";
    const text = words(this.#offer ? "page.ott.bombard-place" : idle);
    const notes = [{ text: this.#offer?.detail ?? text, rule: "bombardments" }];
    const hint = this.#offer ? text : undefined;
    return { title: words("page.ott.bombardments"), notes, hint, pickers: this.#pickers };
  }

  get #pickers() {
    const options = this.offers.map(({ id, label }) => ({
      label,
      on: id === this.#kind,
      pick: () => this.#pick(id),
    }));
    return options.length ? [{ label: words("page.ott.bombard-kind"), options }] : [];
  }

  /** @param {string} kind */
  #pick(kind) {
    const at = this.#at;
    this.#kind = kind;
    this.#take();
    return at && this.tap(at);
  }

  /** @param {Point} at */
  async tap(at) {
    const kind = (this.#kind ??= this.offers[0]?.id ?? null);
    if (!kind) return;
    this.reset();
    const asked = this.#asked;
    // Until the answer comes the card has no order, so Confirm cannot give an outdated one.
    this.#shell.showCard(this.card);
    const preview = await this.#shell.ask("call", { kind, at: rounded(at) });
    if (asked !== this.#asked) return;
    this.#at = at;
    const { colours } = this.#scene.layout;
    const ghosts = preview.templates.map((later, n) => templateOf(later, colours, n ? 0.25 : 0.75));
    fill(this.#scene.called, ...ghosts);
    const hint = words("page.ott.bombard-again");
    this.#shell.showCard({ ...preview, hint, pickers: this.#pickers });
  }
}
