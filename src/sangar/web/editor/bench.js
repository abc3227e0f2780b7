// The draft on the bench: its edits, which the server makes one at a time, and their undoing.

import { toast } from "../shell/dialogs.js";
import { post } from "../shell/requests.js";
import { words } from "../shell/words.js";
import { keepDraft } from "./drafts.js";

/** @typedef {import("./types.js").Version} Version */
/** @typedef {import("./types.js").Sketch} Sketch */

const MOST_UNDONE = 200;

export class Bench {
  /** @type {import("./types.js").View} */
  view = { page: ["ground"], selected: [] };
  /** @type {Version[]} */
  past = [];
  /** @type {Version[]} */
  future = [];
  #ground = "";
  #waiting = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #show;

  /**
   * @param {import("./types.js").Kept} draft
   * @param {(sketch: Sketch) => Promise<void>} show
   */
  constructor(draft, show) {
    this.draft = draft;
    this.#show = show;
  }

  /** The draft as the routes that write a file take it. */
  get filed() {
    const { version, shelved } = this.draft;
    return { data: version.data, source: version.source, shelved };
  }

  /**
   * Runs the job once all that was asked before it is done.
   * @template T
   * @param {() => Promise<T>} job
   */
  inTurn(job) {
    this.#waiting++;
    document.body.dataset.state = "working";
    const done = this.#queue.then(job).finally(() => {
      if (!--this.#waiting) document.body.dataset.state = "ready";
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {Partial<import("./types.js").View>} view */
  look(view) {
    return this.inTurn(async () => {
      this.view = { ...this.view, ...view };
      await this.#show(await this.#ask(this.draft.version));
    });
  }

  /** @param {import("./types.js").Edit} edit */
  edit(edit) {
    return this.inTurn(async () => {
      const { version } = this.draft;
      const sketch = await this.#ask(version, edit);
      const [x, y] = sketch.shift;
      const trace = version.trace?.map((value, n) => value + [0, 0, 0, 0, x, y][n]);
      await this.#advance({ ...version, data: sketch.data, trace }, sketch);
    });
  }

  /** @param {Partial<Version>} change */
  replace(change) {
    return this.inTurn(async () => {
      const version = { ...this.draft.version, ...change };
      await this.#advance(version, await this.#ask(version));
    });
  }

  undo() {
    return this.#travel(this.past, this.future);
  }

  redo() {
    return this.#travel(this.future, this.past);
  }

  async keep() {
    try {
      if (await keepDraft(this.draft)) toast(words("page.editor.forked"));
      history.replaceState(null, "", `/workshop?draft=${this.draft.id}`);
    } catch {
      toast(words("page.editor.not-kept"));
    }
  }

  /**
   * @param {Version[]} from
   * @param {Version[]} to
   */
  #travel(from, to) {
    return this.inTurn(async () => {
      const version = from.at(-1);
      if (!version) return;
      const sketch = await this.#ask(version);
      from.pop();
      to.push(this.draft.version);
      await this.#settle(version, sketch);
    });
  }

  /**
   * @param {Version} version
   * @param {Sketch} sketch
   */
  async #advance(version, sketch) {
    if (JSON.stringify(version) === JSON.stringify(this.draft.version)) return this.#show(sketch);
    this.past.push(this.draft.version);
    if (this.past.length > MOST_UNDONE) this.past.shift();
    this.future.length = 0;
    await this.#settle(version, sketch);
  }

  /**
   * @param {Version} version
   * @param {Sketch} sketch
   */
  async #settle(version, sketch) {
    Object.assign(this.draft, { version, title: sketch.title });
    await Promise.all([this.#show(sketch), this.keep()]);
  }

  /**
   * @param {Version} version
   * @param {import("./types.js").Edit} [edit]
   */
  async #ask({ data }, edit) {
    const step = { data, edit, view: this.view, ground: this.#ground };
    /** @type {Sketch} */
    const sketch = await post("/ui/workshop/edit", step);
    this.view = { ...this.view, selected: sketch.selected };
    if (sketch.ground) {
      this.#ground = sketch.ground.id;
      this.draft.picture = new Blob([sketch.ground.picture], { type: "image/svg+xml" });
    }
    return sketch;
  }
}
