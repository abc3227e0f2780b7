// One unit on the table: its figures, the tray under them, and its tag.

import { set, svg } from "/web/shell/dom.js";
import { stand } from "/web/boards/marks.js";
import { figureOf, rolesOf } from "./figures.js";
import { distance, minus, plus } from "/web/boards/geometry.js";
import { Tag } from "./tag.js";
import { Link, neighboursOf } from "./tray.js";

/** @typedef {import("/web/shell/types.js").Point} Point */

export class Troop {
  /** @type {Point[]} */
  figures = [];
  roles = /** @type {string[]} */ ([]);
  facing = 0;
  /** @type {{man: SVGUseElement, glow: SVGCircleElement, link: Link}[]} */
  #men = [];
  #glows = svg("g", { class: "glows" });
  #edges = svg("g", { class: "tray-edge" });
  #floors = svg("g", { class: "tray" });
  tag = new Tag();
  #text = "";
  #id;
  #layout;

  /**
   * @param {string} id
   * @param {string} side
   * @param {import("./types.js").Layout} layout
   */
  constructor(id, side, layout) {
    this.#id = id;
    this.#layout = layout;
    this.side = side;
    this.sideNumber = Object.keys(layout.colours).indexOf(side);
    const shared = { "data-unit": id, "--side": layout.colours[side] };
    this.body = svg("g", { class: "troop", "--base": layout.base, ...shared });
    this.body.append(this.#edges, this.#floors, this.#glows);
    set(this.tag.element, shared);
  }

  /**
   * @param {import("./types.js").Unit} unit
   * @param {Point[]} figures
   * @param {number} facing
   */
  show(unit, figures, facing) {
    this.#loseFallen(figures);
    this.figures = figures;
    this.roles = rolesOf(unit, unit.count, this.#layout.crew);
    // By the shorter way round, or the figures would spin.
    this.facing += ((((facing - this.facing) % 360) + 540) % 360) - 180;
    const neighbours = neighboursOf(figures, this.#layout.link + this.#layout.base);
    figures.forEach((at, n) => {
      const { man, glow, link } = (this.#men[n] ??= this.#enlist(n, at));
      set(man, { href: `#figure-${this.sideNumber}-${this.roles[n]}` });
      stand(man, at, this.facing);
      stand(glow, at);
      link.join(at, neighbours[n]);
    });
    this.mark("broken", unit.broken);
    this.mark("absent", !figures.length);
    this.#text = `${unit.broken ? "⚑ " : ""}${this.#id.toUpperCase()} · ${unit.count}`;
    this.label("");
  }

  /**
   * @param {string} state
   * @param {boolean} on
   */
  mark(state, on) {
    this.body.classList.toggle(state, on);
    this.tag.element.classList.toggle(state, on);
  }

  /** @param {string} odds */
  label(odds) {
    this.tag.write(this.#text, odds);
  }

  /**
   * @param {number} n
   * @param {Point} at
   */
  #enlist(n, at) {
    const man = figureOf(this.sideNumber, this.roles[n], at, this.facing);
    const glow = svg("circle", { r: this.#layout.base * 0.5 });
    stand(glow, at);
    this.#glows.append(glow);
    this.body.append(man);
    const link = new Link();
    this.#edges.append(link.edge);
    this.#floors.append(link.floor);
    return { man, glow, link };
  }

  /** @param {Point[]} survivors */
  #loseFallen(survivors) {
    if (survivors.length >= this.figures.length) return;
    for (const n of fallen(this.figures, survivors).reverse()) {
      const [{ man, glow, link }] = this.#men.splice(n, 1);
      glow.remove();
      link.remove();
      man.classList.add("falling");
      Promise.allSettled(man.getAnimations().map((fade) => fade.finished)).then(() => man.remove());
    }
  }
}

/**
 * The numbers of the figures that are gone. The rest may have fallen back together.
 * @param {Point[]} before
 * @param {Point[]} after
 */
function fallen(before, after) {
  const shifts = after.length ? before.map((figure) => minus(after[0], figure)) : [];
  const guesses = [/** @type {Point} */ ([0, 0]), ...shifts].map((shift) =>
    before.flatMap((figure, n) =>
      after.some((to) => distance(plus(figure, shift), to) < 1) ? [] : [n],
    ),
  );
  const [best] = guesses.sort((a, b) => a.length - b.length);
  return best.slice(after.length - before.length);
}
