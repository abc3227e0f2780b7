// Set-up: the formations' zones on the map, and the card on which to pick a formation or a defence.

import { labelOf } from "/web/boards/marks.js";
import { fill, svg } from "/web/shell/dom.js";
import { words } from "/web/shell/words.js";

/** @typedef {import("./board.js").Queries["defence"]["about"]["kind"]} DefenceKind */

const COLOURS = ["#0d8556", "#7a3fb0", "#b85500", "#0a6f9c", "#b0246b", "#55630f"];

export class Setup {
  /** What a tap on the map lays. With none, taps select and place pieces. @type {DefenceKind | null} */
  laying = null;
  /** @type {import("./board.js").Decision | null} */
  #decision = null;
  #layer = svg("g");
  #board;
  #shell;
  #scene;

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./board.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   */
  constructor(board, shell, scene) {
    this.#board = board;
    this.#shell = shell;
    this.#scene = scene;
    scene.overlay.after(this.#layer);
  }

  /** @param {import("./board.js").Decision | null} decision */
  offer(decision) {
    this.#decision = decision;
    if (decision && !decision.defences?.labels[this.laying ?? ""]) this.laying = null;
    this.#draw();
  }

  /** @returns {import("/web/shell/types.js").Card | null} */
  get card() {
    const { zones = [], defences } = this.#decision ?? {};
    if (!zones.length && !defences) return null;
    const tools = [["", words("page.ak.setup.pieces")], ...Object.entries(defences?.labels ?? {})];
    const options = tools.map(([kind, label]) => ({
      label,
      on: kind === (this.laying ?? ""),
      pick: () => this.#board.inputs.add(() => this.#pick(kind)),
    }));
    const formations = zones.map(({ name, pieces }) => ({
      label: `${name} (${pieces.length})`,
      on: false,
      pick: () => this.#board.inputs.add(() => this.#board.chooseFormation(pieces[0])),
    }));
    const help = this.laying === "mines" ? "mines" : this.laying ? "defence" : "formation";
    return {
      title: words("page.ak.setup.title"),
      pickers: [
        { label: words("page.ak.setup.tool"), options: defences ? options : [] },
        { label: words("page.ak.setup.formations"), options: this.laying ? [] : formations },
      ].filter((picker) => picker.options.length),
      notes: [{ text: words(`page.ak.setup.${help}`), rule: this.laying ? "defences" : "zones" }],
    };
  }

  /** Goes back to placing pieces. */
  stopLaying() {
    this.laying = null;
    this.#draw();
  }

  /** @param {string} hex */
  async lay(hex) {
    if (!this.laying) return;
    const { orders } = await this.#shell.ask("defence", { kind: this.laying, hex });
    this.#shell.showCard({ title: "", ...this.card, orders });
    await this.#shell.confirm();
  }

  /** @param {string} kind */
  #pick(kind) {
    this.laying = /** @type {DefenceKind} */ (kind) || null;
    this.#draw();
    this.#board.clear();
    const hexes = this.laying ? (this.#decision?.defences?.zone ?? []) : [];
    if (hexes.length) this.#shell.viewport.reveal(this.#scene.centres(hexes), 0);
  }

  #draw() {
    const { grid, layout } = this.#scene;
    const { zones = [], defences } = this.#decision ?? {};
    if (this.laying && defences) {
      const { zone } = defences;
      return fill(this.#layer, grid.area(zone, "zone open"), grid.outline(zone, "zone rim"));
    }
    /** How many labels each hex has so far. @type {Record<string, number>} */
    const labelled = {};
    /** @type {(n: number, ...parts: SVGElement[]) => SVGElement} */
    const coloured = (n, ...parts) =>
      svg("g", { class: "formation", "--zone": COLOURS[n % COLOURS.length] }, ...parts);
    const areas = zones.map(({ hexes }, n) =>
      coloured(n, grid.area(hexes, "zone"), grid.outline(hexes, "zone rim")),
    );
    const labels = zones.map(({ name, hexes }, n) => {
      const top = hexes.reduce((a, b) => (grid.centre(b)[1] < grid.centre(a)[1] ? b : a));
      const [x, y] = grid.centre(top);
      const line = (labelled[top] = (labelled[top] ?? 0) + 1);
      return coloured(n, labelOf([x, y + layout.radius * (line - 1.9)], name, "zone-name"));
    });
    fill(this.#layer, ...areas, ...labels);
  }
}
