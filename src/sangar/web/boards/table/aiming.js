// Aiming the selected unit: its targets, and the odds against one of them.

import { fill } from "../../shell/dom.js";
import { words } from "../../shell/words.js";
import { lineOf } from "../marks.js";

/** @typedef {import("../../shell/types.js").Point} Point */
/**
 * @typedef {import("../../shell/types.js").Card & {
 *   lines: [Point, Point][],
 *   weapons: {id: string, name: string, on: boolean}[],
 * }} Aim
 */

export class Aiming {
  /** @type {string | null} */
  target = null;
  #closed = false;
  #shell;
  #scene;
  #unit;

  /**
   * @param {import("../../shell/types.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {string} unit
   * @param {Record<string, string>} targets
   */
  constructor(shell, scene, unit, targets) {
    this.#shell = shell;
    this.#scene = scene;
    this.#unit = unit;
    this.#label(targets);
  }

  close() {
    this.#closed = true;
    this.#label({});
    this.#scene.mark("aimed", []);
    fill(this.#scene.effects);
  }

  /**
   * @param {string} target
   * @param {string[]} [weapons] Without them, all that can fire.
   */
  async aim(target, weapons = []) {
    /** @type {Aim} */
    const aim = await this.#shell.ask("aim", { unit: this.#unit, target, weapons });
    if (this.#closed) return;
    this.target = target;
    this.#scene.mark("aimed", [target]);
    fill(this.#scene.effects, ...aim.lines.map(([from, to]) => lineOf(from, to, "sightline")));
    const toggles = aim.weapons.map(({ id, name, on }) => {
      const others = aim.weapons.filter((weapon) => (weapon.id === id ? !on : weapon.on));
      return {
        label: name,
        on,
        change: () =>
          this.aim(
            target,
            others.map((weapon) => weapon.id),
          ),
      };
    });
    const hint = words("page.table.again-hint");
    this.#shell.showCard({ ...aim, hint, toggles: toggles.length > 1 ? toggles : [] });
  }

  /** @param {Record<string, string>} targets */
  #label(targets) {
    this.#scene.mark("target", Object.keys(targets));
    for (const [id, troop] of this.#scene.troops) troop.label(targets[id] ?? "");
    this.#scene.hangTags();
  }
}
