// Fog of war on the game page: whose view is shown, the curtain between two players at one screen,
// and the replay of a finished game as each side saw it.

import { showModal } from "./dialogs.js";
import { fill, find, html, set } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").GameData} GameData */
/** @typedef {import("./types.js").GameView} GameView */

const TRUTH = "truth";

/**
 * The side that this page was opened for, from behind the curtain. It is removed from the address,
 * so that a reload brings the curtain back.
 */
export function takeSideFromAddress() {
  const side = new URLSearchParams(location.search).get("side");
  if (side) history.replaceState(null, "", location.pathname + location.hash);
  return side;
}

export class Fog {
  /** The replay shown, as the server names it. Null until the game is over. @type {string | null} */
  replayOf = null;
  /** The true number of each entry of that replay. @type {number[]} */
  #trueMoments = [];
  #replayRequested = false;
  #curtainTimer = 0;
  #select = find("#replay-of", HTMLSelectElement);
  #controller;
  #data;

  /**
   * @param {import("./game-controller.js").GameController} controller
   * @param {GameData} data
   */
  constructor(controller, data) {
    this.#controller = controller;
    this.#data = data;
    const sides = Object.entries(data.names.side).map(([value, side]) =>
      html("option", { value }, words("page.fog.replay.side", { side })),
    );
    fill(this.#select, html("option", { value: TRUTH }, words("page.fog.replay.truth")), ...sides);
    this.#select.addEventListener("change", () => this.#loadReplay(this.#select.value));
  }

  /** The side whose knowledge is on the board: "" for a spectator, null when nothing is hidden. */
  get side() {
    const { gameState, summary } = this.#controller;
    return gameState.view?.fog && !summary?.result ? this.logSide : null;
  }

  /** Like `side`, but for the log, which stays a side's own at the game's last moment. */
  get logSide() {
    if (this.replayOf) return this.replayOf === TRUTH ? null : this.replayOf;
    const fog = this.#controller.gameState.view?.fog;
    return fog ? (fog.side ?? "") : null;
  }

  /** Whether the game is under fog and not yet over. */
  get isLive() {
    const { view } = this.#controller.gameState;
    return Boolean(view?.fog && !view.summary.result);
  }

  /** The side that must take over this screen before play can go on, if any. */
  get incomingSide() {
    const { gameState, players } = this.#controller;
    const ours = this.isLive ? players.ours : [];
    const shown = gameState.view?.fog?.side ?? "";
    if (ours.includes(gameState.acting))
      return gameState.acting === shown ? null : gameState.acting;
    return ours.includes(shown) ? null : (ours[0] ?? null);
  }

  /** Loads the page again, with the same view. */
  reopen() {
    const { side } = this.#controller.connection;
    this.#controller.stop();
    if (side) location.replace(`${location.pathname}?${new URLSearchParams({ side })}`);
    else location.reload();
  }

  /** Called after each redraw. */
  update() {
    const { gameState, playback } = this.#controller;
    this.#showLabel();
    if (!gameState.view?.fog || !playback.atPresent) return;
    if (this.incomingSide) this.#scheduleCurtain();
    else if (!this.isLive && !this.#replayRequested) this.#loadReplay(TRUTH);
  }

  /**
   * Replaces the whole page, so that nothing of the outgoing side stays in it. The incoming side
   * gets a new page.
   */
  drawCurtain() {
    const side = this.incomingSide;
    this.#curtainTimer = 0;
    if (!side) return;
    this.#controller.stop();
    find("#page-data").remove();
    set(fill(document.body), { "data-state": "curtain", "data-phase": null });
    const curtain = curtainFor(this.#data, side);
    curtain.addEventListener("close", () => curtain.showModal()); // Esc must not dismiss it
    showModal(curtain);
  }

  /** The outgoing player first gets time to read the result of the last order. */
  #scheduleCurtain() {
    const { playback, timeline } = this.#controller;
    const delay = playback.readingTime(timeline.entries[timeline.last]);
    this.#curtainTimer ||= setTimeout(() => this.drawCurtain(), delay);
  }

  #showLabel() {
    const { side } = this;
    const name = side ? this.#data.names.side[side] : "";
    const kind = !side ? "spectator" : this.isLive ? "own" : "replay";
    const label = set(find("#fog-label"), { hidden: side === null });
    const text = words(`page.fog.shown.${kind}`, { side: name });
    fill(label, html("b", {}, words("page.fog.title")), " ", html("span", {}, text));
  }

  /** @param {string} of */
  async #loadReplay(of) {
    const { connection, playback, timeline } = this.#controller;
    this.#replayRequested = true;
    find("#replay").hidden = false;
    try {
      /** @type {import("sangar/server/payloads").Replay} */
      const { entries, moments } = await connection.ask("replay", undefined, { of });
      const now = playback.shown < timeline.last ? this.#trueMoments[playback.shown] : Infinity;
      const moment = moments.filter((number) => number <= (now ?? Infinity)).length - 1;
      [this.replayOf, this.#trueMoments] = [of, moments];
      this.#controller.showReplay(entries, moment);
    } finally {
      this.#select.value = this.replayOf ?? this.logSide ?? "";
    }
  }
}

/**
 * @param {GameData} data
 * @param {string} side
 */
function curtainFor({ names, layout }, side) {
  const name = names.side[side];
  // Replacing the history entry keeps Back from returning to the other side's page.
  const open = () => location.replace(`${location.pathname}?${new URLSearchParams({ side })}`);
  // The second click of a double one on End must not open it.
  const onclick = (/** @type {MouseEvent} */ click) => click.detail < 2 && open();
  return html(
    "dialog",
    { id: "curtain", "--side": layout.colours[side] },
    html("h2", { tabindex: -1, autofocus: true }, words("page.fog.curtain.title", { side: name })),
    html("p", {}, words("page.fog.curtain.detail")),
    html("button", { class: "primary", onclick }, words("page.fog.curtain.open", { side: name })),
    html("a", { class: "button quiet", href: "/" }, words("page.fog.curtain.leave")),
  );
}
