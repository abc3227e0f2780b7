// One unit on the table: its figures, the strip that joins them, its label and its last-seen mark.

import {
  inMillimetres,
  boxAround,
  centre,
  distance,
  minus,
  nearest,
  plus,
} from "/web/boards/geometry.js";
import { placeAt } from "/web/boards/marks.js";
import { words } from "/web/shell/words.js";
import { set, svg } from "/web/shell/dom.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("/web/boards/geometry.js").Box} Box */
/** @typedef {import("sangar/games/over_the_top/views/payloads").Layout} Layout */

/** @typedef {import("sangar/games/over_the_top/summary").UnitSummary} UnitSummary */

export const LAST_SEEN_RADIUS = 30;

export class Piece {
  /** Under fog, where it was when it was lost from sight. @type {Point | null} */
  lastSeen = null;
  #lastSeenMark = svg(
    "g",
    { class: "last-seen" },
    svg("circle", { r: LAST_SEEN_RADIUS }),
    svg("text", {}, "?"),
  );
  /** @type {Point[]} */
  figures = [];
  roles = /** @type {string[]} */ ([]);
  /** What each figure fires. Null for those who only serve a weapon. */
  weapons = /** @type {(Layout["weapons"][string] | null)[]} */ ([]);
  facing = 0;
  /** @type {{figure: SVGUseElement, glow: SVGCircleElement, link: Link}[]} */
  #figureParts = [];
  #glows = svg("g", { class: "glows" });
  #edges = svg("g", { class: "tray-edge" });
  #floors = svg("g", { class: "tray" });
  label = new Label();
  #count = 0;
  #broken = false;
  #odds = "";
  #visibility = "";
  #layout;

  /**
   * @param {string} id
   * @param {string} side
   * @param {Layout} layout
   */
  constructor(id, side, layout) {
    this.#layout = layout;
    this.side = side;
    this.sideNumber = Object.keys(layout.colours).indexOf(side);
    const shared = { "data-unit": id, "--side": layout.colours[side] };
    this.body = svg("g", { class: "unit", "--base": layout.base, ...shared });
    this.body.append(this.#lastSeenMark, this.#edges, this.#floors, this.#glows);
    set(this.label.element, shared);
  }

  /** Its figures, or else its last-seen mark. */
  get points() {
    return this.lastSeen ? [this.lastSeen] : this.figures;
  }

  /**
   * @param {UnitSummary} unit
   * @param {Point[]} figures
   * @param {number} facing
   * @param {number} turn
   */
  show(unit, figures, facing, turn) {
    this.#removeFigures(figures, unit.last_seen ? "vanishing" : "falling");
    this.#showLastSeen(unit.last_seen ?? null, turn);
    this.#visibility = visibilityOf(unit);
    this.figures = figures;
    const { figures: art, weapons, own_weapons } = this.#layout;
    const teams = unit.teams.map((id) => weapons[id]);
    this.roles = rolesOf(unit.leader, teams, art[unit.type], unit.count);
    const aimed = teams.flatMap((weapon) => [weapon, ...Array(weapon.crew - 1).fill(null)]);
    const own = weapons[own_weapons[unit.type]];
    this.weapons = [...(unit.leader ? [own] : []), ...aimed, ...Array(unit.count).fill(own)];
    // By the shorter way round, or the figures would spin.
    this.facing += ((((facing - this.facing) % 360) + 540) % 360) - 180;
    const neighbours = neighboursOf(figures, this.#layout.link + this.#layout.base);
    figures.forEach((at, n) => {
      const { figure, glow, link } = (this.#figureParts[n] ??= this.#addFigure(n, at));
      set(figure, { href: `#figure-${this.sideNumber}-${this.roles[n]}` });
      placeAt(figure, at, this.facing);
      placeAt(glow, at);
      link.join(at, neighbours[n]);
    });
    this.mark("broken", unit.broken);
    this.mark("absent", !this.points.length);
    this.mark("concealed", Boolean(unit.concealed));
    [this.#count, this.#broken, this.#odds] = [unit.count, unit.broken, ""];
  }

  /**
   * @param {string} state
   * @param {boolean} on
   */
  mark(state, on) {
    this.body.classList.toggle(state, on);
    this.label.element.classList.toggle(state, on);
  }

  /** @param {string} odds */
  showOdds(odds) {
    this.#odds = odds;
  }

  /** @param {string} name As much of it as the zoom has room for. */
  writeLabel(name) {
    const text = `${this.#broken ? "⚑ " : ""}${name} · ${this.#count}`;
    this.label.write(text, this.#odds, this.#visibility);
  }

  remove() {
    this.body.remove();
    this.label.element.remove();
  }

  /**
   * @param {NonNullable<UnitSummary["last_seen"]> | null} sighting
   * @param {number} turn
   */
  #showLastSeen(sighting, turn) {
    this.lastSeen = sighting && inMillimetres([sighting.at])[0];
    this.mark("out-of-sight", Boolean(sighting));
    if (this.lastSeen) placeAt(this.#lastSeenMark, this.lastSeen);
    for (const element of [this.body, this.label.element])
      set(element, { "--age": sighting ? turn - sighting.turn : 0 });
  }

  /**
   * @param {number} n
   * @param {Point} at
   */
  #addFigure(n, at) {
    const figure = figureOf(this.sideNumber, this.roles[n], at, this.facing);
    const glow = svg("circle", { r: this.#layout.base * 0.5 });
    placeAt(glow, at);
    this.#glows.append(glow);
    this.body.append(figure);
    const link = new Link();
    this.#edges.append(link.edge);
    this.#floors.append(link.floor);
    return { figure, glow, link };
  }

  /**
   * @param {Point[]} survivors
   * @param {"falling" | "vanishing"} how
   */
  #removeFigures(survivors, how) {
    if (survivors.length >= this.figures.length) return;
    for (const n of casualties(this.figures, survivors).reverse()) {
      const [{ figure, glow, link }] = this.#figureParts.splice(n, 1);
      glow.remove();
      link.remove();
      figure.classList.add(how);
      Promise.allSettled(figure.getAnimations().map((fade) => fade.finished)).then(() =>
        figure.remove(),
      );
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
 * @param {boolean} leader
 * @param {{figure: string, crew: number}[]} teams
 * @param {string} others The art of the rest.
 * @param {number} count
 * @returns {string[]}
 */
export function rolesOf(leader, teams, others, count) {
  const crews = teams.flatMap(({ figure, crew }) => [figure, ...Array(crew - 1).fill("crew")]);
  const special = [...(leader ? ["leader"] : []), ...crews];
  return Array.from({ length: count }, (_, n) => special[n] ?? others);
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

/** One figure's part of the strip that joins a unit, so that units in one trench can be told apart. */
class Link {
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
function neighboursOf(figures, longest) {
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
const BADGE = 22;
const PADDING = 8;

const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = `700 12px ${getComputedStyle(document.body).fontFamily}`;

/** @param {string} text */
function widthOf(text) {
  return ruler?.measureText(text).width ?? 7 * text.length;
}

/** A unit's label. It keeps its size on the screen at any zoom. */
class Label {
  #name = plate("name");
  #odds = plate("odds");
  #badgeTitle = svg("title");
  #badge = svg("g", {}, this.#badgeTitle, ...eyeIcon());
  #plates = svg("g", {}, this.#name.group, this.#badge, this.#odds.group);
  element = svg("g", { class: "unit-label" }, this.#plates);
  #width = 0;

  /**
   * @param {string} name
   * @param {string} odds
   * @param {string} visibility
   */
  write(name, odds, visibility) {
    const first = widthOf(name) + PADDING;
    const second = odds ? widthOf(odds) + PADDING : 0;
    this.#width = first + second + (visibility ? BADGE : 0);
    const transform = `translate(${first - this.#width / 2 + BADGE / 2})`;
    set(this.#badge, { class: `visibility ${visibility}`, transform });
    this.#badgeTitle.textContent = visibility && words(`page.ott.${visibility}`);
    this.#name.write(name, -this.#width / 2, first);
    this.#odds.write(odds, this.#width / 2 - second, second);
  }

  /**
   * Places the label on the side of its unit where it hides least: behind, if that is free.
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
 * The figures that a label is placed by: those at one end, or those of the middle that it could cover.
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

/**
 * Under fog, what matters most about who can see one of the viewer's own units.
 * @param {UnitSummary} unit
 */
export function visibilityOf({ concealed, seen_by }) {
  if (seen_by?.length) return "in-sight";
  return concealed ? "concealed" : "";
}

/** An eye on a plate. The style sheet strikes it out for a concealed unit. */
function eyeIcon() {
  return [
    svg("rect", { x: -BADGE / 2, y: -HEIGHT / 2, width: BADGE, height: HEIGHT, rx: 5 }),
    svg("path", { d: "M-7.5 0Q0-8 7.5 0Q0 8-7.5 0Z" }),
    svg("circle", { r: 2 }),
    svg("path", { class: "stroke", d: "M-6 6L6-6" }),
  ];
}
