// Aiming the selected unit: its targets, and the odds against one of them.

import { fill } from "../../shell/dom.js";
import { words } from "../../shell/words.js";
import { lineOf } from "../marks.js";
import { Ghosts } from "./ghost.js";

/** @typedef {import("../../shell/types.js").Point} Point */
/**
 * @typedef {import("../../shell/types.js").Card & {
 *   lines: [Point, Point][],
 *   ghost?: Point[],
 *   weapons: {id: string, name: string, on: boolean}[],
 * }} Aim
 */

export class Aiming {
  /** @type {string | null} */
  target = null;
  /** The enemy whose odds or card are on show. @type {string | null} */
  lookingAt = null;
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
    this.target = null;
    this.#draw(null);
  }

  /**
   * @param {string} target
   * @param {string[]} [weapons] Without them, all that can fire.
   */
  async aim(target, weapons = []) {
    /** @type {Aim} */
    const aim = await this.#shell.ask("aim", { unit: this.#unit, target, weapons });
    if (this.#closed) return;
    this.target = this.lookingAt = target;
    this.#draw(aim);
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
    const label = words("page.table.see-card", { unit: target.toUpperCase() });
    const asides = [{ label, run: () => this.#look(target) }];
    this.#shell.showCard({ ...aim, hint, asides, toggles: toggles.length > 1 ? toggles : [] });
  }

  /**
   * An enemy that cannot be attacked shows its card, beside the reason.
   * @param {string} enemy
   */
  async aimOrLook(enemy) {
    try {
      await this.aim(enemy);
    } catch (refusal) {
      await this.#look(enemy);
      throw refusal;
    }
  }

  /** @param {string} enemy */
  async #look(enemy) {
    const card = await this.#shell.ask("unit", { unit: enemy });
    if (this.#closed) return;
    [this.target, this.lookingAt] = [null, enemy];
    this.#draw(null);
    this.#shell.showCard(card);
  }

  /** @param {Aim | null} aim */
  #draw(aim) {
    const scene = this.#scene;
    scene.mark("aimed", [this.target]);
    const lines = (aim?.lines ?? []).map(([from, to]) => lineOf(from, to, "sightline"));
    const ghosts = new Ghosts(scene);
    ghosts.show(aim?.ghost ? { [this.#unit]: aim.ghost } : {});
    fill(scene.under, ...lines, ghosts.element);
  }

  /** @param {Record<string, string>} targets */
  #label(targets) {
    this.#scene.mark("target", Object.keys(targets));
    for (const [id, troop] of this.#scene.troops) troop.label(targets[id] ?? "");
    this.#scene.hangTags();
  }
}
