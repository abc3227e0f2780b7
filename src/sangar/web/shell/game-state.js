// The latest view from the server, and whether the people at this screen may act on it yet.

/** @typedef {import("./types.js").GameView} GameView */

export class GameState {
  /** @type {GameView | null} */
  view = null;
  /** A change is being sent, or its result is still being animated. */
  sending = false;
  /** Sides whose present phase the computer is playing for them. @type {Set<string>} */
  delegated = new Set();
  #playback;
  #players;

  /**
   * @param {import("./playback.js").Playback} playback
   * @param {import("./players.js").Players} players
   */
  constructor(playback, players) {
    this.#playback = playback;
    this.#players = players;
  }

  /** The side to act, or "". */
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
    return this.delegating || (this.#players.isComputer(this.acting) && !this.view?.wanted);
  }

  get state() {
    const { atPresent, lookingBack } = this.#playback;
    if (lookingBack) return "looking-back";
    if (atPresent && this.view?.report) return "over";
    if (atPresent && this.view?.wanted && !this.sending) return "throwing";
    return this.asked && !this.sending ? "deciding" : "waiting";
  }

  /** The catalogue code of the prompt to show while there is no decision. */
  get waitingFor() {
    if (!this.#playback.atPresent) return "page.playing";
    if (this.view?.wanted) return "page.throwing";
    return this.thinking ? "page.thinking" : "page.deciding";
  }
}
