// Under fog of war, dims the ground that the viewer does not spot, and marks the viewer's pieces
// that a known enemy can see.

import { fill } from "/web/shell/dom.js";

export class Fog {
  /** The query for the position on the board. @type {import("./board.js").Queries["spotting"]["about"] | null} */
  #wanted = null;
  /** `#wanted` as JSON, when it was last drawn. */
  #drawn = "null";
  #loading = false;
  #shell;
  #scene;

  /**
   * @param {import("./board.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   */
  constructor(shell, scene) {
    this.#shell = shell;
    this.#scene = scene;
  }

  /** @param {import("sangar/games/afrika_korps/summary").Summary} summary */
  show(summary) {
    const side = this.#sideAt(summary);
    const own = Object.values(summary.pieces).filter((piece) => piece.side === side);
    const hexes = [...new Set(own.flatMap(({ at }) => at ?? []))].sort();
    const { turn, visibility, sandstorm = false } = summary;
    const smoke = Object.keys(summary.smoke ?? {});
    this.#wanted = side ? { turn, hexes, visibility, sandstorm, smoke } : null;
    // After a failed query the last picture stays, and the next position asks again.
    if (!this.#loading) this.#load().catch(() => {});
  }

  /** Only for the present position, since the server judges it. */
  async markPiecesInEnemyView() {
    const { summary } = this.#scene;
    if (!summary || !this.#sideAt(summary)) return this.clearMarks();
    const about = { enemy: this.#shell.enemy() };
    const reply = await this.#shell.ask("in-enemy-view", about).catch(() => null);
    if (summary === this.#scene.summary) this.#scene.mark("in-enemy-view", reply?.pieces ?? []);
  }

  clearMarks() {
    this.#scene.mark("in-enemy-view", []);
  }

  /**
   * The side whose view is shown. Nothing is spotted during set-up, and the end shows everything.
   * @param {import("sangar/games/afrika_korps/summary").Summary} summary
   */
  #sideAt({ phase }) {
    return phase === "setup" || phase === "over" ? null : this.#shell.fogSide();
  }

  /** One query at a time, so that fast playback skips the positions in between. */
  async #load() {
    const { grid, fog } = this.#scene;
    this.#loading = true;
    try {
      while (this.#drawn !== JSON.stringify(this.#wanted)) {
        const about = this.#wanted;
        const seen = new Set(about ? (await this.#shell.ask("spotting", about)).seen : grid.hexes);
        const unspotted = grid.hexes.filter((hex) => !seen.has(hex));
        fill(fog, about && grid.area(unspotted, "unspotted"));
        this.#drawn = JSON.stringify(about);
      }
    } finally {
      this.#loading = false;
    }
  }
}
