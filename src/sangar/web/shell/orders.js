// The changes that a player makes to the game, sent one at a time.

import { agrees, toast } from "./dialogs.js";
import { set } from "./dom.js";
import { words } from "./words.js";

export class Orders {
  #sitting;
  #sideNames;
  #changed;

  /**
   * @param {import("./sitting.js").Sitting} sitting
   * @param {Record<string, string>} sideNames
   * @param {() => void} changed
   */
  constructor(sitting, sideNames, changed) {
    this.#sitting = sitting;
    this.#sideNames = sideNames;
    this.#changed = changed;
  }

  /** @param {string[]} orders */
  async give(orders) {
    const { connection, playback, timeline } = this.#sitting;
    if (!playback.atPresent) {
      // A typed order can come while the board shows the past, or is still catching up.
      playback.lookAt(timeline.last);
      await playback.caughtUp;
    }
    await this.#send(() => connection.give(orders));
  }

  /** @param {number[]} faces */
  giveDice(faces) {
    return this.#send(() => this.#sitting.connection.change("dice", { faces }));
  }

  async confirm() {
    const { panel, playback, situation, timeline } = this.#sitting;
    if (playback.lookingBack) return playback.lookAt(timeline.last);
    const { card } = panel;
    if (!situation.decision || !card?.orders || situation.sending) return;
    const sending = this.give(card.orders);
    card.confirmed?.(sending);
    await sending;
  }

  async undo() {
    const { board, connection, panel, situation } = this.#sitting;
    if (!situation.decision) return;
    if (panel.card?.orders) board.cancel();
    else if (situation.view?.can_undo) await this.#send(() => connection.change("undo"));
  }

  async end() {
    const { board, situation } = this.#sitting;
    const label = situation.decision?.end?.label;
    await board.settle();
    const end = situation.decision?.end;
    if (!end || end.label !== label) return; // settling ended the phase
    const question = end.warning && words("page.end-anyway", { warning: end.warning });
    await (question ? this.#giveIfAgreed(end.order, question, end.label) : this.give([end.order]));
  }

  async concede() {
    const { company, connection, situation } = this.#sitting;
    const [{ ours }, { acting }] = [company, situation];
    const side = ours.includes(acting) ? acting : ours[0];
    if (!side) return;
    const question = words("page.concede-question", { side: this.#sideNames[side] });
    if (!(await agrees(question, words("page.concede")))) return;
    // At a shared screen it would now be the other side that conceded.
    if (ours.length > 1 && acting !== situation.acting) toast(words("page.moved-on"));
    else await this.#send(() => connection.change("concede"));
  }

  /** Leaves the rest of this phase to the computer. */
  delegate() {
    const { situation } = this.#sitting;
    situation.delegated.add(situation.acting);
    this.#changed();
  }

  giveDelegated() {
    const { connection, situation } = this.#sitting;
    return this.#send(async () => {
      try {
        await connection.give([(await connection.ask("advice")).order]);
      } catch (error) {
        situation.delegated.clear();
        throw error;
      }
    });
  }

  /**
   * Another tab may play while the question is open, and the order would then mean something else.
   * @param {string} order
   * @param {string} question
   * @param {string} label
   */
  async #giveIfAgreed(order, question, label) {
    const { situation } = this.#sitting;
    const revision = situation.view?.revision;
    if (!(await agrees(question, label))) return;
    if (revision === situation.view?.revision) await this.give([order]);
    else toast(words("page.moved-on"));
  }

  /** @param {() => Promise<void>} request */
  async #send(request) {
    const { playback, situation } = this.#sitting;
    if (situation.sending) return; // a double click
    situation.sending = true;
    toast();
    set(document.body, { "data-state": situation.state });
    try {
      await request();
      await playback.caughtUp;
    } finally {
      situation.sending = false;
      this.#changed();
    }
  }
}
