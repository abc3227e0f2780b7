// A unit's label. It keeps its size on the screen at any zoom.

import { set, svg } from "/web/shell/dom.js";
import { boxAround, centre, nearest } from "/web/boards/geometry.js";
import { stand } from "/web/boards/marks.js";

/** @typedef {import("/web/shell/types.js").Point} Point */
/** @typedef {import("/web/boards/geometry.js").Box} Box */

// In pixels.
const HEIGHT = 17;
const LETTER = 7.6;
const PADDING = 8;

export class Tag {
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
  hang(figures, margin, behind, pixel, width, hides) {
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
    stand(this.element, best.anchor);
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
