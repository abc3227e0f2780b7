// The log tab, and the last roll shown over the board.

import { announce, spokenText } from "./announcements.js";
import { withRuleLink } from "./dialogs.js";
import { fill, find, html, set } from "./dom.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./types.js").GameEvent} GameEvent */
/** @typedef {import("./types.js").Layout} Layout */

const CORNERS = [
  "top right",
  "top left",
  "bottom right",
  "bottom left",
  "middle right",
  "middle left",
];

const TAKEN_BACK = "match.taken-back";

export class Log {
  #list = find("#log");
  /** The only link that Tab stops at. The arrow keys reach the others. @type {Element | undefined} */
  #tabStop;
  #links = this.#list.getElementsByTagName("a");
  #layout;
  #sideNames;
  #lookAt;
  #unloggedEvents;

  /**
   * @param {import("./types.js").GameData} data
   * @param {(moment: number) => void} lookAt
   * @param {string[]} [unloggedEvents] The codes of events to leave out.
   */
  constructor({ layout, names }, lookAt, unloggedEvents = []) {
    this.#unloggedEvents = unloggedEvents;
    this.#layout = layout;
    this.#sideNames = names.side;
    this.#lookAt = lookAt;
    // The card above it grows and shrinks.
    new ResizeObserver(
      () => this.#list.querySelector("[aria-current]") || this.scrollToEnd(),
    ).observe(this.#list);
    this.#list.addEventListener("focusin", () => this.#placeTabStop());
    this.#list.addEventListener("keydown", (event) => this.#stepThroughLinks(event));
  }

  clear() {
    fill(this.#list);
  }

  /** @param {number} length How many entries still stand. */
  cut(length) {
    if (this.#list.children.length > length) announce(words("page.spoken.undone"));
    while (this.#list.children.length > length) this.#list.lastChild?.remove();
    for (const item of this.#list.querySelectorAll("[data-undone-by]")) {
      if (Number(item.getAttribute("data-undone-by")) < length) continue;
      set(item, { "data-undone-by": null }).querySelector(".undone")?.remove();
    }
  }

  /**
   * @param {import("./playback.js").Timeline} timeline
   * @param {number} seen The last moment to list.
   * @param {number | null} marked The moment being looked back at.
   * @param {string | null} fogSide Whose log it is, under fog of war.
   */
  show(timeline, seen, marked, fogSide) {
    const [{ entries }, items] = [timeline, this.#list.children];
    const [grown, before] = [items.length <= seen, this.#list.querySelector("[aria-current]")];
    // A page that has just opened announces only the latest entry.
    const firstAnnounced = items.length || seen;
    for (let moment = items.length; moment <= seen; moment++) {
      this.#list.append(this.#item(entries[moment], moment));
      this.#markUndone(entries, moment);
      if (fogSide !== null && entries[moment].side !== fogSide) this.#markUnseen(timeline, moment);
      if (moment >= firstAnnounced) announce(spokenText(items[moment]));
    }
    const current = marked === null ? null : items[marked];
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

  /**
   * If the entry at `moment` takes orders back, their lines stay, struck through.
   * @param {Entry[]} entries
   * @param {number} moment
   */
  #markUndone(entries, moment) {
    const [first] = entries[moment].events;
    if (first?.code !== TAKEN_BACK) return;
    for (let n = first.params.moment + 1; n < moment; n++) {
      const item = this.#list.children[n];
      if (item.matches("[data-undone-by]") || entries[n].events[0]?.code === TAKEN_BACK) continue;
      set(item, { "data-undone-by": moment });
      item.prepend(html("small", { class: "undone" }, words("page.taken-back")));
    }
  }

  /**
   * @param {import("./playback.js").Timeline} timeline
   * @param {number} moment
   */
  #markUnseen(timeline, moment) {
    if (!timeline.endsUnseenTurn(moment, ({ code }) => code in this.#layout.chapters)) return;
    const side = this.#sideNames[timeline.entries[moment].side ?? ""];
    const note = html("p", { class: "line fog-note" }, words("page.fog.unseen-turn", { side }));
    set(this.#list.children[moment], { hidden: false }).prepend(note);
  }

  /** @param {Element | null} [item] The entry being looked back at. */
  #placeTabStop(item) {
    if (this.#tabStop) set(this.#tabStop, { tabindex: -1 });
    const newest = this.#links[this.#links.length - 1];
    this.#tabStop = this.#list.querySelector("a:focus") ?? item?.querySelector("a") ?? newest;
    if (this.#tabStop) set(this.#tabStop, { tabindex: 0 });
  }

  /** @param {KeyboardEvent} event */
  #stepThroughLinks(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !(event.target instanceof HTMLAnchorElement)) return;
    const next = this.#links[[...this.#links].indexOf(event.target) + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  /**
   * @param {Entry} entry
   * @param {number} moment
   */
  #item(entry, moment) {
    const events = entry.events.filter(({ code }) => !this.#unloggedEvents.includes(code));
    const lines = events.map((event) => {
      const level = this.#layout.chapters[event.code];
      const element = level ? html("h3", { class: `chapter-${level}` }, event.text) : line(event);
      return set(element, { "--side": this.#layout.colours[event.params.side] });
    });
    const colour = entry.side && this.#layout.colours[entry.side];
    const item = html("li", { "--side": colour, hidden: !lines.length }, ...lines);
    for (const link of item.querySelectorAll("a")) link.tabIndex = -1;
    item.addEventListener("click", (click) => {
      if (!(click.target instanceof HTMLAnchorElement)) this.#lookAt(moment);
    });
    return item;
  }
}

/**
 * Shows an entry's dice over the board for a moment.
 * @param {Entry} entry
 * @param {Layout} layout
 * @param {boolean} [lookingBack] If false, an entry with no lines leaves the last dice showing.
 */
export function showDice(entry, layout, lookingBack = false) {
  const logged = entry.events.filter((event) => !layout.chapters[event.code]);
  if (!logged.length && !lookingBack) return;
  const rolled = logged.some((event) => event.rolls.length);
  const lines = logged.map((event) => line(event, false));
  const element = fill(find("#last-roll"), rolled && html("div", { tabindex: -1 }, ...lines));
  if (!rolled) return;
  keepClearOfPieces(element);
  showOutcome(element.children[0]);
}

/**
 * Compacts the lines if they overflow, and scrolls to the last.
 * @param {Element} box
 */
function showOutcome(box) {
  box.classList.toggle("crowded", box.scrollHeight > box.clientHeight);
  box.scrollTop = box.scrollHeight;
}

/** @param {HTMLElement} element */
function keepClearOfPieces(element) {
  const pieces = [...document.querySelectorAll("#stage [data-unit]")].map((piece) =>
    piece.getBoundingClientRect(),
  );
  const hidden = CORNERS.map((corner) => {
    const { left, top, right, bottom } = set(element, { class: corner }).getBoundingClientRect();
    return pieces.filter(
      (p) => p.width && p.left < right && left < p.right && p.top < bottom && top < p.bottom,
    ).length;
  });
  set(element, { class: CORNERS[hidden.indexOf(Math.min(...hidden))] });
}

/**
 * Whether an event is a meeting with something that was hidden: a unit, mines, or unseen fire.
 * @param {GameEvent} event
 */
export function isContact({ rule }) {
  return rule === "fog-of-war";
}

/**
 * @param {GameEvent} event
 * @param {boolean} [linked]
 */
function line(event, linked = true) {
  const text = html("p", {}, ...(linked ? withRuleLink(event) : [event.text]));
  return html(
    "div",
    { class: isContact(event) ? "line contact" : "line" },
    text,
    ...event.rolls.map(dice),
  );
}

/** @param {import("sangar/server/payloads").Roll} roll */
function dice({ purpose, faces, need, modifiers }) {
  const thrown = faces.map((face, n) => {
    const hit = need !== null && face >= need;
    const label = words(hit ? "page.die-hit" : "page.die", { face });
    const kind = need === null ? "" : hit ? "hit" : "miss";
    return html("span", {
      class: `die ${kind}`,
      "data-face": face,
      role: "img",
      "aria-label": label,
      "--n": n,
    });
  });
  const caption = [purpose, need && `${need}+`, modifiers.length && `(${modifiers.join(", ")})`];
  return html(
    "p",
    { class: "roll" },
    ...thrown,
    html("small", {}, caption.filter(Boolean).join(" ")),
  );
}
