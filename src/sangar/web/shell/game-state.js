// The latest view from the server, and whether the people at this screen may act on it yet.

import { language, words } from "./words.js";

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
    return this.delegating || (this.#players.waitingForComputer && !this.view?.wanted);
  }

  get state() {
    const { atPresent, lookingBack } = this.#playback;
    if (lookingBack) return "looking-back";
    if (atPresent && this.view?.report) return "over";
    if (atPresent && this.view?.wanted && !this.sending) return "throwing";
    return this.asked && !this.sending ? "deciding" : "waiting";
  }

  /** The prompt to show while there is no decision. */
  get waitingFor() {
    const [queue, partners] = [this.view?.company.queue, this.#players.partnersDeciding];
    if (!this.#playback.atPresent) return words("page.playing");
    if (this.view?.wanted) return words("page.throwing");
    if (queue) return words("page.queue", { place: queue });
    if (this.thinking) return words("page.thinking");
    const names = new Intl.ListFormat(language).format(partners);
    return names ? words("page.team.waiting", { names }) : words("page.deciding");
  }
}
