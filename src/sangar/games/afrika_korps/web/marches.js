// The destinations that groups keep from turn to turn, as far as the present decision lets them go.

import { Destinations } from "/web/boards/destinations.js";
import { drawDestinations } from "./highlights.js";

export class Marches {
  /** The pieces that can act. @type {string[]} */
  #ready = [];
  /** @type {Destinations<string>} */
  #destinations;
  #scene;

  /**
   * @param {import("./board.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   */
  constructor(shell, scene) {
    this.#destinations = new Destinations(shell.data);
    this.#scene = scene;
  }

  get enabled() {
    return this.#destinations.enabled;
  }

  /** @param {string[]} ready */
  offer(ready) {
    const { phase = "", pieces = {} } = this.#scene.summary ?? {};
    const moving = ["segment", "activation"].includes(phase);
    this.#ready = ready.filter((id) => moving && pieces[id].at && !pieces[id].spent);
    drawDestinations(this.#scene, this.#kept);
  }

  /** The first piece in each hex that has a destination. */
  get leaders() {
    const pieces = this.#kept.map(([id]) => id);
    const hexes = pieces.map((id) => this.#scene.hexOf(id));
    return pieces.filter((_, n) => hexes.indexOf(hexes[n]) === n);
  }

  /**
   * A piece's destination, and all who share it.
   * @param {string | null} piece
   */
  of(piece) {
    const kept = this.#kept;
    const hex = kept.find(([id]) => id === piece)?.[1];
    return hex ? { hex, marching: kept.flatMap(([id, to]) => (to === hex ? id : [])) } : null;
  }

  /**
   * @param {import("sangar/games/afrika_korps/views/payloads").MoveCard} move One just confirmed.
   * @param {boolean} wasKept Whether it was proposed from a kept destination.
   */
  record({ party = [], onward }, wasKept) {
    const ahead = onward ? party.map((id) => [id, onward]) : [];
    if (wasKept && !onward) this.#destinations.arrive(party, this.#turn);
    else this.#destinations.replace(party, Object.fromEntries(ahead));
  }

  /** @param {string[]} pieces */
  forget(pieces) {
    this.#destinations.replace(pieces);
    drawDestinations(this.#scene, this.#kept);
  }

  get #turn() {
    return this.#scene.summary?.turn ?? 0;
  }

  get #kept() {
    return this.#destinations.of(this.#ready, this.#turn);
  }
}
