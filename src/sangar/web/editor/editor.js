// The editor's parts, put together.

import { announce } from "../shell/announcements.js";
import { toast } from "../shell/dialogs.js";
import { fill, find, focusOn, html, set } from "../shell/dom.js";
import { placeNamed, watchPlaceInput } from "../shell/keyboard.js";
import { ServerError } from "../shell/requests.js";
import { watchGestures } from "../shell/viewport.js";
import { words } from "../shell/words.js";
import { Bench } from "./bench.js";
import { unsaved } from "./browser-store.js";
import { Easel } from "./easel.js";
import { download, play, shelve } from "./files.js";
import { Hand } from "./hand.js";
import { Panel } from "./panel.js";
import { editText } from "./text.js";
import { Tracing } from "./tracing.js";
import { testBalance } from "./trial.js";

/** @typedef {import("./types.js").Sketch} Sketch */
/** @typedef {import("./types.js").Flaw} Flaw */

const ZOOM_STEP = 1.4;
const AROUND_A_FAULT = 120;
const ONE_AT_A_TIME = ["download", "as-text", "balance", "shelve", "play", "set-up"];

/**
 * @param {import("./types.js").Draft} draft
 * @param {import("./types.js").Save} [leftOver] What it comes from, if Sangar would not take that.
 */
export async function edit(draft, leftOver) {
  /** @type {Editor | undefined} */
  let editor;
  const bench = new Bench(draft, (sketch) => (editor ??= new Editor(bench, sketch)).show(sketch));
  if (leftOver && (await bench.keep()))
    await unsaved.delete(leftOver.writer, ({ serial }) => serial === leftOver.serial);
  await bench.open();
  editor?.resume();
}

class Editor {
  #bench;
  #sketch;
  #easel;
  #hand;
  #panel;
  #tracing;

  /**
   * @param {Bench} bench
   * @param {Sketch} sketch The first, which always has its ground.
   */
  constructor(bench, sketch) {
    this.#bench = bench;
    this.#sketch = sketch;
    this.#easel = new Easel(/** @type {import("./types.js").Ground} */ (sketch.ground));
    this.#hand = new Hand(this.#easel, bench, () => {
      this.#panel.showTool();
      this.#tracing.show();
    });
    this.#panel = new Panel(bench, this.#hand);
    this.#tracing = new Tracing(this.#easel, bench, this.#hand);
    this.#hand.take(null);
    this.#watchMap();
    this.#watchButtons();
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Takes up the typing that the last page left. */
  resume() {
    this.#panel.typing.sendAll();
    if (this.#bench.work.text?.open) editText(this.#bench);
  }

  /** @param {Sketch} sketch */
  async show(sketch) {
    const { work } = this.#bench;
    const { past, future } = this.#bench.undoing;
    const before = this.#sketch.flaws.length;
    this.#sketch = sketch;
    await this.#easel.show(sketch);
    this.#panel.show(sketch, work.view.page);
    this.#tracing.show();
    document.title = `${sketch.title} · Sangar`;
    fill(find("#title"), sketch.title);
    set(find("#undo"), { disabled: !past.length && !work.pending.length });
    set(find("#redo"), { disabled: !future.length });
    const count = sketch.flaws.length;
    if (count && count !== before) announce(words("page.editor.flaws", { count }));
    fill(set(find("#flaws"), { hidden: !count }), words("page.editor.flaws", { count }));
    const lines = sketch.flaws.map((flaw) =>
      html(
        "button",
        { class: "quiet", onclick: () => this.#mend(flaw) },
        html("b", {}, flaw.about),
        flaw.text,
      ),
    );
    fill(find("#flaw-list"), html("h2", {}, words("page.editor.mend-first")), ...lines);
  }

  /** @param {Flaw} flaw */
  #mend({ view, spots, about, text }) {
    find("#flaw-list").hidePopover();
    if (!view.selected.length) toast(words("page.editor.refused", { field: about, why: text }));
    this.#hand.take(null);
    this.#easel.viewport.reveal(spots, AROUND_A_FAULT);
    this.#bench.look(view);
  }

  #watchMap() {
    const { viewport } = this.#easel;
    /** @type {Pick<import("../shell/types.js").Board, "tap" | "grab">} */
    const board = {
      grab: (at) => this.#hand.grab(at, this.#easel.under(at)),
      tap: (at, target) => {
        const mark = target.closest(".flaw");
        if (mark) this.#mend(this.#sketch.flaws[Number(mark.getAttribute("data-flaw"))]);
        else this.#hand.tap(at, target);
      },
    };
    watchGestures(viewport, /** @type {import("../shell/types.js").Board} */ (board));
    const chart = () => ({ ...this.#easel.ground, ...this.#easel.ground.cells });
    /** @param {string} name */
    const tap = (name) => {
      const at = placeNamed(chart(), name);
      if (at) this.#hand.tap(at, this.#easel.under(at));
      if (at) announce(name);
      return Boolean(at);
    };
    watchPlaceInput(chart, tap, () => this.#hand.finish());
    viewport.frame.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  #watchButtons() {
    const [bench, { viewport }] = [this.#bench, this.#easel];
    /** @type {(action: () => unknown) => () => unknown} */
    const ifSound = (action) => async () => {
      await bench.inTurn(async () => {});
      return this.#sketch.flaws.length ? find("#flaw-list").showPopover() : action();
    };
    const actions = {
      title: () => bench.look({ page: ["rules"], selected: [] }),
      select: () => this.#hand.take(null),
      undo: () => bench.undo(),
      redo: () => bench.redo(),
      "zoom-in": () => viewport.zoom(ZOOM_STEP),
      "zoom-out": () => viewport.zoom(1 / ZOOM_STEP),
      "zoom-fit": () => viewport.fit(),
      download: () => download(bench),
      "as-text": () => editText(bench),
      balance: ifSound(() => testBalance(bench)),
      shelve: ifSound(() => shelve(bench)),
      play: ifSound(() => play(bench, { atOnce: true })),
      "set-up": ifSound(() => play(bench, { atOnce: false })),
    };
    for (const [id, action] of Object.entries(actions)) {
      const button = find(`#${id}`);
      button.addEventListener("click", async ({ detail }) => {
        find("#menu").hidePopover();
        if (!ONE_AT_A_TIME.includes(id)) return action();
        if (detail > 1 || button.ariaBusy) return;
        this.#finishInput();
        button.ariaBusy = "true";
        try {
          await action();
        } catch (error) {
          if (!(error instanceof ServerError && error.unanswered)) throw error;
          toast(words("page.editor.try-again"));
        } finally {
          button.ariaBusy = null;
        }
      });
    }
  }

  /** So that what is saved, played or tested has all that is on the screen. */
  #finishInput() {
    this.#panel.typing.sendAll();
    this.#hand.finish();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const target = /** @type {Element} */ (event.target);
    if (target.id === "place" && event.key === "Escape") return focusOn(find("#board"));
    if (target.closest("input:not([type=checkbox]), textarea")) return;
    if (target.closest("select") && event.key.length === 1 && !event.ctrlKey) return;
    if (document.querySelector("dialog[open], :popover-open")) return;
    const control = event.ctrlKey || event.metaKey ? "control+" : "";
    const remover = this.#sketch.widgets.find(({ removes }) => removes);
    const remove = () => remover && !event.repeat && this.#bench.editOnce(remover.edit);
    /** @type {Record<string, () => unknown>} */
    const actions = {
      "control+z": () => (event.shiftKey ? this.#bench.redo() : this.#bench.undo()),
      "control+y": () => this.#bench.redo(),
      p: () => find("#place").focus(),
      delete: remove,
      backspace: remove,
      escape: () => {
        if (document.body.dataset.hand === "empty") this.#bench.look({ selected: [] });
        this.#hand.take(null);
      },
    };
    const action = actions[control + event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
