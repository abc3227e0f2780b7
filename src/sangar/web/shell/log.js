// The log tab.

import { announce, spokenText } from "./announcements.js";
import { pictureFor } from "./card.js";
import { fill, find, html, set } from "./dom.js";
import { Fold, routineKind } from "./log-folds.js";
import { line } from "./log-lines.js";
import { words } from "./words.js";

/** A long log opens with about this many entries, since laying out all would delay the board. */
const OPENING_ENTRIES = 40;
const CONTROLS = "a, button";

export class Log {
  /** @type {import("./types.js").Board["pictureOf"]} */
  pictureOf = () => null;
  #list = find("#log");
  #earlier = html(
    "li",
    { class: "earlier" },
    html(
      "button",
      { class: "fold", tabindex: -1, onclick: () => this.#showEarlier() },
      words("page.fold.earlier"),
    ),
  );
  /** By moment. Those before `#first` are left out. @type {HTMLElement[]} */
  #items = [];
  #first = 0;
  /** One for each chapter. @type {Fold[]} */
  #folds = [];
  /** Whose log it is, under fog of war. @type {string | null} */
  #fogSide = null;
  /** The only control that Tab stops at. The arrow keys reach the others. @type {Element | undefined} */
  #tabStop;
  #layout;
  #sideNames;
  #timeline;
  #kinds;
  #lookAt;
  #unloggedEvents;

  /**
   * @param {import("./types.js").GameData} data
   * @param {import("./playback.js").Timeline} timeline
   * @param {import("./types.js").EventKinds} kinds
   * @param {(moment: number) => void} lookAt
   * @param {string[]} [unloggedEvents] The codes of events to leave out.
   */
  constructor({ layout, names }, timeline, kinds, lookAt, unloggedEvents = []) {
    this.#unloggedEvents = unloggedEvents;
    this.#layout = layout;
    this.#sideNames = names.side;
    this.#timeline = timeline;
    this.#kinds = kinds;
    this.#lookAt = lookAt;
    // The card above it grows and shrinks.
    new ResizeObserver(
      () => this.#list.querySelector("[aria-current]") || this.scrollToEnd(),
    ).observe(this.#list);
    this.#list.addEventListener("focusin", () => this.#placeTabStop());
    this.#list.addEventListener("keydown", (event) => this.#stepThroughControls(event));
  }

  clear() {
    fill(this.#list);
    [this.#items, this.#folds] = [[], []];
  }

  /**
   * Removes the entries that have been undone.
   * @param {number} length How many remain.
   */
  cut(length) {
    if (this.#items.length <= length) return;
    if (length) announce(words("page.spoken.undone"));
    if (length <= this.#first) return this.clear();
    for (const item of this.#items.splice(length)) item.remove();
    for (const item of this.#list.querySelectorAll("[data-undone-by]")) {
      if (Number(item.getAttribute("data-undone-by")) < length) continue;
      set(item, { "data-undone-by": null }).querySelector(".undone")?.remove();
    }
    this.#folds = this.#folds.filter(({ moment }) => moment < length);
    this.#folds.at(-1)?.draw();
    this.#markLatest();
  }

  /**
   * @param {number} seen The last moment to list.
   * @param {number | null} marked The moment being looked back at.
   * @param {string | null} fogSide Whose log it is, under fog of war.
   */
  show(seen, marked, fogSide) {
    this.#fogSide = fogSide;
    const [listed, before] = [this.#items.length, this.#list.querySelector("[aria-current]")];
    const grown = listed <= seen;
    if (!listed) this.#begin(this.#chapterStart(seen - OPENING_ENTRIES));
    if (marked !== null && marked < this.#first) this.#begin(0);
    this.#listUpTo(seen);
    // A page that has just opened announces only the latest entry.
    for (const item of this.#items.slice(listed || seen)) announce(spokenText(item));
    const current = marked === null ? null : this.#items[marked];
    before?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    if (current && current !== before) {
      current.scrollIntoView({ block: "nearest" });
      announce(spokenText(current));
    } else if (!current && (grown || before)) this.scrollToEnd();
    if (current !== before || grown || !this.#tabStop?.isConnected) this.#placeTabStop(current);
  }

  scrollToEnd() {
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  /** @param {number} first The moment to list from. */
  #begin(first) {
    fill(this.#list, first > 0 && this.#earlier);
    this.#first = first;
    this.#items = new Array(first);
    this.#folds = [new Fold(first, this.#sideNames)];
  }

  /** @param {number} moment */
  #chapterStart(moment) {
    const { entries } = this.#timeline;
    const opens = (/** @type {number} */ n) =>
      entries[n].events.some(({ code }) => code in this.#layout.chapters);
    while (moment > 0 && !opens(moment)) moment--;
    return Math.max(moment, 0);
  }

  #showEarlier() {
    const [first, last] = [this.#first, this.#items.length - 1];
    const marked = this.#items.findIndex((item) => item?.hasAttribute("aria-current"));
    this.#begin(0);
    this.#listUpTo(last);
    this.#items[marked]?.setAttribute("aria-current", "step");
    this.#items[first].scrollIntoView({ block: "center" });
    this.#controls(this.#items.slice(0, first + 1))
      .at(-1)
      ?.focus({ preventScroll: true });
  }

  /** @param {number} last */
  #listUpTo(last) {
    if (this.#items.length > last) return;
    let firstChanged = this.#folds.length - 1;
    for (let moment = this.#items.length; moment <= last; moment++) {
      this.#items.push(this.#list.appendChild(this.#item(moment)));
      if (this.#markUndone(moment)) firstChanged = 0;
      this.#markUnseen(moment);
    }
    for (const fold of this.#folds.slice(firstChanged)) fold.draw();
    this.#markLatest();
  }

  /** What has just happened shows even if it is routine. */
  #markLatest() {
    this.#list.querySelector(".latest")?.classList.remove("latest");
    let item = this.#list.lastElementChild;
    while (item?.hasAttribute("hidden")) item = item.previousElementSibling;
    item?.classList.add("latest");
  }

  /**
   * If the entry at `moment` takes orders back, their lines stay, struck through.
   * @param {number} moment
   */
  #markUndone(moment) {
    const back = this.#timeline.takesBackTo(moment);
    if (back === null) return false;
    for (let n = Math.max(back + 1, this.#first); n < moment; n++) {
      const item = this.#items[n];
      if (item.matches("[data-undone-by]") || this.#timeline.takesBackTo(n) !== null) continue;
      set(item, { "data-undone-by": moment });
      item.prepend(html("small", { class: "undone" }, words("page.taken-back")));
    }
    return true;
  }

  /** @param {number} moment */
  #markUnseen(moment) {
    const acted = this.#timeline.entries[moment].side;
    if (this.#fogSide === null || acted === this.#fogSide) return;
    if (!this.#timeline.endsUnseenTurn(moment, ({ code }) => code in this.#layout.chapters)) return;
    const side = this.#sideNames[acted ?? ""];
    const note = html("p", { class: "line fog-note" }, words("page.fog.unseen-turn", { side }));
    set(this.#items[moment], { hidden: false }).prepend(note);
  }

  /**
   * The links and buttons that are not folded away.
   * @param {Element[]} items
   */
  #controls(items) {
    const all = items.flatMap((item) => [...item.querySelectorAll(CONTROLS)]);
    const shown = all.filter((c) => !c.closest("li:not(.latest, [aria-current]) > .folded"));
    return /** @type {HTMLElement[]} */ (shown);
  }

  /** @param {Element | null} [item] The entry being looked back at. */
  #placeTabStop(item) {
    if (this.#tabStop) set(this.#tabStop, { tabindex: -1 });
    this.#tabStop = this.#list.querySelector(":focus") ?? item?.querySelector("a") ?? undefined;
    for (let at = this.#list.lastElementChild; at && !this.#tabStop; at = at.previousElementSibling)
      this.#tabStop = this.#controls([at]).at(-1);
    if (this.#tabStop) set(this.#tabStop, { tabindex: 0 });
  }

  /** @param {KeyboardEvent} event */
  #stepThroughControls(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !(event.target instanceof HTMLElement) || !event.target.matches(CONTROLS)) return;
    const controls = this.#controls([...this.#list.children]);
    const next = controls[controls.indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  /** @param {number} moment */
  #item(moment) {
    const entry = this.#timeline.entries[moment];
    const events = entry.events.filter(({ code }) => !this.#unloggedEvents.includes(code));
    const lines = events.map((event) => {
      const level = this.#layout.chapters[event.code];
      const element = level ? html("h3", { class: `chapter-${level}` }, event.text) : line(event);
      element.querySelector("p")?.prepend(pictureFor(event, this.pictureOf) ?? "");
      if (level) this.#folds.push(new Fold(moment, this.#sideNames));
      else this.#foldIfRoutine(element, event, moment);
      return set(element, { "--side": this.#layout.colours[event.params.side] });
    });
    const colour = entry.side && this.#layout.colours[entry.side];
    const item = html("li", { "--side": colour, hidden: !lines.length }, ...lines);
    for (const link of item.querySelectorAll("a")) link.tabIndex = -1;
    item.addEventListener("click", (click) => {
      const pressed = click
        .composedPath()
        .some((at) => at instanceof Element && at.matches(CONTROLS));
      if (!pressed) this.#lookAt(moment);
    });
    return item;
  }

  /**
   * @param {Element} element
   * @param {import("./types.js").GameEvent} event
   * @param {number} moment
   */
  #foldIfRoutine(element, event, moment) {
    const kind = routineKind(this.#kinds, event);
    if (!kind) return;
    const [piece] = this.#kinds.piecesOf(event);
    const side = event.params.side ?? this.#timeline.sideOf(piece, moment, this.#kinds);
    this.#folds.at(-1)?.add({ element, kind, side, piece });
  }
}
