// Where the game stands for the people at this screen: what the server last sent, and whether
// they may answer it yet.

/** @typedef {import("./types.js").View} View */

export class GameState {
  /** @type {View | null} */
  view = null;
  /** A change is on its way to the server, or its result is still being acted out. */
  sending = false;
  /** Sides whose present phase the computer is playing for them. @type {Set<string>} */
  delegated = new Set();
  #playback;
  #company;

  /**
   * @param {import("./playback.js").Playback} playback
   * @param {import("./players.js").Players} company
   */
  constructor(playback, company) {
    this.#playback = playback;
    this.#company = company;
  }

  /** The side to act, or nothing. */
  get acting() {
    return this.view?.summary.to_act ?? "";
  }

  /** What may be decided now, once the board has caught up. */
  get decision() {
    return (this.#playback.atPresent && this.view?.decision) || null;
  }

  get delegating() {
    return Boolean(this.decision?.delegate) && this.delegated.has(this.acting);
  }

  /** The decision, unless the player has left it to the computer. */
  get asked() {
    return this.delegating ? null : this.decision;
  }

  get thinking() {
    return this.delegating || (this.#company.isComputer(this.acting) && !this.view?.wanted);
  }

  get state() {
    const { atPresent, lookingBack } = this.#playback;
    if (lookingBack) return "looking-back";
    if (atPresent && this.view?.report) return "over";
    if (atPresent && this.view?.wanted && !this.sending) return "throwing";
    return this.asked && !this.sending ? "deciding" : "waiting";
  }

  /** The code of what the side to act is doing, while nothing is asked of us. */
  get waitingFor() {
    if (!this.#playback.atPresent) return "page.playing";
    if (this.view?.wanted) return "page.throwing";
    return this.thinking ? "page.thinking" : "page.deciding";
  }
}
