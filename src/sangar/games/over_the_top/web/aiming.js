// A selected unit that can shoot or charge: its targets, and the odds against one of them.

import { fill } from "/web/shell/dom.js";
import { ServerError } from "/web/shell/requests.js";
import { words } from "/web/shell/words.js";
import { lineOf } from "/web/boards/marks.js";
import { Ghosts } from "./ghosts.js";

/** @typedef {import("/web/shell/types.js").Point} Point */

/** @typedef {import("sangar/games/over_the_top/views/payloads").WeaponChoice} Weapon */
/** @typedef {import("sangar/games/over_the_top/views/payloads").AttackPreview} Aim */

export class AttackSelection {
  /** @type {string | null} */
  target = null;
  /** The enemy whose odds or card are on show. @type {string | null} */
  lookingAt = null;
  /** Resolves when the server has answered all that was asked. @type {Promise<unknown>} */
  answered = Promise.resolve();
  /** Counts queries, so that a late answer to an earlier one is dropped. */
  #asked = 0;
  /** @type {import("/web/shell/types.js").Card | null} */
  #card = null;
  #shell;
  #scene;
  #unit;

  /**
   * @param {import("./board.js").Shell} shell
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
    this.#asked += 1;
    this.#label({});
    this.target = null;
    this.#draw(null);
  }

  /** @param {string} target It is attacked with every weapon that can. */
  async aim(target) {
    const aim = await this.#latest(this.#shell.ask("aim", { unit: this.#unit, target }));
    if (aim) this.#showAim(target, aim);
  }

  /**
   * The ticks change at once, and stay as the player left them even if they cannot fire.
   * @param {string} target
   * @param {Aim} aim The last one.
   * @param {Weapon[]} ticked
   */
  async #choose(target, aim, ticked) {
    const toggles = this.#toggles(target, aim, ticked);
    const weapons = ticked.filter(({ on }) => on).map(({ id }) => id);
    this.#card = { ...this.#card, title: aim.title, toggles };
    try {
      const answer = await this.#latest(
        this.#shell.ask("aim", { unit: this.#unit, target, weapons }),
      );
      if (answer) this.#showAim(target, answer);
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      const why = { text: error.message, rule: error.rule };
      this.#draw({ ...aim, lines: [] });
      this.#show({ title: aim.title, side: aim.side, why, toggles });
    }
  }

  /**
   * Until the answer comes the card has no order, so Fire cannot give an outdated one.
   * @template T
   * @param {Promise<T>} answer
   * @returns {Promise<T | null>} Null if something else has been asked since.
   */
  async #latest(answer) {
    const asked = ++this.#asked;
    if (this.#card) this.#show({ ...this.#card, orders: undefined, confirm: undefined });
    const settled = answer.catch(() => {});
    // A task later, when the caller has shown the card.
    this.answered = settled.then(() => new Promise((resolve) => setTimeout(resolve)));
    await settled;
    return asked === this.#asked ? answer : null;
  }

  /**
   * @param {string} target
   * @param {Aim} aim
   */
  #showAim(target, aim) {
    this.target = this.lookingAt = target;
    this.#draw(aim);
    const hint = words("page.ott.again-hint");
    const label = words("page.ott.see-card");
    const asides = [{ label, piece: target, run: () => this.#look(target) }];
    this.#show({ ...aim, hint, asides, toggles: this.#toggles(target, aim, aim.weapons) });
  }

  /**
   * @param {string} target
   * @param {Aim} aim
   * @param {Weapon[]} weapons
   */
  #toggles(target, aim, weapons) {
    if (weapons.length < 2) return [];
    return weapons.map(({ id, name, on }) => {
      const ticked = weapons.map((weapon) => (weapon.id === id ? { ...weapon, on: !on } : weapon));
      return { label: name, on, change: () => this.#choose(target, aim, ticked) };
    });
  }

  /** @param {import("/web/shell/types.js").Card} card */
  #show(card) {
    this.#shell.showCard((this.#card = card));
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
    const card = await this.#latest(this.#shell.ask("unit", { unit: enemy }));
    if (!card) return;
    [this.target, this.lookingAt] = [null, enemy];
    this.#draw(null);
    this.#show(card);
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
    for (const [id, piece] of this.#scene.pieces) piece.showOdds(targets[id] ?? "");
    this.#scene.placeLabels();
  }
}
