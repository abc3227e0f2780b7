// Connects the editor's map, panel, buttons and keys to the open draft.

import { announce } from "../shell/announcements.js";
import { toast } from "../shell/dialogs.js";
import { fill, find, focusOn, html, set } from "../shell/dom.js";
import { placeNamed, watchPlaceInput } from "../shell/keyboard.js";
import { ServerError } from "../shell/requests.js";
import { watchGestures } from "../shell/viewport.js";
import { words } from "../shell/words.js";
import { DraftStore } from "./draft-store.js";
import { unsaved } from "./browser-store.js";
import { Canvas } from "./canvas.js";
import { download, editText, play, saveScenario } from "./files.js";
import { Pointer } from "./pointer.js";
import { Panel } from "./panel.js";
import { Tracing } from "./tracing.js";
import { testBalance } from "./balance-test.js";

/** @typedef {import("sangar/server/services/editor").EditReply} EditReply */
/** @typedef {import("sangar/server/services/editor").ShownFault} Fault */

const ZOOM_STEP = 1.4;
const AROUND_A_FAULT = 120;
const ONE_AT_A_TIME = ["download", "as-text", "balance", "save-scenario", "play", "set-up"];

/**
 * @param {import("./drafts.js").Draft} draft
 * @param {import("./drafts.js").Save} [unsent] The save that it came from, if the server refused that.
 */
export async function edit(draft, unsent) {
  /** @type {Editor | undefined} */
  let editor;
  const store = new DraftStore(draft, (reply) => (editor ??= new Editor(store, reply)).show(reply));
  if (unsent && (await store.save()))
    await unsaved.delete(unsent.writer, ({ serial }) => serial === unsent.serial);
  await store.open();
  editor?.resume();
}

class Editor {
  #store;
  #reply;
  #canvas;
  #pointer;
  #panel;
  #tracing;

  /**
   * @param {DraftStore} store
   * @param {EditReply} reply The first reply, which always has a background.
   */
  constructor(store, reply) {
    this.#store = store;
    this.#reply = reply;
    this.#canvas = new Canvas(
      /** @type {import("sangar/server/services/editor").BackgroundPicture} */ (reply.background),
    );
    this.#pointer = new Pointer(this.#canvas, store, () => {
      this.#panel.showTool();
      this.#tracing.show();
    });
    this.#panel = new Panel(store, this.#pointer);
    this.#tracing = new Tracing(this.#canvas, store, this.#pointer);
    this.#pointer.setTool(null);
    this.#watchMap();
    this.#watchButtons();
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Restores what was being typed when the last page closed. */
  resume() {
    this.#panel.inputs.sendAll();
    if (this.#store.work.text?.open) editText(this.#store);
  }

  /** @param {EditReply} reply */
  async show(reply) {
    const { work } = this.#store;
    const { past, future } = this.#store.history;
    const before = this.#reply.faults.length;
    this.#reply = reply;
    await this.#canvas.show(reply);
    this.#panel.show(reply, work.view.page);
    this.#tracing.show();
    document.title = `${reply.title} · Sangar`;
    fill(find("#title"), reply.title);
    set(find("#undo"), { disabled: !past.length && !work.pending.length });
    set(find("#redo"), { disabled: !future.length });
    const count = reply.faults.length;
    if (count && count !== before) announce(words("page.editor.faults", { count }));
    fill(set(find("#faults"), { hidden: !count }), words("page.editor.faults", { count }));
    const lines = reply.faults.map((fault) =>
      html(
        "button",
        { class: "quiet", onclick: () => this.#showFault(fault) },
        html("b", {}, fault.about),
        fault.text,
      ),
    );
    fill(find("#fault-list"), html("h2", {}, words("page.editor.correct-first")), ...lines);
  }

  /** @param {Fault} fault */
  #showFault({ view, points, about, text }) {
    find("#fault-list").hidePopover();
    if (!view.selected?.length) toast(words("page.editor.refused", { field: about, why: text }));
    this.#pointer.setTool(null);
    this.#canvas.viewport.reveal(points, AROUND_A_FAULT);
    this.#store.setView(view);
  }

  #watchMap() {
    const { viewport } = this.#canvas;
    /** @type {Pick<import("../shell/types.js").Board, "tap" | "grab">} */
    const board = {
      grab: (at) => this.#pointer.grab(at, this.#canvas.under(at)),
      tap: (at, target) => {
        const mark = target.closest(".fault");
        if (mark) this.#showFault(this.#reply.faults[Number(mark.getAttribute("data-fault"))]);
        else this.#pointer.tap(at, target);
      },
    };
    watchGestures(viewport, /** @type {import("../shell/types.js").Board} */ (board));
    const chart = () => ({ ...this.#canvas.background, ...this.#canvas.background.hexes });
    /** @param {string} name */
    const tap = (name) => {
      const at = placeNamed(chart(), name);
      if (at) this.#pointer.tap(at, this.#canvas.under(at));
      if (at) announce(name);
      return Boolean(at);
    };
    watchPlaceInput(chart, tap, () => this.#pointer.finish());
    viewport.frame.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  #watchButtons() {
    const [store, { viewport }] = [this.#store, this.#canvas];
    /** @type {(action: () => unknown) => () => unknown} */
    const ifPlayable = (action) => async () => {
      await store.enqueue(async () => {});
      return this.#reply.faults.length ? find("#fault-list").showPopover() : action();
    };
    const actions = {
      title: () => store.setView({ page: ["rules"], selected: [] }),
      select: () => this.#pointer.setTool(null),
      undo: () => store.undo(),
      redo: () => store.redo(),
      "zoom-in": () => viewport.zoom(ZOOM_STEP),
      "zoom-out": () => viewport.zoom(1 / ZOOM_STEP),
      "zoom-fit": () => viewport.fit(),
      download: () => download(store),
      "as-text": () => editText(store),
      balance: ifPlayable(() => testBalance(store)),
      "save-scenario": ifPlayable(() => saveScenario(store)),
      play: ifPlayable(() => play(store, { atOnce: true })),
      "set-up": ifPlayable(() => play(store, { atOnce: false })),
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

  /** Sends unfinished input, so that what is saved, played or tested is what is on the screen. */
  #finishInput() {
    this.#panel.inputs.sendAll();
    this.#pointer.finish();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const target = /** @type {Element} */ (event.target);
    if (target.id === "place" && event.key === "Escape") return focusOn(find("#board"));
    if (target.closest("input:not([type=checkbox]), textarea")) return;
    if (target.closest("select") && event.key.length === 1 && !event.ctrlKey) return;
    if (document.querySelector("dialog[open], :popover-open")) return;
    const control = event.ctrlKey || event.metaKey ? "control+" : "";
    const remover = this.#reply.widgets.find(({ kind }) => kind === "remove");
    const remove = () =>
      remover?.kind === "remove" && !event.repeat && this.#store.editOnce(remover.edit);
    /** @type {Record<string, () => unknown>} */
    const actions = {
      "control+z": () => (event.shiftKey ? this.#store.redo() : this.#store.undo()),
      "control+y": () => this.#store.redo(),
      p: () => find("#place").focus(),
      delete: remove,
      backspace: remove,
      escape: () => {
        if (document.body.dataset.pointer === "select") this.#store.setView({ selected: [] });
        this.#pointer.setTool(null);
      },
    };
    const action = actions[control + event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
