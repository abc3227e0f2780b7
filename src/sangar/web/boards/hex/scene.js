// All that is drawn over the map, in layers.

import { drawn, fill, set, svg } from "../../shell/dom.js";
import { words } from "../../shell/words.js";
import { plus } from "../geometry.js";
import { flagOf, hatching, holdFlag, stand } from "../marks.js";
import { arranged, partsOf, symbolsOf } from "./counters.js";
import { Grid } from "./grid.js";
import { progressOf, worksOf } from "./works.js";

/** @typedef {import("../../shell/types.js").Point} Point */
/** @typedef {import("./types.js").Summary} Summary */

const FAN_PIXELS = 50;
const FAN_COLUMNS = 5;

export class Scene {
  /** @type {Summary | null} */
  summary = null;
  overlay = svg("g");
  under = svg("g");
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
  #fan = svg("g", { class: "fan" });
  #night;
  #flags;
  #viewport;

  /**
   * @param {import("../../shell/viewport.js").Viewport} viewport
   * @param {import("./types.js").Layout} layout
   */
  constructor(viewport, layout) {
    this.#viewport = viewport;
    this.layout = layout;
    this.grid = new Grid(layout);
    this.#night = svg("rect", { class: "night", width: layout.size[0], height: layout.size[1] });
    this.#flags = Object.entries(layout.prizes).map(([hex, points]) => {
      const pole = plus(this.grid.centre(hex), [-layout.radius * 0.74, -layout.radius * 0.3]);
      const area = svg("g", { class: "objective" }, this.grid.area([hex], "area", 0.92));
      const flag = svg("g", { class: "objective flag" }, flagOf(pole, String(points ?? "★")));
      return { hex, area, flag };
    });
    const ground = [this.#works, this.#night, ...layout.exits.map((exit) => this.#exit(exit))];
    const [areas, flags] = [
      this.#flags.map(({ area }) => area),
      this.#flags.map(({ flag }) => flag),
    ];
    const layers = [
      this.overlay,
      this.under,
      ...areas,
      this.#pieces,
      ...flags,
      this.#progress,
      this.hints,
      this.over,
    ];
    fill(
      viewport.stage,
      drawn(layout.symbols),
      hatching(),
      ...ground,
      ...layers,
      this.effects,
      this.tape,
      this.#fan,
    );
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
        holdFlag(part, this.layout.colours[summary.control[hex] ?? ""]);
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
    if (counter) stand(counter, this.grid.centre(hex));
  }

  /** @param {string} id */
  ghostOf(id) {
    const symbols = this.summary ? symbolsOf(this.layout, this.summary, id, false) : [];
    return svg("g", { class: "ghost" }, ...partsOf(this.layout, symbols));
  }

  /**
   * Spreads a stack out above its hex, large enough to read and to tap.
   * @param {string | null} hex
   * @param {string[]} [ready]
   * @param {string | null} [selected]
   */
  fanOut(hex, ready = [], selected = null) {
    const { summary, layout } = this;
    const stack = hex ? this.stack(hex) : [];
    if (!summary || !hex || stack.length < 2) return void fill(this.#fan);
    const pitch = layout.counter + 8;
    const columns = Math.min(stack.length, FAN_COLUMNS);
    const [width, height] = [columns * pitch + 6, Math.ceil(stack.length / columns) * pitch + 6];
    const counters = stack.map((id, n) => {
      const parts = partsOf(layout, symbolsOf(layout, summary, id, this.#isLoaded(id, stack)));
      const counter = svg(
        "g",
        { class: ready.includes(id) ? "counter ready" : "counter", "data-unit": id },
        ...parts,
      );
      counter.classList.toggle("selected", id === selected);
      stand(counter, [
        3 + pitch * ((n % columns) + 0.5),
        3 + pitch * (Math.floor(n / columns) + 0.5),
      ]);
      return counter;
    });
    const size = Math.max(1, FAN_PIXELS / (layout.counter * this.#viewport.scale));
    const [x, y] = this.grid.centre(hex);
    const { west, north, east } = this.#viewport.bounds;
    const above = y - layout.radius - height * size;
    const left = Math.max(Math.min(x - (width * size) / 2, east - width * size), west);
    stand(this.#fan, [left, above >= north ? above : y + layout.radius]);
    this.#fan.style.scale = String(size);
    fill(this.#fan, svg("rect", { class: "backing", width, height, rx: 8 }), ...counters);
  }

  /**
   * @param {Summary} summary
   * @param {string} hex
   * @param {string[]} stack
   * @returns {string[]} The pieces that show.
   */
  #showStack(summary, hex, stack) {
    const pile = arranged(
      this.layout,
      summary,
      stack.filter((id) => !summary.pieces[id].aboard),
    );
    /** @type {SVGGElement | null} */
    let below = null;
    for (const { id, offset, size } of pile) {
      const counter = this.#counters.get(id) ?? this.#add(id);
      const symbols = symbolsOf(this.layout, summary, id, this.#isLoaded(id, stack));
      this.#redraw(counter, symbols, () => partsOf(this.layout, symbols));
      // Only when it must, since moving an element stops its slide.
      if (below && counter.compareDocumentPosition(below) & Node.DOCUMENT_POSITION_FOLLOWING)
        below.after(counter);
      stand(counter, plus(this.grid.centre(hex), offset));
      counter.style.scale = String(size);
      below = counter;
    }
    return pile.map(({ id }) => id);
  }

  /**
   * @param {string} id
   * @param {string[]} stack
   */
  #isLoaded(id, stack) {
    return stack.some((other) => this.summary?.pieces[other].aboard === id);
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

  /** @param {{side: string, edge: string}} exit */
  #exit({ side, edge }) {
    const [width, depth] = this.layout.size;
    /** @type {Record<string, [Point, number, number]>} The middle of each edge, its turn and its length. */
    const edges = {
      north: [[width / 2, 0], 0, width],
      south: [[width / 2, depth], 0, width],
      west: [[0, depth / 2], -90, depth],
      east: [[width, depth / 2], 90, depth],
    };
    const [middle, turn, length] = edges[edge];
    const y = edge === "south" ? -22 : 0;
    const label = svg("text", { y: y + 11 }, words("page.hex.exit"));
    const band = svg(
      "g",
      { class: "exit", "--side": this.layout.colours[side] },
      svg("rect", { x: -length / 2, y, width: length, height: 22 }),
      label,
    );
    stand(band, middle, turn);
    return band;
  }
}
