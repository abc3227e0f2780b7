// Orders for several units that the board proposes unasked: the best volleys, and the next moves
// towards kept destinations. Nothing is given until the player confirms.

import { centre } from "/web/boards/geometry.js";
import { lineOf } from "/web/boards/marks.js";
import { fill } from "/web/shell/dom.js";
import { ServerError } from "/web/shell/requests.js";
import { words } from "/web/shell/words.js";
import { Ghosts } from "./ghosts.js";

/** @typedef {import("/web/shell/types.js").Card} Card */
/** @typedef {import("/web/shell/types.js").Point} Point */

/** The units that the player has unticked in this phase. Null until they change a tick. @typedef {{units: string[] | null}} Held */

class Proposal {
  /** Resolves when the latest card is on show. @type {Promise<unknown>} */
  answered = Promise.resolve();
  /** @type {Card | null} */
  #card = null;
  /** Counts queries, so that a late answer to an earlier one is dropped. */
  #asked = 0;

  /**
   * @param {import("./board.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {Held} held
   */
  constructor(shell, scene, held) {
    this.shell = shell;
    this.scene = scene;
    this.held = held;
  }

  close() {
    this.#asked += 1;
    this.scene.mark("target", []);
    fill(this.scene.under);
    fill(this.scene.over);
  }

  /**
   * The unit that a tap on this enemy should aim with, if any.
   * @param {string} enemy
   * @returns {string | undefined}
   */
  firerAt(enemy) {
    return undefined;
  }

  /**
   * Until the answer comes the card has no orders, so an outdated one cannot be given.
   * @template T
   * @param {Promise<T>} asking
   * @param {(answer: T) => Card} draw
   */
  async present(asking, draw) {
    const [asked, before] = [++this.#asked, this.#card];
    if (before) this.shell.showCard({ ...before, orders: undefined, confirm: undefined });
    const shown = asking.then((answer) => {
      if (asked !== this.#asked) return;
      this.#card = draw(answer);
      this.shell.showCard({ ...this.#card, unprompted: !before });
    });
    this.answered = shown.catch(() => {});
    await shown;
  }

  /**
   * @param {string} unit
   * @param {boolean} on
   * @param {string[]} [usual] Those held until the player says otherwise.
   */
  tick(unit, on, usual = []) {
    const others = (this.held.units ?? usual).filter((id) => id !== unit);
    this.held.units = on ? others : [...others, unit];
  }
}

export class VolleysProposal extends Proposal {
  /** @type {import("sangar/games/over_the_top/views/payloads").ProposedVolley[]} */
  #volleys = [];

  /**
   * @param {string[]} units
   * @returns {Promise<void>}
   */
  show(units) {
    const asking = this.shell.ask("volleys", { units, holding: this.held.units });
    return this.present(asking, (card) => {
      this.#volleys = card.volleys;
      const firing = card.volleys.filter(({ on }) => on);
      const holding = card.volleys.flatMap(({ unit, on }) => (on ? [] : unit));
      const targets = firing.map(({ target }) => target);
      const lines = firing.map(({ line: [from, to] }) => lineOf(from, to, "sightline volley"));
      this.scene.mark("target", targets);
      fill(this.scene.under, ...lines);
      const toggles = card.volleys.map(({ unit, label, on }) => ({
        label,
        piece: unit,
        on,
        change: (/** @type {boolean} */ on) => {
          this.tick(unit, on, holding);
          return this.show(units);
        },
      }));
      return { ...card, toggles, hint: words("page.ott.volleys-hint") };
    });
  }

  /** All that is in the exchange of fire. */
  get points() {
    const units = this.#volleys.flatMap(({ unit, target }) => [unit, target]);
    return units.flatMap((id) => this.scene.piece(id).figures);
  }

  /** @param {string} enemy */
  firerAt(enemy) {
    return (this.#volleys.find(({ target }) => target === enemy) ?? this.#volleys[0])?.unit;
  }
}

export class OnwardProposal extends Proposal {
  /** The units and their ghosts. @type {Point[]} */
  points = [];

  /**
   * @param {[string, Point][]} kept
   * @param {import("/web/boards/destinations.js").Destinations<Point>} destinations
   * @param {() => void} forgotten
   * @returns {Promise<void>}
   */
  show(kept, destinations, forgotten) {
    const units = kept.map(([id]) => id);
    const going = kept.filter(([id]) => !this.held.units?.includes(id));
    const toggles = units.map((unit) => ({
      label: this.shell.data.names.piece[unit],
      piece: unit,
      on: !this.held.units?.includes(unit),
      change: (/** @type {boolean} */ on) => {
        this.tick(unit, on);
        return this.show(kept, destinations, forgotten);
      },
    }));
    const forget = {
      label: words("page.ott.forget-destinations", { count: units.length }),
      run: () => {
        destinations.replace(units);
        forgotten();
      },
    };
    return this.present(this.#ask(going), (card) => {
      const { ghosts = {}, onward = {} } = card;
      const drawn = new Ghosts(this.scene);
      drawn.show(ghosts);
      fill(this.scene.over, drawn.element);
      const standing = units.map((id) => centre(this.scene.piece(id).figures));
      this.points = [...standing, ...Object.values(ghosts).flat()];
      const arriving = Object.keys(ghosts).filter((id) => !(id in onward));
      const confirmed = () => destinations.arrive(arriving, this.scene.summary?.turn ?? 0);
      return { ...card, toggles, actions: [forget], hint: words("page.ott.kept-hint"), confirmed };
    });
  }

  /**
   * With nobody able to go, the card has only its ticks and the reason.
   * @param {[string, Point][]} going
   * @returns {Promise<Card & Partial<import("sangar/games/over_the_top/views/payloads").MovePreview>>}
   */
  async #ask(going) {
    const title = words("page.ott.destinations");
    if (!going.length) return { title };
    try {
      return await this.shell.ask("go-on", { destinations: Object.fromEntries(going) });
    } catch (error) {
      if (!(error instanceof ServerError) || !error.rule) throw error;
      return { title, why: { text: error.message, rule: error.rule } };
    }
  }
}
