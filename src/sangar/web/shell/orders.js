// Sends the player's orders, dice, undos and concession, one at a time.

import { confirmDialog, toast } from "./dialogs.js";
import { set } from "./dom.js";
import { ServerError } from "./requests.js";
import { words } from "./words.js";

const DOUBLE_CLICK_MILLISECONDS = 500;
const UNREAD_MILLISECONDS = 400;

export class Orders {
  #sent = Promise.resolve();
  #sentAt = 0;
  #ending = false;
  #failures = 0;
  #controller;
  #sideNames;
  #changed;

  /**
   * @param {import("./game-controller.js").GameController} controller
   * @param {Record<string, string>} sideNames
   * @param {() => void} changed
   */
  constructor(controller, sideNames, changed) {
    this.#controller = controller;
    this.#sideNames = sideNames;
    this.#changed = changed;
  }

  /** Resolves when no order is being sent or animated, whether or not it succeeded. */
  async sent() {
    while (this.#controller.gameState.sending) await this.#sent;
  }

  /**
   * Gives a typed order, after any that is pending. `concede` works out of turn.
   * @param {string} order
   */
  async type(order) {
    const { players, gameState } = this.#controller;
    if (order.trim().toLowerCase() === "concede" && players.seated && !gameState.decision)
      return this.concede();
    if (await this.#isStillOurTurn()) await this.give([order]);
    else throw new ServerError(words("page.held-back"), 409);
  }

  /** @param {string[]} orders */
  async give(orders) {
    const { connection, playback, timeline } = this.#controller;
    if (!playback.atPresent) {
      // A typed order can come while the board shows the past, or is still catching up.
      playback.lookAt(timeline.last);
      await playback.caughtUp;
    }
    await this.#send(() => connection.give(orders));
  }

  /** @param {number[]} faces */
  giveDice(faces) {
    return this.#send(() => this.#controller.connection.change("dice", { faces }));
  }

  /** Confirms once the board has its proposal, since the button may be pressed sooner. */
  async confirmWhenIdle() {
    const { board, panel } = this.#controller;
    const seen = panel.card;
    await board.idle?.();
    // Odds or a warning that came only after the press have yet to be read.
    const { card } = panel;
    if (card?.title === seen?.title || !(card?.charts || card?.why)) await this.confirm();
  }

  async confirm() {
    const { panel, playback, gameState, timeline } = this.#controller;
    if (playback.lookingBack) return playback.lookAt(timeline.last);
    const { card } = panel;
    if (!gameState.decision || !card?.orders || gameState.sending) return;
    if (card.unprompted && panel.cardAge < UNREAD_MILLISECONDS) return;
    const sending = this.give(card.orders);
    card.confirmed?.(sending);
    await sending;
  }

  async undo() {
    const { board, connection, panel, gameState } = this.#controller;
    if (!(await this.#isStillOurTurn()) || !gameState.decision) return;
    const undoable = gameState.view?.can_undo;
    if (panel.card?.orders && !(panel.card.unprompted && undoable)) board.cancel();
    else if (undoable) await this.#send(() => connection.change("undo"));
  }

  async end() {
    if (this.#ending) return; // a second press would end the next phase as well
    this.#ending = true;
    try {
      await this.#end();
    } finally {
      this.#ending = false;
    }
  }

  /** The second half of "Move and end". Its card has said who stays, so nothing more is asked. */
  async endAsAsked() {
    const { gameState } = this.#controller;
    const revision = gameState.view?.revision;
    await this.sent();
    const end = gameState.decision?.end;
    if (end && revision === gameState.view?.revision) await this.give([end.order]);
  }

  async #end() {
    const { board, gameState } = this.#controller;
    const label = gameState.view?.decision?.end?.label;
    if (!(await this.#isStillOurTurn())) return;
    await board.confirmPending();
    const end = gameState.decision?.end;
    if (!end || end.label !== label) return; // the pending order ended the phase
    const question = end.warning && words("page.end-anyway", { warning: end.warning });
    await (question ? this.#giveIfAgreed(end.order, question, end.label) : this.give([end.order]));
  }

  async concede() {
    const { players, connection, gameState } = this.#controller;
    const sides = players.ours.length ? players.ours : players.held;
    const side = sides.includes(gameState.acting) ? gameState.acting : sides[0];
    if (!side) return;
    const code = players.hasPartners ? "page.team.concede-question" : "page.concede-question";
    const question = words(code, { side: this.#sideNames[side] });
    if (!(await confirmDialog(question, words("page.concede")))) return;
    // At a shared screen, another tab has played and the question is out of date.
    if (players.ours.length > 1 && side !== gameState.acting) toast(words("page.moved-on"));
    else await connection.change("concede", { side });
  }

  /** Leaves the rest of this phase to the computer. */
  delegate() {
    const { gameState } = this.#controller;
    gameState.delegated.add(gameState.acting);
    this.#changed();
  }

  giveDelegated() {
    const { connection, gameState } = this.#controller;
    return this.#send(async () => {
      try {
        /** @type {import("sangar/server/payloads").Advice} */
        const advice = await connection.ask("advice");
        const { review, end } = gameState.decision ?? {};
        if (review && advice.order === end?.order) gameState.delegated.clear();
        else await connection.give([advice.order]);
      } catch (error) {
        gameState.delegated.clear();
        throw error;
      }
    });
  }

  /**
   * Asks first, and drops the order if another tab has played while the dialog was open.
   * @param {string} order
   * @param {string} question
   * @param {string} label
   */
  async #giveIfAgreed(order, question, label) {
    const { gameState } = this.#controller;
    const revision = gameState.view?.revision;
    if (!(await confirmDialog(question, label))) return;
    if (revision === gameState.view?.revision) await this.give([order]);
    else toast(words("page.moved-on"));
  }

  /** Waits for pending orders. False if one failed or the turn has passed. */
  async #isStillOurTurn() {
    const { board, gameState, timeline } = this.#controller;
    const [{ acting }, last] = [gameState, timeline.last];
    const failures = this.#failures;
    await board.idle?.();
    await this.sent();
    if (failures !== this.#failures) return false;
    const since = timeline.entries.slice(last + 1);
    return gameState.acting === acting && since.every((e) => e.follows || e.side === acting);
  }

  /** @param {() => Promise<void>} request */
  async #send(request) {
    const { playback, gameState } = this.#controller;
    if (gameState.sending) {
      if (performance.now() - this.#sentAt > DOUBLE_CLICK_MILLISECONDS) toast(words("page.busy"));
      return;
    }
    let done = () => {};
    this.#sent = new Promise((resolve) => (done = resolve));
    this.#sentAt = performance.now();
    gameState.sending = true;
    toast();
    set(document.body, { "data-state": gameState.state });
    try {
      await request();
      await playback.caughtUp;
    } catch (error) {
      this.#failures++;
      throw error;
    } finally {
      gameState.sending = false;
      done();
      this.#changed();
    }
  }
}
