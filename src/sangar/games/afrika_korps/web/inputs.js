// The player's taps, drags and presses, taken one at a time. Each waits for the replies to those
// before it, so it means on a slow line what it would have meant on a quick one.

import { toast } from "/web/shell/dialogs.js";
import { words } from "/web/shell/words.js";

export class Inputs {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** Changes when the inputs that still wait are given up. */
  #round = 0;
  /** @type {unknown} */
  #failure = null;
  #settled;
  #question;

  /**
   * @param {() => Promise<void>} settled Until no order is on its way, and the board is ready.
   * @param {() => string} question Changes when the decision passes to the other side.
   */
  constructor(settled, question) {
    this.#settled = settled;
    this.#question = question;
  }

  /** @param {() => unknown} input */
  async take(input) {
    const [round, question] = [this.#round, this.#question()];
    const done = this.#last.then(async () => {
      await this.#settled();
      if (round !== this.#round) return;
      if (question === this.#question()) await input();
      else toast(words("page.hex.taps-dropped"));
    });
    this.#last = done.catch((error) => this.drop(error));
    await done; // a promise of its own, so that a refusal is still unhandled and is shown
  }

  /**
   * Those that wait were made for a board that will not come about.
   * @param {unknown} [failure]
   */
  drop(failure = null) {
    this.#round += 1;
    this.#failure = failure;
  }

  /** Until all the inputs so far are done. It fails if one did, and runs before any later one. */
  async idle() {
    const [round, before] = [this.#round, this.#last];
    this.#last = before.then(() => new Promise((resume) => setTimeout(resume)));
    await before;
    if (round !== this.#round && this.#failure) throw this.#failure;
  }
}
