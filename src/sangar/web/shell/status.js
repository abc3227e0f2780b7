// The status around the board: the turn, the score, the prompt, the buttons and the end screen.

import { announce } from "./announcements.js";
import { tableOf } from "./card.js";
import { dialog } from "./dialogs.js";
import { diceTray } from "./dice-entry.js";
import { fill, find, html, set } from "./dom.js";
import { showScore } from "./score.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").GameData} GameData */
/** @typedef {import("./types.js").Summary} Summary */
/** @typedef {import("./types.js").Action} Action */

export class GameStatus {
  #endShown = false;
  /** The prompt that a screen reader last heard. */
  #announced = "";
  #controller;
  #data;

  /**
   * @param {import("./game-controller.js").GameController} controller
   * @param {import("./types.js").GameData} data
   */
  constructor(controller, data) {
    this.#controller = controller;
    this.#data = data;
  }

  /** @param {import("./types.js").GameView} view */
  showStatus(view) {
    const { fog, playback, gameState, summary, timeline } = this.#controller;
    find("#game-name").textContent = view.name;
    showClock(this.#data, summary);
    showScore(this.#data, summary, fog.side !== null);
    Object.assign(find("#moment"), { max: timeline.last, value: playback.shown });
    this.#showPrompt();
    this.#announcePrompt();
    set(document.body, { "data-phase": summary.phase, "data-state": gameState.state });
    document.body.classList.toggle("thinking", playback.atPresent && gameState.thinking);
  }

  /**
   * Shows the choices, the dice to throw or the result. Called once for each new position.
   * @param {import("./types.js").GameView} view
   */
  offer({ wanted, report }) {
    const { orders, playback, gameState } = this.#controller;
    const tray = playback.atPresent && wanted && diceTray(wanted, (dice) => orders.giveDice(dice));
    const input = fill(find("#dice-entry"), tray).querySelector("input");
    if (matchMedia("(pointer: fine)").matches) input?.focus();
    showChoices(gameState.asked?.choices, (order) => orders.give([order]));
    if (playback.atPresent && report && !this.#endShown) this.#showEnding();
  }

  showButtons() {
    const { panel, playback, gameState } = this.#controller;
    const { asked, view } = gameState;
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
    const { connection, playback, gameState, summary } = this.#controller;
    const [data, { to_act, result }] = [this.#data, summary];
    if (!connection.connected) showPrompt(data, null, words("page.offline"));
    else if (playback.lookingBack) showPrompt(data, null, words("page.looking-back"));
    else if (result) showPrompt(data, null, resultText(data, summary));
    else showPrompt(data, to_act, gameState.asked?.prompt ?? this.#waitingText());
  }

  #waitingText() {
    const { fog, gameState, summary } = this.#controller;
    const doing = gameState.waitingFor;
    const hidden = fog.side && fog.side !== summary.to_act && !fog.incomingSide;
    return hidden ? words("page.fog.waiting", { doing }) : doing;
  }

  /** Announces each new decision once. The log announces what happens in between. */
  #announcePrompt() {
    const { players, connection, playback, gameState, summary } = this.#controller;
    const passing = !playback.lookingBack && (!playback.atPresent || gameState.thinking);
    if (connection.connected && passing) {
      if (players.isOpponent(gameState.acting) || players.isOpponent(summary.to_act))
        this.#announced = "";
      return;
    }
    const [side, text] = [...find("#prompt").children].map((part) => part.textContent);
    const { choices = [], extra } = gameState.asked ?? {};
    const labels = [...choices, ...(extra ? [extra] : [])].map(({ label }) => label).join(", ");
    const phase = this.#data.layout.phases[summary.phase];
    const prompt = text ? `${side}, ${phase}. ${text}` : (side ?? "");
    if (this.#announced === (this.#announced = prompt)) return;
    announce(labels ? `${prompt} ${words("page.spoken.offers", { labels })}` : prompt);
  }

  /** @returns {import("./types.js").Action | null} */
  #extraButton() {
    const { connection, fog, orders, players, playback, gameState } = this.#controller;
    if (playback.lookingBack)
      return fog.isLive ? null : { label: words("page.play-on"), run: () => this.#branch() };
    if (gameState.state === "over")
      return { label: words("page.result"), run: () => this.#showEnding() };
    if (players.mayResume && playback.atPresent)
      return { label: words("page.team.resume"), run: () => connection.change("resume") };
    if (!gameState.asked) {
      const canSkip = !playback.atPresent || gameState.thinking;
      return canSkip ? { label: words("page.skip"), run: () => playback.skip() } : null;
    }
    const { card } = this.#controller.panel;
    if (card?.orders && card.extra) return card.extra;
    const { extra, delegate } = gameState.asked;
    if (extra) return { label: extra.label, run: () => orders.give([extra.order]) };
    return delegate ? { label: delegate, run: () => orders.delegate() } : null;
  }

  async #branch() {
    const { connection, fog, playback } = this.#controller;
    /** @type {import("sangar/server/payloads").GameId} */
    const { id } = await connection.make("branches", { moment: playback.shown, of: fog.replayOf });
    location.assign(`/games/${id}`);
  }

  async #showEnding() {
    const { players, panel, playback, gameState, timeline } = this.#controller;
    const { summary, report } = gameState.view ?? {};
    if (!summary?.result || !report) return;
    this.#endShown = true;
    const reason = timeline.entries[timeline.last].events.at(-1)?.text ?? "";
    const answer = await showEnding(this.#data, players, summary, reason, report);
    if (answer === "rematch") await players.rematch();
    if (answer === "new") location.assign("/");
    if (answer === "campaign") location.assign(`/campaigns/${this.#data.campaign}`);
    if (answer === "review") location.assign(`/games/${this.#data.id}/review`);
    if (answer !== "step") return;
    playback.lookAt(0);
    panel.open("log");
  }
}

/**
 * @param {GameData} data
 * @param {Summary} summary
 */
function showClock({ layout }, { turn, turns, phase }) {
  const steps = (layout.sequence.includes(phase) ? layout.sequence : [phase]).map((step) =>
    html("span", { class: "step", "aria-current": step === phase && "step" }, layout.phases[step]),
  );
  fill(find("#clock"), html("b", {}, words("page.turn", { turn, turns })), ...steps);
}

/**
 * @param {GameData} data
 * @param {string | null} side
 * @param {string} text
 */
function showPrompt({ layout, names }, side, text) {
  const prompt = find("#prompt");
  const name = side ? names.side[side] : "";
  const badge = side && html("b", { class: "side", "--side": layout.colours[side] }, name);
  fill(prompt, badge, " ", html("span", {}, text));
}

/**
 * A button with no label is disabled. It keeps its place either way.
 * @param {{hint: boolean, undo: boolean, confirm?: string, end?: string, extra: Action | null}} buttons
 */
function showButtons({ hint, undo, confirm, end, extra }) {
  set(find("#hint"), { disabled: !hint });
  set(find("#undo"), { disabled: !undo });
  fill(set(find("#confirm"), { disabled: !confirm }), confirm ?? words("page.confirm"));
  fill(set(find("#end"), { disabled: !end }), end ?? words("page.end"));
  fill(set(find("#extra"), { hidden: !extra }), extra?.label).onclick = extra && extra.run;
}

/**
 * @param {import("./types.js").Decision["choices"]} choices
 * @param {(order: string) => unknown} give
 */
function showChoices(choices = [], give) {
  const buttons = choices.map(({ order, label, detail }) =>
    html(
      "button",
      { "data-order": order, onclick: () => give(order) },
      html("strong", {}, label),
      html("small", {}, detail),
    ),
  );
  fill(find("#choices"), ...buttons);
}

/**
 * @param {import("./types.js").GameData} data
 * @param {Summary} summary
 */
function resultText({ names }, { result, level }) {
  return result && result in names.side
    ? words(level ? `page.level.${level}.wins` : "page.wins", { side: names.side[result] })
    : words("page.draw");
}

/**
 * @param {import("./types.js").GameData} data
 * @param {import("./players.js").Players} players
 * @param {Summary} summary
 * @param {string} reason
 * @param {import("sangar/interfaces/payloads").Table} report
 * @returns {Promise<string>} "campaign", "review", "step", "rematch", "new", or nothing.
 */
function showEnding(data, { ours, seated, isUmpire }, summary, reason, report) {
  const [result, level] = [summary.result ?? "", summary.level];
  const personal = result in data.names.side && ours.length === 1;
  const [victory, defeat] = level
    ? [`page.level.${level}.victory`, `page.level.${level}.defeat`]
    : ["page.victory", "page.defeat"];
  const outcome = words(ours.includes(result) ? victory : defeat);
  const banner = html(
    "header",
    { "--side": data.layout.colours[result] },
    html("h2", {}, personal ? outcome : resultText(data, summary)),
    html("p", {}, reason),
  );
  const answers = [
    ...(data.campaign ? [{ value: "campaign", label: words("page.campaign.go-on") }] : []),
    { value: "review", label: words("page.review-game.open") },
    { value: "step", label: words("page.review") },
    ...((seated || isUmpire) && !data.campaign
      ? [{ value: "rematch", label: words("page.rematch") }]
      : []),
    ...(data.campaign ? [] : [{ value: "new", label: words("page.new-game") }]),
    { value: "", label: words("page.see-board") },
  ];
  const campaigns = html("a", { href: "/#campaigns" }, words("page.campaign.try"));
  const more = data.campaign ? [] : [html("small", { class: "more" }, campaigns)];
  return dialog(
    [banner, tableOf(report), html("small", {}, words("page.luck")), ...more],
    answers,
    "ending",
  );
}
