// The open draft: its edits, which the server makes one at a time, and their undoing.

import { find } from "../shell/dom.js";
import { ServerError, post } from "../shell/requests.js";
import { rebase } from "./rebasing.js";
import { untilAnswered } from "./retrying.js";
import { Saver } from "./saver.js";
import { Undoing } from "./undoing.js";

/** @typedef {import("./types.js").Version} Version */
/** @typedef {import("./types.js").Sketch} Sketch */
/** @typedef {import("./types.js").Pending} Pending */

export class Bench {
  #ground = "";
  #waiting = 0;
  #stalled = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #show;
  #saver;

  /**
   * @param {import("./types.js").Draft} draft
   * @param {(sketch: Sketch) => Promise<void>} show
   */
  constructor(draft, show) {
    this.draft = draft;
    this.work = draft.work;
    this.#show = show;
    this.#saver = new Saver(draft);
    this.undoing = new Undoing(draft);
  }

  /** Shows the draft, and makes the edits that the last page had not finished. */
  open() {
    const { work } = this;
    const shown = this.look({});
    if (work.stroke) work.pending.push({ edit: work.stroke });
    work.stroke = null;
    for (const pending of work.pending) this.#make(pending);
    return shown;
  }

  /** Saves all that is in `work`. */
  keep() {
    return this.#saver.save();
  }

  /**
   * Runs the job once all that was asked before it is done.
   * @template T
   * @param {() => Promise<T>} job
   */
  inTurn(job) {
    this.#waiting++;
    document.body.dataset.state = "working";
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    // Not `done` itself, which is handled above, so its refusal would never become a toast.
    return done.finally(() => {
      if (!--this.#waiting) document.body.dataset.state = "ready";
    });
  }

  /** @param {Partial<import("./types.js").View>} view */
  look(view) {
    return this.inTurn(async () => {
      this.work.view = { ...this.work.view, ...view };
      await this.#show(await this.#ask(this.work.version));
    });
  }

  /**
   * It is saved with the draft until the server has made it or refused it.
   * @param {import("./types.js").Edit} edit
   * @param {string} [field] The key in `work.typed` of the field that it comes from.
   */
  edit(edit, field) {
    const pending = { edit: structuredClone(edit), field };
    this.work.pending.push(pending);
    find("#undo").removeAttribute("disabled");
    this.keep();
    return this.#make(pending);
  }

  /**
   * For a button or a key, which may be pressed again before the answer comes.
   * @param {import("./types.js").Edit} edit
   */
  async editOnce(edit) {
    const asked = JSON.stringify(edit);
    if (!this.work.pending.some((pending) => JSON.stringify(pending.edit) === asked))
      await this.edit(edit);
  }

  /** @param {Partial<Version>} change */
  replace(change) {
    return this.inTurn(async () => {
      const version = { ...this.work.version, ...change };
      await this.#advance(version, await this.#ask(version));
    });
  }

  /** While the server does not answer, it withdraws the last edit that is waiting. */
  undo() {
    const withdrawn = this.#stalled && this.work.pending.pop();
    if (!withdrawn) return this.#travel(this.undoing.past, this.undoing.future);
    if (this.#typedFor(withdrawn)) delete this.work.typed[withdrawn.field ?? ""];
    return this.keep();
  }

  redo() {
    return this.#travel(this.undoing.future, this.undoing.past);
  }

  /** @param {Pending} pending */
  #make(pending) {
    const { work } = this;
    const wanted = () => work.pending.includes(pending);
    const finish = () => (work.pending = work.pending.filter((other) => other !== pending));
    return this.inTurn(async () => {
      if (!wanted()) return;
      const { version } = work;
      const sketch = await this.#ask(version, pending.edit, wanted).catch((error) => {
        if (!wanted()) return null;
        finish();
        const typed = this.#typedFor(pending);
        if (typed?.keeps && error instanceof ServerError) typed.refusal = error.message;
        else if (typed) delete work.typed[pending.field ?? ""];
        this.keep();
        if (typed?.refusal) return null;
        throw error;
      });
      if (!sketch) return;
      finish();
      if (this.#typedFor(pending)) delete work.typed[pending.field ?? ""];
      const [x, y] = sketch.shift;
      const trace = version.trace?.map((value, n) => value + [0, 0, 0, 0, x, y][n]);
      await this.#advance({ ...version, data: sketch.data, trace }, sketch);
    });
  }

  /**
   * What its field holds, unless more has been typed or sent since.
   * @param {Pending} done
   */
  #typedFor({ field }) {
    const typed = field ? this.work.typed[field] : undefined;
    return typed?.sent && !this.work.pending.some((p) => p.field === field) ? typed : undefined;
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
      to.push(this.work.version);
      await this.#settle(version, sketch);
    });
  }

  /**
   * @param {Version} version
   * @param {Sketch} sketch
   */
  async #advance(version, sketch) {
    if (JSON.stringify(version) !== JSON.stringify(this.work.version)) {
      this.undoing.add(this.work.version);
    }
    await this.#settle(version, sketch);
  }

  /**
   * @param {Version} version
   * @param {Sketch} sketch
   */
  async #settle(version, sketch) {
    const { work } = this;
    const [before, after] = [work.version.data, version.data];
    work.pending = work.pending.filter(({ edit }) => rebase(edit, before, after, sketch.shift));
    for (const field of Object.keys(work.typed))
      if (!rebase(JSON.parse(field), before, after, [0, 0])) delete work.typed[field];
    if (work.text && JSON.stringify(before) !== JSON.stringify(after)) work.text.outdated = true;
    work.version = version;
    this.draft.title = sketch.title;
    await Promise.all([this.#show(sketch), this.keep()]);
  }

  /**
   * The server keeps nothing of an edit, so it is asked again until it answers.
   * @param {Version} version
   * @param {import("./types.js").Edit} [edit]
   * @param {() => boolean} wanted
   */
  async #ask({ data }, edit, wanted = () => true) {
    const step = { data, edit, view: this.work.view, ground: this.#ground };
    /** @param {string} why */
    const stall = (why) => {
      this.#stalled = Boolean(why);
      this.#saver.delayed(why, Boolean(edit));
    };
    /** @type {Sketch} */
    const sketch = await untilAnswered(
      () => post("/ui/workshop/edit", step),
      (why) => (stall(why), wanted()),
      { anyFailure: Boolean(edit) }, // which Undo can withdraw, if the failure is its own
    ).finally(() => stall(""));
    if (!wanted()) throw new Error("The edit was withdrawn");
    this.work.view = { ...this.work.view, selected: sketch.selected };
    this.#ground = sketch.ground?.id ?? this.#ground;
    return sketch;
  }
}
