// What stands around the board and changes with the game: the prompt, the buttons, the end screen.

import { showButtons, showChoices } from "./controls.js";
import { fill, find, set } from "./dom.js";
import { showEnding, verdict } from "./ending.js";
import { showClock, showPrompt } from "./status.js";
import { diceTray } from "./throwing.js";
import { say } from "./voice.js";
import { words } from "./words.js";

export class Frame {
  #endShown = false;
  /** The prompt that a screen reader last heard. */
  #told = "";
  #sitting;
  #data;

  /**
   * @param {import("./sitting.js").Sitting} sitting
   * @param {import("./types.js").GameData} data
   */
  constructor(sitting, data) {
    this.#sitting = sitting;
    this.#data = data;
  }

  /** @param {import("./types.js").View} view */
  showStatus(view) {
    const { playback, situation, summary, timeline } = this.#sitting;
    find("#game-name").textContent = view.name;
    showClock(this.#data, summary);
    Object.assign(find("#moment"), { max: timeline.last, value: playback.shown });
    this.#showPrompt();
    this.#tellPrompt();
    set(document.body, { "data-phase": summary.phase, "data-state": situation.state });
    document.body.classList.toggle("thinking", playback.atPresent && situation.thinking);
  }

  /**
   * Whatever is put before the player once: choices, dice to throw, or the result.
   * @param {import("./types.js").View} view
   */
  offer({ wanted, report }) {
    const { orders, playback, situation } = this.#sitting;
    const tray = playback.atPresent && wanted && diceTray(wanted, (dice) => orders.giveDice(dice));
    const input = fill(find("#throw"), tray).querySelector("input");
    if (matchMedia("(pointer: fine)").matches) input?.focus();
    showChoices(situation.asked?.choices, (order) => orders.give([order]));
    if (playback.atPresent && report && !this.#endShown) this.#showEnding();
  }

  showButtons() {
    const { panel, playback, situation } = this.#sitting;
    const { asked, view } = situation;
    const proposal = asked && panel.card?.orders ? panel.card : null;
    showButtons({
      hint: Boolean(asked),
      undo: Boolean(proposal || (asked && view?.can_undo)),
      confirm: playback.lookingBack ? words("page.to-present") : proposal?.confirm,
      end: asked?.end?.label,
      extra: this.#extraButton(),
    });
  }

  #showPrompt() {
    const { connection, playback, situation, summary } = this.#sitting;
    const [data, { to_act, result }] = [this.#data, summary];
    if (!connection.connected) showPrompt(data, null, words("page.offline"));
    else if (playback.lookingBack) showPrompt(data, null, words("page.looking-back"));
    else if (result) showPrompt(data, null, verdict(data, result));
    else showPrompt(data, to_act, situation.asked?.prompt ?? words(situation.waitingFor));
  }

  /** It is told once for each new question. The log tells what goes on in between. */
  #tellPrompt() {
    const { company, connection, playback, situation, summary } = this.#sitting;
    const passing = !playback.lookingBack && (!playback.atPresent || situation.thinking);
    if (connection.connected && passing) {
      if (company.isOthers(situation.acting) || company.isOthers(summary.to_act)) this.#told = "";
      return;
    }
    const [side, text] = [...find("#prompt").children].map((part) => part.textContent);
    const { choices = [], extra } = situation.asked ?? {};
    const labels = [...choices, ...(extra ? [extra] : [])].map(({ label }) => label).join(", ");
    const phase = this.#data.layout.phases[summary.phase];
    const prompt = text ? `${side}, ${phase}. ${text}` : (side ?? "");
    if (this.#told === (this.#told = prompt)) return;
    say(labels ? `${prompt} ${words("page.spoken.offers", { labels })}` : prompt);
  }

  /** @returns {import("./types.js").Action | null} */
  #extraButton() {
    const { orders, playback, situation } = this.#sitting;
    if (playback.lookingBack) return { label: words("page.play-on"), run: () => this.#playOn() };
    if (situation.state === "over")
      return { label: words("page.result"), run: () => this.#showEnding() };
    if (!situation.asked) {
      const hurries = !playback.atPresent || situation.thinking;
      return hurries ? { label: words("page.skip"), run: () => playback.skip() } : null;
    }
    const { extra, delegate } = situation.asked;
    if (extra) return { label: extra.label, run: () => orders.give([extra.order]) };
    return delegate ? { label: delegate, run: () => orders.delegate() } : null;
  }

  async #playOn() {
    const { connection, playback } = this.#sitting;
    const { id } = await connection.make("branches", { moment: playback.shown });
    location.assign(`/games/${id}`);
  }

  async #showEnding() {
    const { company, panel, playback, situation, timeline } = this.#sitting;
    const { summary, report } = situation.view ?? {};
    if (!summary?.result || !report) return;
    this.#endShown = true;
    const reason = timeline.entries[timeline.last].events.at(-1)?.text ?? "";
    const answer = await showEnding(this.#data, company, summary.result, reason, report);
    if (answer === "rematch") await company.rematch();
    if (answer === "new") location.assign("/");
    if (answer !== "review") return;
    playback.lookAt(0);
    panel.open("log");
  }
}
