// The ruler, the overlays of sight, threat and command, and standing orders.

import { lineOf, tapeOf } from "/web/boards/marks.js";
import { Toolbar } from "/web/boards/toolbar.js";
import { announce } from "/web/shell/announcements.js";
import { fill } from "/web/shell/dom.js";
import { words } from "/web/shell/words.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {Required<import("sangar/games/afrika_korps/standing_orders").StandingOrders>} Orders */
/** @typedef {Orders["usual"]} Policy */

const RULES = {
  ruler: "sight",
  sight: "sight",
  fire: "unled-advance",
  command: "command",
  standing: "standing-orders",
};
/** @type {Policy[]} */
const POLICIES = ["ask", "hold", 10, 25, 50];

export class Tools extends Toolbar {
  /** The first of two taps with the ruler. @type {Point | null} */
  #rulerStart = null;
  #shell;
  #scene;

  /**
   * @param {import("./board.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {() => void} changed
   */
  constructor(shell, scene, changed) {
    super("page.ak", RULES, changed);
    this.#shell = shell;
    this.#scene = scene;
  }

  /** Whether taps go to the tool. With the other tools, play goes on. */
  get takesPointer() {
    return this.held === "ruler" || this.held === "sight" || this.held === "standing";
  }

  get card() {
    const card = super.card;
    if (this.#shell.fogSide() && (this.held === "sight" || this.held === "fire"))
      card?.notes?.push({ text: words(`page.ak.${this.held}-in-fog`), rule: "fog-of-war" });
    return card;
  }

  async refresh() {
    const [held, scene] = [this.held, this.#scene];
    const ask = this.present && this.#shell.ask;
    const threat = held === "fire" && ask && (await ask("threat", { enemy: this.#shell.enemy() }));
    const command =
      held === "command" && ask && (await ask("command", { enemy: this.#shell.enemy() }));
    if (held !== this.held) return;
    this.#rulerStart = null;
    fill(scene.overlay);
    fill(scene.ruler);
    scene.mark("unled", command ? command.unled : []);
    if (held === "standing") await showStandingOrders(this.#shell, []);
    if (threat) {
      fill(
        scene.overlay,
        scene.grid.area(threat.bombardment, "bombardment", 0.16),
        scene.grid.area(threat.direct, "direct-fire"),
        scene.grid.area(threat.anti_tank, "anti-tank"),
      );
    } else if (command) {
      const links = command.links.map((hexes) => scene.centres(hexes));
      fill(
        scene.overlay,
        scene.grid.area(command.leaders, "command"),
        ...links.map(([from, to]) => lineOf(from, to, "command-link")),
      );
    }
  }

  /** @param {Point} at */
  async tap(at) {
    const { grid, layout } = this.#scene;
    const hex = grid.hexAt(at);
    if (hex && this.held === "standing") {
      const own = this.#scene
        .stack(hex)
        .filter((id) => this.#scene.sideOf(id) !== this.#shell.enemy());
      await showStandingOrders(
        this.#shell,
        own.filter((id) => !layout.pieces[id].leader),
      );
    } else if (hex && this.held === "ruler") {
      const start = this.#rulerStart;
      this.#rulerStart = start ? null : at;
      if (start) await this.grab(start)?.drop(at);
      else fill(this.#scene.ruler, grid.area([hex], "pointed"));
    } else if (hex && this.held === "sight") {
      const seen = new Set((await this.#shell.ask("sight", { hex })).seen);
      const unseen = grid.hexes.filter((other) => !seen.has(other));
      if (this.held === "sight")
        fill(this.#scene.overlay, grid.area(unseen, "unseen"), grid.area([hex], "pointed"));
    }
  }

  /**
   * @param {Point} at
   * @returns {import("/web/shell/types.js").Drag | null}
   */
  grab(at) {
    const { grid, ruler } = this.#scene;
    const hex = grid.hexAt(at);
    if (this.held !== "ruler" || !hex) return null;
    this.#rulerStart = null;
    let last = hex;
    /** @param {Point} point */
    const measure = async (point) => {
      const to = grid.hexAt(point);
      if (!to || to === last) return;
      last = to;
      const { text, blockers } = await this.#shell.ask("line", { hex, to });
      if (to !== last || this.held !== "ruler") return;
      fill(ruler, grid.area(blockers, "blocker"), tapeOf(grid.centre(hex), grid.centre(to), text));
    };
    /** @param {Point} point */
    const drop = (point) => measure(point).then(() => announce(ruler.textContent ?? ""));
    return { move: measure, drop, cancel: () => fill(ruler) };
  }
}

/**
 * Shows the card on which a seat gives its standing orders for opportunity fire.
 * @param {import("./board.js").Shell} shell
 * @param {string[]} units The units to offer an exception for, besides those that have one.
 * @param {Orders} [change] Saved first.
 * @returns {Promise<void>}
 */
async function showStandingOrders(shell, units, change) {
  const reply = await shell.standingOrders(change);
  const [side, orders] = [reply.side, /** @type {Orders} */ (reply.orders)];
  const save = (/** @type {Orders} */ changed) => showStandingOrders(shell, units, changed);

  const usual = policyPicker(words("page.ak.all-units"), POLICIES, orders.usual, (usual) =>
    save({ ...orders, usual }),
  );
  const exceptions = [...new Set([...units, ...Object.keys(orders.exceptions)])].map((id) => {
    const { [id]: own = null, ...others } = orders.exceptions;
    return policyPicker(shell.data.names.piece[id], [null, ...POLICIES], own, (policy) =>
      save({
        ...orders,
        exceptions: policy === null ? others : { ...orders.exceptions, [id]: policy },
      }),
    );
  });
  const notes = [{ text: words("page.ak.standing-help"), rule: "standing-orders" }];
  if (shell.data.layout.fog_of_war)
    notes.push({ text: words("page.ak.standing-in-fog"), rule: "fog-of-war" });
  shell.showCard({
    title: words("page.ak.standing-title", { side: shell.data.names.side[side] }),
    side,
    pickers: [usual, ...exceptions],
    notes,
    hint: words("page.ak.standing-hint"),
  });
}

/**
 * @template {Policy | null} P Null stands for the side's usual policy.
 * @param {string} label
 * @param {P[]} policies
 * @param {P} chosen
 * @param {(policy: P) => unknown} pick
 * @returns {import("/web/shell/types.js").Picker}
 */
function policyPicker(label, policies, chosen, pick) {
  const options = policies.map((policy) => ({
    label:
      typeof policy === "number"
        ? words("page.ak.threshold", { percent: policy })
        : words(`page.ak.${policy ?? "usual"}`),
    on: policy === chosen,
    pick: () => pick(policy),
  }));
  return { label, options };
}
