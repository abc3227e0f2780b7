// All that is drawn over the ground, in layers.

import {
  bearing,
  boxAround,
  centre,
  inMillimetres,
  nearest,
  overlap,
  pathOf,
  plus,
  times,
} from "/web/boards/geometry.js";
import { flagOf, hatching, labelOf, pictureFrom, setFlagColour } from "/web/boards/marks.js";
import { fill, parseSvg, set, svg } from "/web/shell/dom.js";
import { isSettingUp, UnseenGround } from "./fog.js";
import { LAST_SEEN_RADIUS, Piece } from "./pieces.js";

/** The way that a side faces from each edge, in degrees clockwise from north. */
const FORWARD = { south: 0, west: 90, north: 180, east: 270 };

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("sangar/games/over_the_top/summary").Summary} Summary */
/** @typedef {import("sangar/games/over_the_top/summary").TemplateSummary} Template */

const FINGER_PIXELS = 14;
// Pixels to a millimetre from which labels have room for whole names.
const NEAR_SCALE = 0.48;
const LONGEST_NAME = { near: 26, far: 12 };
/** From the foot of its pole to its far corner. @type {Point} */
const FLAG_PIXELS = [25, -30];

export class Scene {
  /** @type {Map<string, Piece>} */
  pieces = new Map();
  /** @type {Summary | null} */
  summary = null;
  overlay = svg("g");
  destinations = svg("g");
  under = svg("g");
  over = svg("g");
  pending = svg("g", { class: "pending" });
  effects = svg("g");
  tape = svg("g");
  /** The template of a bombardment that is being called. */
  called = svg("g", { class: "markers" });
  #markers = svg("g", { class: "markers" });
  #markersShown = "";
  #bodies = svg("g", { class: "pieces" });
  #labels = svg("g", { class: "pieces" });
  #entries = svg("g");
  #objectives;
  #unseenGround;
  #names;

  /** @param {import("./board.js").Shell} shell */
  constructor(shell) {
    const {
      viewport,
      data: { layout, names },
    } = shell;
    this.#unseenGround = new UnseenGround(shell);
    this.#names = names;
    this.viewport = viewport;
    this.layout = layout;
    this.#objectives = layout.objectives.map(objectiveOf);
    const exits = layout.exits.map(({ side, outline }) =>
      svg("path", { class: "exit-strip", d: pathOf(outline), color: layout.colours[side] }),
    );
    const [width, height] = layout.size;
    const table = svg("clipPath", { id: "table" }, svg("rect", { width, height }));
    for (const layer of [this.overlay, this.called, this.#markers])
      set(layer, { "clip-path": "url(#table)" });
    const layers = [
      this.called,
      this.destinations,
      this.under,
      this.#bodies,
      this.#labels,
      this.over,
      this.pending,
      this.effects,
      this.tape,
    ];
    fill(
      viewport.stage,
      parseSvg(layout.symbols),
      table,
      hatching(),
      this.#markers,
      this.#unseenGround.element,
      this.overlay,
      this.#entries,
      ...exits,
      ...this.#objectives,
      ...layers,
    );
    this.loadWaves();
    viewport.watchScale(() => this.placeLabels());
  }

  /** Under fog of war the layout gains the enemy's waves when the game ends. */
  loadWaves() {
    const { waves, colours } = this.layout;
    const entries = waves.map(({ side, outline }) =>
      svg("path", { class: "wave-entry", d: pathOf(outline), color: colours[side] }),
    );
    fill(this.#entries, ...entries);
    if (this.summary) this.#showEntries(this.summary);
  }

  /** @param {Point} at */
  isOnTable(at) {
    return at.every((along, axis) => along >= 0 && along <= this.layout.size[axis]);
  }

  /** How near a tap must come to a figure's centre. */
  get touch() {
    return Math.max(this.layout.base * 0.8, FINGER_PIXELS / this.viewport.scale);
  }

  /** @param {Summary} summary */
  show(summary) {
    this.summary = summary;
    this.#unseenGround.show(summary);
    const markers = JSON.stringify([summary.gaps, summary.templates]);
    if (markers !== this.#markersShown)
      fill(this.#markers, ...markersOf(summary, this.layout.colours));
    this.#markersShown = markers;
    for (const [id, piece] of this.pieces) {
      if (id in summary.units) continue;
      piece.remove(); // under fog, it had not been seen at this moment
      this.pieces.delete(id);
    }
    const units = Object.entries(summary.units);
    const places = new Map(units.map(([id, unit]) => [id, inMillimetres(unit.figures)]));
    for (const [id, unit] of units) {
      const figures = places.get(id) ?? [];
      const enemies = units.flatMap(([other, { side }]) =>
        side === unit.side ? [] : (places.get(other) ?? []),
      );
      const facing = facingOf(
        figures,
        isSettingUp(summary) ? [] : enemies,
        FORWARD[summary.edges[unit.side] ?? "south"],
        unit.broken,
      );
      this.piece(id).show(unit, figures, facing, summary.turn);
    }
    this.placeLabels();
    this.#showEntries(summary);
    summary.objectives.forEach((side, n) =>
      setFlagColour(this.#objectives[n], this.layout.colours[side ?? ""]),
    );
  }

  /** @param {Summary} summary */
  #showEntries(summary) {
    this.layout.waves.forEach((wave, n) => {
      const toCome = wave.units.some((id) => summary.units[id]?.status === "reserve");
      this.#entries.children[n].classList.toggle("to-come", toCome);
    });
  }

  placeLabels() {
    const [width, depth] = this.layout.size;
    const margin = this.layout.base * 0.65;
    const standing = [...this.pieces.values()].filter((piece) => piece.points.length);
    const taken = standing.flatMap((piece) => piece.figures.map((at) => boxAround([at], margin)));
    const flag = times(FLAG_PIXELS, 1 / this.viewport.scale);
    for (const foot of this.layout.objectives.map(({ outline }) => flagFoot(outline))) {
      taken.push(boxAround([foot, plus(foot, flag)], 0));
    }
    // A tap on a label selects its unit, so one in an objective's middle would bar moving there.
    const goals = this.layout.objectives.map(({ outline }) => boxAround([centre(outline)], margin));
    taken.push(...goals, ...goals, ...goals);
    /** @param {import("/web/boards/geometry.js").Box} box */
    const hides = (box) => {
      const offTable = box.north < 0 || box.south > depth;
      return taken.filter((other) => overlap(box, other)).length + (offTable ? 2 : 0);
    };
    for (const [id, piece] of this.pieces) piece.writeLabel(this.#labelName(id));
    for (const piece of standing) {
      const behind = this.summary?.edges[piece.side] === "north" ? -1 : 1;
      const box = piece.label.place(
        piece.points,
        (piece.lastSeen ? LAST_SEEN_RADIUS : margin) + 1,
        behind,
        1 / this.viewport.scale,
        width,
        hides,
      );
      taken.push(box, box, box); // hiding a label is as bad as hiding three figures
    }
  }

  /**
   * From afar a unit's tag is enough, since no other of its side has it.
   * @param {string} id
   */
  #labelName(id) {
    const near = this.viewport.scale >= NEAR_SCALE;
    const { piece: names, tag: tags } = this.#names;
    const letters = [...((!near && tags[id]) || (names[id] ?? id))];
    const longest = LONGEST_NAME[near ? "near" : "far"];
    return letters.length > longest
      ? `${letters.slice(0, longest - 1).join("")}…`
      : letters.join("");
  }

  /**
   * Its first team's weapon, or else one of its men.
   * @param {string} id
   */
  pictureOf(id) {
    const [unit, { figures, weapons, base }] = [this.summary?.units[id], this.layout];
    if (!unit) return null;
    const role = weapons[unit.teams[0]]?.figure ?? figures[unit.type];
    return pictureFrom([`figure-${this.piece(id).sideNumber}-${role}`], base * 0.62);
  }

  /** @param {string} id */
  piece(id) {
    let piece = this.pieces.get(id);
    if (!piece) {
      piece = new Piece(id, this.summary?.units[id].side ?? "", this.layout);
      this.pieces.set(id, piece);
      this.#bodies.append(piece.body);
      this.#labels.append(piece.label.element);
    }
    return piece;
  }

  /**
   * Gives a CSS class to exactly these units.
   * @param {string} state
   * @param {(string | null)[]} ids
   */
  mark(state, ids) {
    for (const [id, piece] of this.pieces) piece.mark(state, ids.includes(id));
  }

  /**
   * @param {Point} at
   * @param {number} [reach]
   */
  figureAt(at, reach = this.touch) {
    const all = [...this.pieces].flatMap(([unit, piece]) =>
      piece.figures.map((place) => ({ unit, place })),
    );
    return (
      all[
        nearest(
          at,
          all.map(({ place }) => place),
          reach,
        )
      ] ?? null
    );
  }

  /**
   * The unit whose last-seen mark is at the point, if any.
   * @param {Point} at
   */
  lastSeenAt(at) {
    const radius = Math.max(LAST_SEEN_RADIUS, this.touch);
    const marks = [...this.pieces].filter(([, piece]) => piece.lastSeen);
    return (
      marks[
        nearest(
          at,
          marks.flatMap(([, piece]) => piece.points),
          radius,
        )
      ]?.[0] ?? null
    );
  }

  /**
   * @param {Point} at
   * @param {Element} target
   */
  unitAt(at, target) {
    const under = this.figureAt(at, this.layout.base / 2)?.unit;
    return (
      under ??
      target.closest(".unit-label")?.getAttribute("data-unit") ??
      this.figureAt(at)?.unit ??
      null
    );
  }
}

/**
 * Figures have no facing in the rules. They look at the nearest enemy, or run for home.
 * @param {Point[]} figures
 * @param {Point[]} enemies
 * @param {number} forward The bearing away from its own edge.
 * @param {boolean} broken
 */
function facingOf(figures, enemies, forward, broken) {
  if (broken || !figures.length || !enemies.length) return (forward + (broken ? 180 : 0)) % 360;
  const middle = centre(figures);
  return bearing(middle, enemies[nearest(middle, enemies)]);
}

/** @param {Point[]} outline */
function flagFoot(outline) {
  return outline.reduce((best, point) =>
    point[1] - point[0] / 2 < best[1] - best[0] / 2 ? point : best,
  );
}

/** @param {import("sangar/games/over_the_top/views/payloads").Layout["objectives"][number]} objective */
function objectiveOf({ outline, points, name, label }) {
  const area = svg("path", { class: "area", d: pathOf(outline) });
  return svg(
    "g",
    { class: "objective" },
    svg("title", {}, name),
    area,
    flagOf(flagFoot(outline), String(points || "★")),
    ...(label ? [labelOf(flagFoot(outline), label, "number")] : []),
  );
}

/**
 * The templates of bombardments, and the gaps in the wire.
 * @param {Summary} summary
 * @param {Record<string, string>} colours By side.
 */
function markersOf({ gaps = [], templates = [] }, colours) {
  const cuts = gaps.flatMap((corners, n) => {
    const [[x, y], [east, south]] = inMillimetres(corners);
    const box = svg("rect", { x, y, width: east - x, height: south - y });
    return [
      svg("clipPath", { id: `gap-${n}` }, box),
      svg("use", { class: "gap", href: "#cut-wire", "clip-path": `url(#gap-${n})` }),
    ];
  });
  return [...cuts, ...templates.map((template) => templateOf(template, colours))];
}

/**
 * @param {Template} template
 * @param {Record<string, string>} colours
 * @param {number} [opacity]
 */
export function templateOf({ kind, side, at, heading }, colours, opacity = 1) {
  const [[x, y]] = inMillimetres([at]);
  const transform = `translate(${x} ${y})rotate(${heading})`;
  const href = `#template-${kind}`;
  return svg("use", { class: "template", href, transform, color: colours[side], opacity });
}
