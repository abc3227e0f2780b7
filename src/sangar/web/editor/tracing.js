// A picture of the author's own map, laid over the one being drawn.

import { minus } from "../boards/geometry.js";
import { toast } from "../shell/dialogs.js";
import { fill, find, set, svg } from "../shell/dom.js";
import { words } from "../shell/words.js";
import { tracings } from "./browser-store.js";

/** @typedef {import("sangar/interfaces/payloads").Point} Point */

const MEGABYTES = 30;
const FLATTEST = 0.05;

export class Tracing {
  #image = svg("image", { id: "traced-picture" });
  /** @type {Point | null} */
  #size = null;
  #canvas;
  #store;
  #pointer;

  /**
   * @param {import("./canvas.js").Canvas} canvas
   * @param {import("./draft-store.js").DraftStore} store
   * @param {import("./pointer.js").Pointer} pointer
   */
  constructor(canvas, store, pointer) {
    this.#canvas = canvas;
    this.#store = store;
    this.#pointer = pointer;
    const file = find("#trace-file", HTMLInputElement);
    const strength = find("#trace-strength", HTMLInputElement);
    const fade = () => set(this.#image, { opacity: strength.value });
    fade();
    strength.addEventListener("input", fade);
    file.addEventListener("change", async () => {
      const [picture] = file.files ?? [];
      file.value = "";
      const missing = store.work.traced && !this.#size;
      if (!picture || !(await this.#choose(picture))) return;
      if (missing && store.work.version.trace) find("#tracing").hidePopover();
      else this.#align();
    });
    find("#trace-align").addEventListener("click", () => this.#align());
    find("#trace-remove").addEventListener("click", () => this.#choose(null));
    store.enqueue(async () => {
      const kept = store.work.traced && (await tracings.get(store.work.traced));
      if (kept) await this.#load(kept.picture);
      else if (store.work.traced) toast(words("page.editor.picture-elsewhere"));
    });
  }

  /** Draws the picture, fitted whole on the map until it has been aligned. */
  show() {
    const lined = document.body.dataset.pointer !== "capturing" && this.#store.work.version.trace;
    set(this.#image, { transform: `matrix(${lined || this.#fitted})` });
    fill(this.#canvas.trace, this.#size && this.#image);
    find("#traced").hidden = !this.#size && !this.#store.work.traced;
  }

  get #fitted() {
    const [[width, height], [across, down]] = [this.#size ?? [1, 1], this.#canvas.background.size];
    const scale = Math.min(across / width, down / height);
    return [scale, 0, 0, scale, (across - width * scale) / 2, (down - height * scale) / 2];
  }

  /** @param {Blob | null} picture */
  #choose(picture) {
    return this.#store.enqueue(async () => {
      if (!(await this.#load(picture))) return false;
      const { id, work } = this.#store.draft;
      const kept = picture ? tracings.put({ id, picture }) : tracings.delete(id);
      await kept.catch(() => toast(words("page.editor.picture-not-kept")));
      work.traced = picture && id;
      this.show();
      await this.#store.save();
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
    const { anchors } = this.#canvas.background;
    find("#tracing").hidePopover();
    if (tapped.length === anchors.length) {
      const trace = affineTransform(
        tapped,
        anchors.map(({ at }) => at),
      );
      this.#pointer.setTool(null);
      if (trace) this.#store.replace({ trace });
      else toast(words("page.editor.in-line"));
      return;
    }
    const asked = { place: anchors[tapped.length].label, step: tapped.length + 1 };
    this.#pointer.captureTaps(words("page.editor.align", asked), ([x, y]) => {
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
function affineTransform(from, to) {
  const [start, end] = [from, to].map(
    ([origin, one, other]) =>
      new DOMMatrix([...minus(one, origin), ...minus(other, origin), ...origin]),
  );
  const spread = Math.abs(start.a * start.d - start.b * start.c);
  if (spread <= FLATTEST * Math.hypot(start.a, start.b) * Math.hypot(start.c, start.d)) return null;
  const { a, b, c, d, e, f } = end.multiply(start.inverse());
  return [a, b, c, d, e, f];
}
