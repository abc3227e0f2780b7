// The position, drawn over the map in layers: markers, objectives, counters and last-seen marks.

import { plus, times } from "/web/boards/geometry.js";
import { flagOf, hatching, pictureFrom, placeAt, setFlagColour } from "/web/boards/marks.js";
import { fill, parseSvg, set, svg } from "/web/shell/dom.js";
import { counterParts, counterSymbols, LEADER_SIZE, stackContents, stackLayout } from "./pieces.js";
import { Grid } from "./grid.js";
import { ditchProgress, exitBand, markerSymbols } from "./markers.js";
import { showSmoke } from "./sky.js";
import { entryMarks, waitingFormations, waitingHex } from "./reinforcements.js";

/** @typedef {import("sangar/games/afrika_korps/summary").Summary} Summary */

const LAST_SEEN_SIZE = 0.85;
// Pixels to a unit from which a counter's values can be read.
const NEAR_SCALE = 0.85;
// From afar, counters fill more of their hexes.
const FAR_SIZE = 1.22;

export class Scene {
  /** @type {Summary | null} */
  summary = null;
  fog = svg("g");
  overlay = svg("g");
  under = svg("g");
  routes = svg("g");
  choices = svg("g");
  destinations = svg("g");
  over = svg("g");
  effects = svg("g");
  ruler = svg("g");
  aircraft = svg("g");
  /** @type {Map<string, string[]>} */
  #stacks = new Map();
  /** @type {Map<string, SVGGElement>} */
  #counters = new Map();
  /** What each element was last drawn from. @type {WeakMap<Element, string>} */
  #drawnFrom = new WeakMap();
  #symbols = svg("g");
  #markers = svg("g");
  #lastSeen = svg("g");
  #entries = svg("g");
  #progress = svg("g");
  #pieces = svg("g", { class: "pieces" });
  #contents = svg("g", { class: "pieces" });
  #trails = svg("g");
  /** The piece last selected, which lies on top of its stack. @type {string | null} */
  #raised = null;
  #enlarged = 1;
  #night;
  #sandstorm;
  #smoke = svg("g");
  #flags;
  #names;

  /** @param {import("./board.js").Shell} shell */
  constructor({ viewport, data: { layout, names } }) {
    const { stage } = viewport;
    this.#names = names;
    this.layout = layout;
    this.grid = new Grid(layout);
    this.#night = svg("rect", { class: "night", width: layout.size[0], height: layout.size[1] });
    this.#sandstorm = svg("rect", {
      class: "sandstorm",
      width: layout.size[0],
      height: layout.size[1],
    });
    this.#flags = Object.entries(layout.objectives).map(([hex, points]) => {
      const pole = plus(this.grid.centre(hex), [-layout.radius * 0.74, -layout.radius * 0.3]);
      const area = svg("g", { class: "objective" }, this.grid.area([hex], "area", 0.92));
      const flag = svg("g", { class: "objective flag" }, flagOf(pole, String(points || "★")));
      return { hex, area, flag };
    });
    const ground = [
      this.#markers,
      this.#smoke,
      this.#sandstorm,
      this.#night,
      this.fog,
      ...layout.exits.map((exit) => exitBand(layout, exit)),
    ];
    const [areas, flags] = [
      this.#flags.map(({ area }) => area),
      this.#flags.map(({ flag }) => flag),
    ];
    const below = [
      this.overlay,
      this.#trails,
      this.#entries,
      this.under,
      ...areas,
      this.#lastSeen,
      this.destinations,
      this.routes,
    ];
    const above = [
      this.#contents,
      this.#progress,
      this.choices,
      this.over,
      ...flags,
      this.effects,
      this.aircraft,
      this.ruler,
    ];
    fill(stage, this.#symbols, hatching(), ...ground, ...below, this.#pieces, ...above);
    this.loadSymbols();
    viewport.watchScale((scale) => {
      const enlarged = stage.classList.toggle("far", scale < NEAR_SCALE) ? FAR_SIZE : 1;
      if (this.#enlarged !== (this.#enlarged = enlarged)) this.#showStacks();
    });
  }

  /** Under fog of war the layout gains pieces, and its symbols may be numbered anew. */
  loadSymbols() {
    fill(this.#symbols, parseSvg(this.layout.symbols));
    if (this.summary) this.show(this.summary);
  }

  /** @param {Summary} summary */
  show(summary) {
    this.summary = summary;
    this.#stacks = new Map();
    for (const [id, { at }] of Object.entries(summary.pieces)) {
      if (at) this.#stacks.set(at, [...this.stack(at), id]);
    }
    const standing = new Set(this.#showStacks());
    for (const id of this.#counters.keys()) {
      if (!standing.has(id)) this.#remove(id, summary.pieces[id]);
    }
    this.#showLastSeen(summary);
    const { wire, ditch, minefields } = summary;
    this.#redraw(this.#markers, [wire, ditch, minefields], () => markerSymbols(this.grid, summary));
    fill(this.#progress, ...ditchProgress(this.grid, summary, this.layout.filled));
    for (const { hex, area, flag } of this.#flags) {
      for (const part of [area, flag])
        setFlagColour(part, this.layout.colours[summary.control[hex] ?? ""]);
    }
    showSmoke(this.#smoke, this.grid, summary);
    this.#sandstorm.classList.toggle("shown", Boolean(summary.sandstorm));
    this.#night.classList.toggle("shown", summary.night);
    const waiting = waitingFormations(this.layout, summary);
    this.#redraw(this.#entries, [waiting, this.layout.symbols.length], () =>
      entryMarks(this, waiting),
    );
    this.mark("frozen", summary.frozen ?? []);
    this.mark("active", summary.active);
    this.mark("under-fire", summary.question?.pieces ?? []);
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
    return this.summary?.pieces[id]?.at ?? null;
  }

  /** @param {string} id */
  sideOf(id) {
    return this.summary?.pieces[id]?.side;
  }

  /** @param {string} id */
  tagOf(id) {
    return this.#names.tag[id];
  }

  /**
   * @param {string} id
   * @param {boolean} [large] With its values and marks.
   */
  pictureOf(id, large) {
    const { layout, summary } = this;
    if (!layout.pieces[id]) return null;
    const now = summary?.pieces[id] && counterSymbols(layout, summary, id, false);
    // One that is lost, or not yet seen at this moment, has the face that it began with.
    if (large && now?.near[0]) return pictureFrom(now.near, layout.counter / 2);
    const face = now?.far[0] ?? Object.values(layout.pieces[id].far_faces)[0];
    return pictureFrom([face], layout.counter / 2);
  }

  /** @param {string} id */
  isLoaded(id) {
    return this.stack(this.hexOf(id) ?? "").some((on) => this.summary?.pieces[on].aboard === id);
  }

  /**
   * The pieces in a hex of the side that is not to act.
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
   * Gives a class to exactly these pieces' counters, or to their carriers'.
   * @param {string} className
   * @param {(string | null)[]} ids
   */
  mark(className, ids) {
    const carriers = ids.map((id) => id && this.summary?.pieces[id]?.aboard);
    const marked = new Set([...ids, ...carriers]);
    for (const [id, counter] of this.#counters) counter.classList.toggle(className, marked.has(id));
  }

  /**
   * Where a piece is, or else where it was last seen or is waiting to enter.
   * @param {string} id
   */
  placeOf(id) {
    const piece = this.summary?.pieces[id];
    const entry = piece?.status === "waiting" ? waitingHex(this.layout, id) : null;
    return this.centres([piece?.at ?? piece?.last_seen?.at ?? entry]).at(0);
  }

  /**
   * Puts a piece's counter on the map ahead of the summary that shows it, if it has none.
   * @param {string} id
   * @param {string} hex
   * @param {Summary} summary One that knows the piece.
   */
  appear(id, hex, summary) {
    if (this.#counters.has(id) || !summary.pieces[id]) return;
    const counter = this.#add(id);
    fill(counter, ...counterParts(this.layout, counterSymbols(this.layout, summary, id, false)));
    this.slide(id, hex);
    counter.getBoundingClientRect(); // fixes its start, so that its first step is a slide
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
    const symbols = this.summary ? counterSymbols(this.layout, this.summary, id, false) : {};
    return svg("g", { class: "ghost" }, ...counterParts(this.layout, symbols));
  }

  /** @param {string} id */
  raise(id) {
    this.#raised = this.summary?.pieces[id]?.aboard ?? id;
    this.#showStacks([this.hexOf(id) ?? ""]);
  }

  /**
   * Draws the path that a piece took. It stays until the other side's next segment.
   * @param {string} side
   * @param {string[]} path
   */
  addTrail(side, path) {
    const trail = this.grid.lines(this.grid.unbroken(path), "trail");
    this.#trails.append(set(trail, { "--side": this.layout.colours[side], "data-side": side }));
  }

  /** @param {string} [kept] The side whose trails stay. */
  clearTrails(kept) {
    if (this.#trails.firstElementChild?.getAttribute("data-side") !== kept) fill(this.#trails);
  }

  /** @returns {string[]} The pieces in those hexes that have a counter. */
  #showStacks(hexes = [...this.#stacks.keys()]) {
    const { summary } = this;
    if (!summary) return [];
    this.#showContents(summary);
    return hexes.flatMap((hex) => this.#showStack(summary, hex, this.stack(hex)));
  }

  /**
   * @param {Summary} summary
   * @param {string} hex
   * @param {string[]} stack
   * @returns {string[]} The pieces that have a counter.
   */
  #showStack(summary, hex, stack) {
    const pile = this.#pileOf(summary, stack);
    /** @type {SVGGElement | null} */
    let below = null;
    for (const { id, offset, size, covered } of pile) {
      const counter = this.#counters.get(id) ?? this.#add(id);
      const { near, far } = counterSymbols(this.layout, summary, id, this.isLoaded(id));
      const symbols = size > LEADER_SIZE ? { near, far } : { far };
      const tag = covered ? "" : this.tagOf(id);
      this.#redraw(counter, [symbols, tag], () => counterParts(this.layout, symbols, tag));
      // Reordered only if needed, since moving an element stops its slide.
      if (below && counter.compareDocumentPosition(below) & Node.DOCUMENT_POSITION_FOLLOWING)
        below.after(counter);
      placeAt(counter, plus(this.grid.centre(hex), times(offset, this.#enlarged)));
      counter.style.scale = String(size * this.#enlarged);
      below = counter;
    }
    return pile.map(({ id }) => id);
  }

  /**
   * @param {Summary} summary
   * @param {string[]} stack
   */
  #pileOf(summary, stack) {
    const standing = stack
      .filter((id) => !summary.pieces[id].aboard)
      .sort((a, b) => Number(b === this.#raised) - Number(a === this.#raised));
    return stackLayout(this.layout, summary, standing);
  }

  /** @param {Summary} summary */
  #showContents(summary) {
    const stacks = [...this.#stacks].flatMap(([hex, stack]) => {
      const shown = this.#pileOf(summary, stack).flatMap(({ id, covered }) => (covered ? [] : id));
      const covered = stack
        .filter((id) => !shown.includes(id))
        .map((id) => counterSymbols(this.layout, summary, id, false).far);
      return covered.length ? [{ hex, covered }] : [];
    });
    this.#redraw(this.#contents, stacks, () =>
      stacks.map(({ hex, covered }) => stackContents(this.layout, this.grid.centre(hex), covered)),
    );
  }

  /** @param {Summary} summary */
  #showLastSeen(summary) {
    /** @type {Record<string, string[]>} */
    const byHex = {};
    for (const [id, { last_seen }] of Object.entries(summary.pieces)) {
      if (last_seen) (byHex[last_seen.at] ??= []).push(id);
    }
    const marks = Object.entries(byHex).flatMap(([hex, stack]) =>
      stackLayout(this.layout, summary, stack).map(({ id, offset, size }) => ({
        id,
        at: plus(this.grid.centre(hex), offset),
        size,
        symbols: { far: counterSymbols(this.layout, summary, id, false).far.slice(0, 1) },
        age: summary.turn - (summary.pieces[id].last_seen?.turn ?? 0),
      })),
    );
    this.#redraw(this.#lastSeen, marks, () =>
      marks.map(({ id, at, size, symbols, age }) => {
        const attributes = { class: "last-seen", "data-unit": id, "--age": age };
        const query = svg("text", {}, "?");
        const mark = svg("g", attributes, ...counterParts(this.layout, symbols), query);
        placeAt(mark, at);
        mark.style.scale = String(size * LAST_SEEN_SIZE);
        return mark;
      }),
    );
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
   * @param {import("sangar/games/afrika_korps/summary").PieceSummary} [piece]
   */
  #remove(id, piece) {
    const counter = this.#counters.get(id);
    this.#counters.delete(id);
    if (!counter) return;
    const animation = !piece || piece.status === "unseen" ? "vanishing" : "lost";
    if (!piece?.aboard) set(counter, { class: animation, "data-unit": null });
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
