// One unit on the table: its figures, the tray under them, and its tag.

import { boxAround, centre, distance, minus, nearest, plus } from "/web/boards/geometry.js";
import { placeAt } from "/web/boards/marks.js";
import { set, svg } from "/web/shell/dom.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("/web/boards/geometry.js").Box} Box */

export class Piece {
  /** @type {Point[]} */
  figures = [];
  roles = /** @type {string[]} */ ([]);
  facing = 0;
  /** @type {{man: SVGUseElement, glow: SVGCircleElement, link: Link}[]} */
  #men = [];
  #glows = svg("g", { class: "glows" });
  #edges = svg("g", { class: "tray-edge" });
  #floors = svg("g", { class: "tray" });
  tag = new Label();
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
    this.body = svg("g", { class: "unit", "--base": layout.base, ...shared });
    this.body.append(this.#edges, this.#floors, this.#glows);
    set(this.tag.element, shared);
  }

  /**
   * @param {import("./types.js").Unit} unit
   * @param {Point[]} figures
   * @param {number} facing
   */
  show(unit, figures, facing) {
    this.#removeCasualties(figures);
    this.figures = figures;
    this.roles = rolesOf(unit, unit.count, this.#layout.crew);
    // By the shorter way round, or the figures would spin.
    this.facing += ((((facing - this.facing) % 360) + 540) % 360) - 180;
    const neighbours = neighboursOf(figures, this.#layout.link + this.#layout.base);
    figures.forEach((at, n) => {
      const { man, glow, link } = (this.#men[n] ??= this.#addFigure(n, at));
      set(man, { href: `#figure-${this.sideNumber}-${this.roles[n]}` });
      placeAt(man, at, this.facing);
      placeAt(glow, at);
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
  #addFigure(n, at) {
    const man = figureOf(this.sideNumber, this.roles[n], at, this.facing);
    const glow = svg("circle", { r: this.#layout.base * 0.5 });
    placeAt(glow, at);
    this.#glows.append(glow);
    this.body.append(man);
    const link = new Link();
    this.#edges.append(link.edge);
    this.#floors.append(link.floor);
    return { man, glow, link };
  }

  /** @param {Point[]} survivors */
  #removeCasualties(survivors) {
    if (survivors.length >= this.figures.length) return;
    for (const n of casualties(this.figures, survivors).reverse()) {
      const [{ man, glow, link }] = this.#men.splice(n, 1);
      glow.remove();
      link.remove();
      man.classList.add("falling");
      Promise.allSettled(man.getAnimations().map((fade) => fade.finished)).then(() => man.remove());
    }
  }
}

/**
 * The numbers of the figures that are gone. The rest may have casualties back together.
 * @param {Point[]} before
 * @param {Point[]} after
 */
function casualties(before, after) {
  const shifts = after.length ? before.map((figure) => minus(after[0], figure)) : [];
  const guesses = [/** @type {Point} */ ([0, 0]), ...shifts].map((shift) =>
    before.flatMap((figure, n) =>
      after.some((to) => distance(plus(figure, shift), to) < 1) ? [] : [n],
    ),
  );
  const [best] = guesses.sort((a, b) => a.length - b.length);
  return best.slice(after.length - before.length);
}

/**
 * Figures are listed leader first, then the crews, then the riflemen.
 * @param {{leader: boolean, teams: string[]}} unit
 * @param {number} count
 * @param {number} crew
 */
export function rolesOf({ leader, teams }, count, crew) {
  const crews = teams.flatMap((weapon) => [weapon, ...Array(crew - 1).fill("crew")]);
  const special = [...(leader ? ["leader"] : []), ...crews];
  return Array.from({ length: count }, (_, n) => special[n] ?? "rifleman");
}

/**
 * @param {number} side Its place in the scenario.
 * @param {string} role
 * @param {Point} at
 * @param {number} facing
 */
export function figureOf(side, role, at, facing) {
  const figure = svg("use", { class: "figure", href: `#figure-${side}-${role}` });
  placeAt(figure, at, facing);
  return figure;
}

/** One figure's share of it, in two layers. It slides with the figure. */
export class Link {
  edge = svg("line");
  floor = svg("line");

  /**
   * @param {Point} at
   * @param {Point} to
   */
  join(at, to) {
    const [x2, y2] = minus(to, at);
    for (const line of [this.edge, this.floor]) placeAt(set(line, { x2, y2 }), at);
  }

  remove() {
    this.edge.remove();
    this.floor.remove();
  }
}

/**
 * The neighbour that each figure is joined to, by the shortest links that join them all. One that
 * has strayed is joined only to itself.
 * @param {Point[]} figures
 * @param {number} longest
 */
export function neighboursOf(figures, longest) {
  const neighbours = [...figures];
  const loose = figures.map((at, n) => ({ n, at, to: at, length: Infinity }));
  while (loose.length) {
    const [joined] = loose.sort((a, b) => a.length - b.length || 0).splice(0, 1);
    if (joined.length <= longest) neighbours[joined.n] = joined.to;
    for (const other of loose) {
      const length = distance(other.at, joined.at);
      if (length < other.length) Object.assign(other, { to: joined.at, length });
    }
  }
  return neighbours;
}

// In pixels.
const HEIGHT = 17;
const LETTER = 7.6;
const PADDING = 8;

export class Label {
  #name = plate("name");
  #odds = plate("odds");
  #plates = svg("g", {}, this.#name.group, this.#odds.group);
  element = svg("g", { class: "tag" }, this.#plates);
  #width = 0;

  /**
   * @param {string} name
   * @param {string} odds
   */
  write(name, odds) {
    const first = name.length * LETTER + PADDING;
    const second = odds ? (odds.length + 0.7) * LETTER + PADDING : 0; // "%" is a wide letter
    this.#width = first + second;
    this.#name.write(name, -this.#width / 2, first);
    this.#odds.write(odds, this.#width / 2 - second, second);
  }

  /**
   * Hangs it on whichever side of its unit hides least: behind, if that is free.
   * @param {Point[]} figures
   * @param {number} margin Around each.
   * @param {number} behind -1 when that is to the north, 1 to the south.
   * @param {number} pixel In millimetres.
   * @param {number} width The table's. It slides along to stay within that.
   * @param {(box: Box) => number} hides
   * @returns {Box}
   */
  place(figures, margin, behind, pixel, width, hides) {
    const [halfWidth, halfHeight] = [(this.#width * pixel) / 2, (HEIGHT * pixel) / 2];
    /** @type {Point[]} */
    const sides = [
      [0, behind],
      [0, -behind],
      [1, 0],
      [-1, 0],
      [1, behind],
      [-1, behind],
      [1, -behind],
      [-1, -behind],
    ];
    const choices = sides.map(([across, down]) => {
      const unit = boxAround(stretchOf(figures, across, halfWidth + margin), margin);
      /** @type {Point} */
      const anchor = [between(unit.west, unit.east, across), between(unit.north, unit.south, down)];
      const wanted = anchor[0] + across * halfWidth;
      const x = Math.min(Math.max(wanted, halfWidth), width - halfWidth);
      const y = anchor[1] + down * halfHeight;
      anchor[0] += x - wanted;
      const box = {
        west: x - halfWidth,
        north: y - halfHeight,
        east: x + halfWidth,
        south: y + halfHeight,
      };
      return { anchor, across, down, box, hidden: hides(box) };
    });
    const [best] = choices.sort((a, b) => a.hidden - b.hidden);
    placeAt(this.element, best.anchor);
    set(this.#plates, {
      "--across": (best.across * this.#width) / 2,
      "--down": (best.down * HEIGHT) / 2,
    });
    return best.box;
  }
}

/**
 * The figures that a tag hangs by: those at one end, or those of the middle that it could cover.
 * A box around them all would leave it far from a winding file.
 * @param {Point[]} figures
 * @param {number} across -1 for the west end, 1 for the east, or 0.
 * @param {number} span
 */
function stretchOf(figures, across, span) {
  if (across) return [figures.reduce((end, at) => ((at[0] - end[0]) * across > 0 ? at : end))];
  const [middle] = figures[nearest(centre(figures), figures)];
  return figures.filter(([x]) => Math.abs(x - middle) <= span);
}

/**
 * @param {number} low
 * @param {number} high
 * @param {number} side -1, 0 or 1
 */
function between(low, high, side) {
  return (low + high + side * (high - low)) / 2;
}

/** @param {string} kind */
function plate(kind) {
  const [rect, label] = [svg("rect", { y: -HEIGHT / 2, height: HEIGHT, rx: 5 }), svg("text")];
  return {
    group: svg("g", { class: kind }, rect, label),
    /** @type {(text: string, x: number, width: number) => void} */
    write(text, x, width) {
      set(rect, { x, width });
      set(label, { x: x + width / 2 }).textContent = text;
    },
  };
}
