// All that is drawn over the map, in layers.

import { plus } from "/web/boards/geometry.js";
import { flagOf, hatching, placeAt, setFlagColour } from "/web/boards/marks.js";
import { fill, parseSvg, set, svg } from "/web/shell/dom.js";
import { arranged, partsOf, symbolsOf } from "./counters.js";
import { Grid } from "./grid.js";
import { exitOf, progressOf, worksOf } from "./works.js";

/** @typedef {import("./types.js").Summary} Summary */

export class Scene {
  /** @type {Summary | null} */
  summary = null;
  overlay = svg("g");
  under = svg("g");
  routes = svg("g");
  hints = svg("g");
  over = svg("g");
  effects = svg("g");
  tape = svg("g");
  /** @type {Map<string, string[]>} */
  #stacks = new Map();
  /** @type {Map<string, SVGGElement>} */
  #counters = new Map();
  /** What each element was last drawn from. @type {WeakMap<Element, string>} */
  #drawnFrom = new WeakMap();
  #works = svg("g");
  #progress = svg("g");
  #pieces = svg("g", { class: "pieces" });
  #trails = svg("g");
  /** The piece last picked up, which lies on top of its stack. @type {string | null} */
  #raised = null;
  #night;
  #flags;

  /**
   * @param {SVGSVGElement} stage
   * @param {import("./types.js").Layout} layout
   */
  constructor(stage, layout) {
    this.layout = layout;
    this.grid = new Grid(layout);
    this.#night = svg("rect", { class: "night", width: layout.size[0], height: layout.size[1] });
    this.#flags = Object.entries(layout.objectives).map(([hex, points]) => {
      const pole = plus(this.grid.centre(hex), [-layout.radius * 0.74, -layout.radius * 0.3]);
      const area = svg("g", { class: "objective" }, this.grid.area([hex], "area", 0.92));
      const flag = svg("g", { class: "objective flag" }, flagOf(pole, String(points ?? "★")));
      return { hex, area, flag };
    });
    const ground = [this.#works, this.#night, ...layout.exits.map((exit) => exitOf(layout, exit))];
    const [areas, flags] = [
      this.#flags.map(({ area }) => area),
      this.#flags.map(({ flag }) => flag),
    ];
    const below = [this.overlay, this.#trails, this.under, ...areas, this.routes];
    const above = [this.#progress, this.hints, this.over, ...flags, this.effects, this.tape];
    fill(stage, parseSvg(layout.symbols), hatching(), ...ground, ...below, this.#pieces, ...above);
  }

  /** @param {Summary} summary */
  show(summary) {
    this.summary = summary;
    this.#stacks = new Map();
    for (const [id, { at }] of Object.entries(summary.pieces)) {
      if (at) this.#stacks.set(at, [...this.stack(at), id]);
    }
    const standing = new Set(
      [...this.#stacks].flatMap(([hex, stack]) => this.#showStack(summary, hex, stack)),
    );
    for (const id of this.#counters.keys()) {
      if (!standing.has(id)) this.#remove(id, summary.pieces[id].aboard === null);
    }
    const { wire, ditch, minefields } = summary;
    this.#redraw(this.#works, [wire, ditch, minefields], () => worksOf(this.grid, summary));
    fill(this.#progress, ...progressOf(this.grid, summary, this.layout.filled));
    for (const { hex, area, flag } of this.#flags) {
      for (const part of [area, flag])
        setFlagColour(part, this.layout.colours[summary.control[hex] ?? ""]);
    }
    this.#night.classList.toggle("fallen", summary.night);
    this.mark("active", summary.active);
    this.mark("sighted", summary.question?.pieces ?? []);
  }

  /**
   * The pieces in a hex, passengers too.
   * @param {string} hex
   */
  stack(hex) {
    return this.#stacks.get(hex) ?? [];
  }

  /** @param {string} id */
  hexOf(id) {
    return this.summary?.pieces[id].at ?? null;
  }

  /** @param {string} id */
  sideOf(id) {
    return this.summary?.pieces[id].side;
  }

  /** @param {string} id */
  isLoaded(id) {
    return this.stack(this.hexOf(id) ?? "").some((on) => this.summary?.pieces[on].aboard === id);
  }

  /**
   * Those of the side that is not to act.
   * @param {string} hex
   */
  enemiesIn(hex) {
    return this.stack(hex).filter((id) => this.sideOf(id) !== this.summary?.to_act);
  }

  /** @param {string[]} pieces */
  placesOf(pieces) {
    return this.centres([...new Set(pieces.map((id) => this.hexOf(id)))]);
  }

  /** @param {(string | null)[]} hexes */
  centres(hexes) {
    return hexes.flatMap((hex) => (hex ? [this.grid.centre(hex)] : []));
  }

  /**
   * Puts exactly these pieces in a state.
   * @param {string} state
   * @param {(string | null)[]} ids
   */
  mark(state, ids) {
    const carriers = ids.map((id) => id && this.summary?.pieces[id].aboard);
    const marked = new Set([...ids, ...carriers]);
    for (const [id, counter] of this.#counters) counter.classList.toggle(state, marked.has(id));
  }

  /**
   * @param {string} id
   * @param {string} hex
   */
  slide(id, hex) {
    const counter = this.#counters.get(id);
    if (counter) placeAt(counter, this.grid.centre(hex));
  }

  /** @param {string} id */
  ghostOf(id) {
    const symbols = this.summary ? symbolsOf(this.layout, this.summary, id, false) : [];
    return svg("g", { class: "ghost" }, ...partsOf(this.layout, symbols));
  }

  /** @param {string} id */
  raise(id) {
    const hex = this.hexOf(id);
    this.#raised = this.summary?.pieces[id].aboard ?? id;
    if (this.summary && hex) this.#showStack(this.summary, hex, this.stack(hex));
  }

  /**
   * The way that a piece came, which stays until the other side has its go.
   * @param {string} side
   * @param {string[]} path
   */
  leaveTrail(side, path) {
    const trail = this.grid.lines([path], "trail");
    this.#trails.append(set(trail, { "--side": this.layout.colours[side], "data-side": side }));
  }

  /** @param {string} [spared] The side whose trails stay. */
  wipeTrails(spared) {
    if (this.#trails.firstElementChild?.getAttribute("data-side") !== spared) fill(this.#trails);
  }

  /**
   * @param {Summary} summary
   * @param {string} hex
   * @param {string[]} stack
   * @returns {string[]} The pieces that show.
   */
  #showStack(summary, hex, stack) {
    const standing = stack
      .filter((id) => !summary.pieces[id].aboard)
      .sort((a, b) => Number(b === this.#raised) - Number(a === this.#raised));
    const pile = arranged(this.layout, summary, standing);
    /** @type {SVGGElement | null} */
    let below = null;
    for (const { id, offset, size } of pile) {
      const counter = this.#counters.get(id) ?? this.#add(id);
      const symbols = symbolsOf(this.layout, summary, id, this.isLoaded(id));
      this.#redraw(counter, symbols, () => partsOf(this.layout, symbols));
      // Only when it must, since moving an element stops its slide.
      if (below && counter.compareDocumentPosition(below) & Node.DOCUMENT_POSITION_FOLLOWING)
        below.after(counter);
      placeAt(counter, plus(this.grid.centre(hex), offset));
      counter.style.scale = String(size);
      below = counter;
    }
    return pile.map(({ id }) => id);
  }

  /** @param {string} id */
  #add(id) {
    const counter = svg("g", { class: "counter", "data-unit": id });
    this.#counters.set(id, counter);
    this.#pieces.append(counter);
    return counter;
  }

  /**
   * @param {string} id
   * @param {boolean} fades
   */
  #remove(id, fades) {
    const counter = this.#counters.get(id);
    this.#counters.delete(id);
    if (!counter) return;
    if (fades) set(counter, { class: "lost", "data-unit": null });
    Promise.allSettled(counter.getAnimations().map((fade) => fade.finished)).then(() =>
      counter.remove(),
    );
  }

  /**
   * @param {Element} element
   * @param {unknown} from
   * @param {() => Element[]} draw
   */
  #redraw(element, from, draw) {
    const key = JSON.stringify(from);
    if (this.#drawnFrom.get(element) !== key) fill(element, ...draw());
    this.#drawnFrom.set(element, key);
  }
}
