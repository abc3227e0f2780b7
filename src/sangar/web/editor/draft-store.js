// The open draft: its queue of edits, which the server applies one at a time, and undo.

import { find } from "../shell/dom.js";
import { ServerError, post } from "../shell/requests.js";
import { untilAnswered } from "./drafts.js";
import { Autosaver } from "./autosave.js";

/** @typedef {import("./drafts.js").Version} Version */
/** @typedef {import("sangar/server/services/editor").EditReply} EditReply */
/** @typedef {import("./drafts.js").Pending} Pending */

export class DraftStore {
  #background = "";
  #waiting = 0;
  #stalled = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #show;
  #autosaver;

  /**
   * @param {import("./drafts.js").Draft} draft
   * @param {(reply: EditReply) => Promise<void>} show
   */
  constructor(draft, show) {
    this.draft = draft;
    this.work = draft.work;
    this.#show = show;
    this.#autosaver = new Autosaver(draft);
    this.history = new UndoHistory(draft);
  }

  /** Shows the draft, and applies the edits that the last page had not finished. */
  open() {
    const { work } = this;
    const shown = this.setView({});
    if (work.stroke) work.pending.push({ edit: work.stroke });
    work.stroke = null;
    for (const pending of work.pending) this.#send(pending);
    return shown;
  }

  /** Saves all that is in `work`. */
  save() {
    return this.#autosaver.save();
  }

  /**
   * Runs the job once all that was asked before it is done.
   * @template T
   * @param {() => Promise<T>} job
   */
  enqueue(job) {
    this.#waiting++;
    document.body.dataset.state = "working";
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    // Not `done` itself, which is handled above, so its refusal would never become a toast.
    return done.finally(() => {
      if (!--this.#waiting) document.body.dataset.state = "ready";
    });
  }

  /** @param {Partial<import("./drafts.js").View>} view */
  setView(view) {
    return this.enqueue(async () => {
      this.work.view = { ...this.work.view, ...view };
      await this.#show(await this.#request(this.work.version));
    });
  }

  /**
   * Queues an edit. It is saved with the draft until the server has applied or refused it.
   * @param {import("sangar/interfaces/editor/edits").Edit} edit
   * @param {string} [field] The key in `work.typed` of the field that it comes from.
   */
  edit(edit, field) {
    const pending = { edit: structuredClone(edit), field };
    this.work.pending.push(pending);
    find("#undo").removeAttribute("disabled");
    this.save();
    return this.#send(pending);
  }

  /**
   * Queues an edit unless it is queued already, since a button may be pressed twice.
   * @param {import("sangar/interfaces/editor/edits").Edit} edit
   */
  async editOnce(edit) {
    const asked = JSON.stringify(edit);
    if (!this.work.pending.some((pending) => JSON.stringify(pending.edit) === asked))
      await this.edit(edit);
  }

  /** @param {Partial<Version>} change */
  replace(change) {
    return this.enqueue(async () => {
      const version = { ...this.work.version, ...change };
      await this.#commit(version, await this.#request(version));
    });
  }

  /** Undoes the last edit or, while the server does not answer, withdraws the last one queued. */
  undo() {
    const withdrawn = this.#stalled && this.work.pending.pop();
    if (!withdrawn) return this.#restore(this.history.past, this.history.future);
    if (this.#typedFor(withdrawn)) delete this.work.typed[withdrawn.field ?? ""];
    return this.save();
  }

  redo() {
    return this.#restore(this.history.future, this.history.past);
  }

  /** @param {Pending} pending */
  #send(pending) {
    const { work } = this;
    const wanted = () => work.pending.includes(pending);
    const finish = () => (work.pending = work.pending.filter((other) => other !== pending));
    return this.enqueue(async () => {
      if (!wanted()) return;
      const { version } = work;
      const reply = await this.#request(version, pending.edit, wanted).catch((error) => {
        if (!wanted()) return null;
        finish();
        const typed = this.#typedFor(pending);
        if (typed?.keeps && error instanceof ServerError) typed.refusal = error.message;
        else if (typed) delete work.typed[pending.field ?? ""];
        this.save();
        if (typed?.refusal) return null;
        throw error;
      });
      if (!reply) return;
      finish();
      if (this.#typedFor(pending)) delete work.typed[pending.field ?? ""];
      const [x, y] = reply.shift;
      const trace = version.trace?.map((value, n) => value + [0, 0, 0, 0, x, y][n]);
      await this.#commit({ ...version, data: reply.data, trace }, reply);
    });
  }

  /**
   * What the edit's field holds, unless more has been typed or sent since.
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
  #restore(from, to) {
    return this.enqueue(async () => {
      const version = from.at(-1);
      if (!version) return;
      const reply = await this.#request(version);
      from.pop();
      to.push(this.work.version);
      await this.#setVersion(version, reply);
    });
  }

  /**
   * @param {Version} version
   * @param {EditReply} reply
   */
  async #commit(version, reply) {
    if (JSON.stringify(version) !== JSON.stringify(this.work.version)) {
      this.history.add(this.work.version);
    }
    await this.#setVersion(version, reply);
  }

  /**
   * @param {Version} version
   * @param {EditReply} reply
   */
  async #setVersion(version, reply) {
    const { work } = this;
    const [before, after] = [work.version.data, version.data];
    work.pending = work.pending.filter(({ edit }) => rebase(edit, before, after, reply.shift));
    for (const field of Object.keys(work.typed))
      if (!rebase(JSON.parse(field), before, after, [0, 0])) delete work.typed[field];
    if (work.text && JSON.stringify(before) !== JSON.stringify(after)) work.text.outdated = true;
    work.version = version;
    this.draft.title = reply.title;
    await Promise.all([this.#show(reply), this.save()]);
  }

  /**
   * The server keeps nothing of an edit, so it is asked again until it answers.
   * @param {Version} version
   * @param {import("sangar/interfaces/editor/edits").Edit} [edit]
   * @param {() => boolean} wanted
   */
  async #request({ data }, edit, wanted = () => true) {
    /** @type {import("sangar/server/services/editor").EditRequest} */
    const request = { data, edit, view: this.work.view, background: this.#background };
    /** @param {string} why */
    const stall = (why) => {
      this.#stalled = Boolean(why);
      this.#autosaver.delayed(why, Boolean(edit));
    };
    /** @type {EditReply} */
    const reply = await untilAnswered(
      () => post("/ui/workshop/edit", request),
      (why) => (stall(why), wanted()),
      { anyFailure: Boolean(edit) }, // which Undo can withdraw, if the failure is its own
    ).finally(() => stall(""));
    if (!wanted()) throw new Error("The edit was withdrawn");
    this.work.view = { ...this.work.view, selected: reply.selected };
    this.#background = reply.background?.id ?? this.#background;
    return reply;
  }
}

const MOST_UNDONE = 200;
const KEY = "sangar.undoing";
/** Browsers allow a tab some five million. */
const MOST_CHARACTERS = 2_000_000;

/** The versions that Undo and Redo lead to. They survive a reload, but not closing the tab. */
class UndoHistory {
  /** @type {Version[]} */
  past = [];
  /** @type {Version[]} */
  future = [];

  /** @param {import("./drafts.js").Draft} draft */
  constructor(draft) {
    const identity = () => JSON.stringify([draft.id, draft.work.version]);
    window.addEventListener("pagehide", () => this.#store(identity()));
    try {
      const stored = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
      if (stored.identity === identity()) [this.past, this.future] = [stored.past, stored.future];
    } catch {
      // Storage may be forbidden.
    }
  }

  /** @param {Version} version The one that an edit has just left behind. */
  add(version) {
    this.past.push(version);
    if (this.past.length > MOST_UNDONE) this.past.shift();
    this.future.length = 0;
  }

  /** @param {string} identity */
  #store(identity) {
    let room = MOST_CHARACTERS - identity.length;
    const [past, future] = [this.past, this.future].map((versions) =>
      [...versions]
        .reverse()
        .filter((version) => room > 0 && (room -= JSON.stringify(version).length) > 0)
        .reverse(),
    );
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ identity, past, future }));
    } catch {
      // Storage may be full or forbidden.
    }
  }
}

/**
 * Updates a queued edit, whose keys and points may have been moved by the edit before it.
 * @param {import("sangar/interfaces/editor/edits").Edit} edit Changed in place.
 * @param {any} before The draft's data.
 * @param {any} after
 * @param {import("sangar/interfaces/payloads").Point} shift How far everything has moved across the picture.
 * @returns {boolean} False if the item itself was removed.
 */
function rebase(edit, before, after, [across, down]) {
  if (across || down) edit.points &&= edit.points.map(([x, y]) => [x + across, y + down]);
  const keys = edit.keys ?? [];
  for (const [depth, key] of keys.entries()) {
    if (Array.isArray(before) && Array.isArray(after) && typeof key === "number") {
      if (before.length !== after.length && key < before.length) {
        keys[depth] = placeAfter(key, before, after);
        return keys[depth] !== -1;
      }
    }
    [before, after] = [before?.[key], after?.[key]];
  }
  return true;
}

/**
 * @param {number} place
 * @param {unknown[]} before
 * @param {unknown[]} after
 */
function placeAfter(place, before, after) {
  const [old, now] = [before, after].map((items) => items.map((item) => JSON.stringify(item)));
  /** @type {(texts: string[]) => number[]} */
  const equals = (texts) => texts.flatMap((text, n) => (text === old[place] ? [n] : []));
  return equals(now)[equals(old).indexOf(place)] ?? equals(now).at(-1) ?? -1;
}
