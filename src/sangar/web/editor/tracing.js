// A picture of the author's own map, laid over the one being drawn.

import { minus } from "../boards/geometry.js";
import { toast } from "../shell/dialogs.js";
import { fill, find, set, svg } from "../shell/dom.js";
import { words } from "../shell/words.js";
import { tracings } from "./browser-store.js";

/** @typedef {import("./types.js").Point} Point */

const MEGABYTES = 30;
const FLATTEST = 0.05;

export class Tracing {
  #image = svg("image", { id: "traced-picture" });
  /** @type {Point | null} */
  #size = null;
  #easel;
  #bench;
  #hand;

  /**
   * @param {import("./easel.js").Easel} easel
   * @param {import("./bench.js").Bench} bench
   * @param {import("./hand.js").Hand} hand
   */
  constructor(easel, bench, hand) {
    this.#easel = easel;
    this.#bench = bench;
    this.#hand = hand;
    const file = find("#trace-file", HTMLInputElement);
    const strength = find("#trace-strength", HTMLInputElement);
    const fade = () => set(this.#image, { opacity: strength.value });
    fade();
    strength.addEventListener("input", fade);
    file.addEventListener("change", async () => {
      const [picture] = file.files ?? [];
      file.value = "";
      const missing = bench.work.traced && !this.#size;
      if (!picture || !(await this.#choose(picture))) return;
      if (missing && bench.work.version.trace) find("#tracing").hidePopover();
      else this.#align();
    });
    find("#trace-align").addEventListener("click", () => this.#align());
    find("#trace-remove").addEventListener("click", () => this.#choose(null));
    bench.inTurn(async () => {
      const kept = bench.work.traced && (await tracings.get(bench.work.traced));
      if (kept) await this.#load(kept.picture);
      else if (bench.work.traced) toast(words("page.editor.picture-elsewhere"));
    });
  }

  /** While it is being lined up, or until it has been, all of it is in view. */
  show() {
    const lined = document.body.dataset.hand !== "lent" && this.#bench.work.version.trace;
    set(this.#image, { transform: `matrix(${lined || this.#fitted})` });
    fill(this.#easel.trace, this.#size && this.#image);
    find("#traced").hidden = !this.#size && !this.#bench.work.traced;
  }

  get #fitted() {
    const [[width, height], [across, down]] = [this.#size ?? [1, 1], this.#easel.ground.size];
    const scale = Math.min(across / width, down / height);
    return [scale, 0, 0, scale, (across - width * scale) / 2, (down - height * scale) / 2];
  }

  /** @param {Blob | null} picture */
  #choose(picture) {
    return this.#bench.inTurn(async () => {
      if (!(await this.#load(picture))) return false;
      const { id, work } = this.#bench.draft;
      const kept = picture ? tracings.put({ id, picture }) : tracings.delete(id);
      await kept.catch(() => toast(words("page.editor.picture-not-kept")));
      work.traced = picture && id;
      this.show();
      await this.#bench.keep();
      return true;
    });
  }

  /** @param {Blob | null} picture */
  async #load(picture) {
    const image = new Image();
    try {
      if (picture && picture.size <= MEGABYTES * 1e6) image.src = URL.createObjectURL(picture);
      if (picture) await image.decode();
    } catch {
      toast(words("page.editor.bad-picture", { megabytes: MEGABYTES }));
      return false;
    }
    URL.revokeObjectURL(this.#image.href.baseVal);
    this.#size = picture && [image.naturalWidth, image.naturalHeight];
    set(this.#image, { href: image.src, width: image.naturalWidth, height: image.naturalHeight });
    this.show();
    return true;
  }

  /** @param {Point[]} tapped In the picture's own pixels. */
  #align(tapped = []) {
    const { anchors } = this.#easel.ground;
    find("#tracing").hidePopover();
    if (tapped.length === anchors.length) {
      const trace = carrying(
        tapped,
        anchors.map(({ at }) => at),
      );
      this.#hand.take(null);
      if (trace) this.#bench.replace({ trace });
      else toast(words("page.editor.in-line"));
      return;
    }
    const asked = { place: anchors[tapped.length].label, step: tapped.length + 1 };
    this.#hand.lend(words("page.editor.align", asked), ([x, y]) => {
      const at = new DOMPoint(x, y).matrixTransform(new DOMMatrix(this.#fitted).inverse());
      this.#align([...tapped, [at.x, at.y]]);
    });
    this.show();
  }
}

/**
 * The matrix that takes three points to three others, and so undoes a photograph's tilt.
 * @param {Point[]} from
 * @param {Point[]} to
 */
function carrying(from, to) {
  const [start, end] = [from, to].map(
    ([origin, one, other]) =>
      new DOMMatrix([...minus(one, origin), ...minus(other, origin), ...origin]),
  );
  const spread = Math.abs(start.a * start.d - start.b * start.c);
  if (spread <= FLATTEST * Math.hypot(start.a, start.b) * Math.hypot(start.c, start.d)) return null;
  const { a, b, c, d, e, f } = end.multiply(start.inverse());
  return [a, b, c, d, e, f];
}
