// The side panel: the card, the pieces that can act, the tabs, Forces and the rules in force.

import { announce, spokenText } from "./announcements.js";
import { cardOf } from "./card.js";
import { dialog, withRuleLink } from "./dialogs.js";
import { fill, find, focusOn, html } from "./dom.js";
import { standingList } from "./score.js";
import { trackPointer } from "./viewport.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./types.js").Layout} Layout */

// Small screens have room for the card or a tab, not both.
const narrow = matchMedia("(max-width: 760px), (max-height: 500px)");
// A drag redraws the card many times a second.
const ANNOUNCE_DELAY_MILLISECONDS = 200;
const FOR_READING = "#tabs, #log-tab, #chat-tab, #umpire-tab";
const ADDED = ["special", "event"];

export class Panel {
  /** @type {Card | null} */
  card = null;
  #element = find("#panel");
  #shownAt = 0;
  /** During set-up a piece is always selected, so the aims are shown under its card. */
  #settingUp = false;
  /** The player last used a tab, so an automatic card must not replace it. */
  #reading = false;
  #tabs = [...find("#tabs").querySelectorAll("button")].filter((button) => button.dataset.tab);
  #cardSlot = html("div", { role: "group", "aria-label": words("page.spoken.card") });
  #announceTimer = 0;
  #readySlot = html("div", { id: "ready", role: "group", "aria-label": words("page.ready") });
  #shell;
  #board;
  #opened;
  /** @type {Board["pictureOf"]} */
  pictureOf = (id, large) => this.#board.pictureOf(id, large);

  /**
   * @param {import("./types.js").Shell} shell
   * @param {Board} board
   * @param {(tab: string) => void} opened
   */
  constructor(shell, board, opened) {
    this.#shell = shell;
    this.#board = board;
    this.#opened = opened;
    fill(find("#card"), this.#readySlot, this.#cardSlot);
    for (const button of this.#tabs) {
      button.addEventListener("click", () => this.open(button.dataset.tab ?? ""));
    }
    find("#rules-in-force").addEventListener("click", () => showRules(shell.data.layout));
    const enlarge = find("#enlarge");
    enlarge.addEventListener("click", () => {
      enlarge.ariaExpanded = String(enlarge.ariaExpanded !== "true");
    });
    for (const kind of ["pointerdown", "keydown"]) {
      document.addEventListener(kind, ({ target }) => {
        this.#reading = target instanceof Element && Boolean(target.closest(FOR_READING));
      });
    }
    narrow.addEventListener("change", () => this.open(narrow.matches ? "card" : "log"));
    this.#markTab(narrow.matches ? "card" : "log");
    this.showCard(null);
  }

  get tab() {
    return this.#element.dataset.tab;
  }

  /** In milliseconds. */
  get cardAge() {
    return performance.now() - this.#shownAt;
  }

  /**
   * @param {string} id
   * @param {import("./types.js").RosterLine[]} roster
   * @returns {Card}
   */
  rosterCard(id, roster) {
    const [{ side, left, state }] = roster.filter((line) => line.id === id);
    const size = this.#shell.data.layout.forces[id].began;
    const lines = [words("page.figures-left", { left, size }), state].filter(Boolean);
    const notes = [{ text: lines.join(", "), rule: null }];
    return { title: this.#shell.data.names.piece[id], side, piece: id, notes };
  }

  /** @param {string} tab */
  open(tab) {
    this.#markTab(tab);
    this.#opened(tab);
  }

  /** @param {Card | null} card */
  showCard(card) {
    const { layout, briefing } = this.#shell.data;
    const aims = {
      title: words("page.aims"),
      notes: [{ text: layout.aims, rule: "victory" }],
    };
    const close = card && (() => this.#board.cancel());
    [this.card, this.#shownAt] = [card, performance.now()];
    fill(
      this.#cardSlot,
      cardOf(card ?? aims, layout.colours, close, this.pictureOf),
      card && this.#settingUp && html("p", { class: "aims" }, ...withRuleLink(aims.notes[0])),
      (!card || this.#settingUp) && standingList,
      (!card || this.#settingUp) && changedRulesOf(layout),
      !card && briefing && html("p", { class: "hint scenario-briefing" }, briefing),
    );
    if (card && narrow.matches && !this.#reading && this.tab !== "text") this.open("card");
    for (const chip of this.#readySlot.querySelectorAll("button")) {
      chip.ariaPressed = String(chip.value === this.#board.selected());
      if (chip.ariaPressed === "true") scrollWithin(this.#readySlot, chip);
    }
    find("#card").scrollTop = 0;
    clearTimeout(this.#announceTimer);
    if (card)
      this.#announceTimer = setTimeout(() => this.#announceCard(card), ANNOUNCE_DELAY_MILLISECONDS);
  }

  /** With the card focused, Enter confirms and Tab goes to the card's own buttons. */
  focusCard() {
    if (narrow.matches) this.open("card");
    focusOn(this.#cardSlot);
  }

  /** @param {Card} card */
  #announceCard({ actions = [], orders, confirm }) {
    const labels = actions.map(({ label }) => label).join(", ");
    const parts = [
      spokenText(this.#cardSlot.children[0]),
      labels && words("page.spoken.offers", { labels }),
      orders && confirm && words("page.spoken.confirm", { label: confirm }),
    ];
    announce(parts.filter(Boolean).join(" "));
  }

  /**
   * @param {string} id
   * @param {MouseEvent} click
   */
  #select(id, { detail }) {
    if (!detail) this.focusCard(); // by the keyboard
    return this.#board.select(id);
  }

  /**
   * @param {import("./types.js").Decision | null} decision
   * @param {string | null} side
   */
  showReady(decision, side) {
    const ready = decision?.ready ?? [];
    this.#settingUp = Boolean(decision?.delegate);
    const { names, layout } = this.#shell.data;
    const chips = ready.map((id) => {
      const chip = html("button", { value: id }, this.pictureOf(id), names.piece[id]);
      chip.ariaPressed = String(id === this.#board.selected());
      chip.addEventListener("click", (click) => this.#select(id, click));
      chip.addEventListener("pointerdown", (down) => {
        trackPointer(this.#shell.viewport, down, { start: () => this.#board.lift(id) });
      });
      return chip;
    });
    const label =
      chips.length > 0 &&
      html("span", {}, html("i", {}, words("page.ready")), ` (${chips.length})`);
    fill(this.#readySlot, label, ...chips).style.setProperty(
      "--side",
      side && layout.colours[side],
    );
  }

  /**
   * @param {import("./types.js").RosterLine[]} roster
   * @param {string | null} fogSide Under fog, every other side is only partly known.
   */
  showForces(roster, fogSide) {
    const { names, layout } = this.#shell.data;
    const sections = Object.entries(names.side).map(([side, name]) => {
      const lines = roster.filter((line) => line.side === side);
      const tallies = new Set(lines.map(({ id }) => layout.forces[id].tally));
      const losses = [...tallies].map((tally) => {
        const counted = lines.filter(({ id }) => layout.forces[id].tally === tally);
        const began = counted.reduce((sum, { id }) => sum + layout.forces[id].began, 0);
        const lost = counted.reduce((sum, { left }) => sum - left, began);
        return html("span", {}, words("page.briefing.tally", { tally, lost, began }));
      });
      const total = html("small", {}, ...losses);
      const partial = fogSide !== null && side !== fogSide;
      const caveat = words(lines.length ? "page.fog.forces.known" : "page.fog.forces.none");
      const buttons = lines.map((line) => this.#rosterLine(line));
      return html(
        "div",
        { "--side": layout.colours[side] },
        html("h3", {}, name, " ", total),
        partial && html("p", { class: "fog-note" }, caveat),
        ...buttons,
      );
    });
    fill(find("#forces-tab"), ...sections);
  }

  /** @param {import("./types.js").RosterLine} line */
  #rosterLine({ id, left, state }) {
    const size = this.#shell.data.layout.forces[id].began;
    return html(
      "button",
      { class: left ? "quiet" : "quiet gone", onclick: (click) => this.#select(id, click) },
      this.pictureOf(id) ?? html("span"),
      html("span", {}, this.#shell.data.names.piece[id], state && html("em", {}, ` ${state}`)),
      html("i", { "--share": left / size }),
      html("small", {}, words("page.figures-left", { left, size })),
    );
  }

  /** @param {string} tab */
  #markTab(tab) {
    this.#element.dataset.tab = tab;
    for (const button of this.#tabs) {
      button.ariaPressed = String(button.dataset.tab === tab);
    }
  }
}

/**
 * Unlike `scrollIntoView`, this moves nothing but the list.
 * @param {HTMLElement} list
 * @param {HTMLElement} item
 */
function scrollWithin(list, item) {
  const [outer, inner] = [list, item].map((each) => each.getBoundingClientRect());
  list.scrollBy(
    Math.min(inner.left - outer.left, 0) || Math.max(inner.right - outer.right, 0),
    Math.min(inner.top - outer.top, 0) || Math.max(inner.bottom - outer.bottom, 0),
  );
}

/**
 * The rules that differ from print or add to it, and a button for the rest.
 * @param {Layout} layout
 */
function changedRulesOf(layout) {
  const changed = layout.rules.filter(
    ({ origin }) => origin === "changed" || ADDED.includes(origin),
  );
  const button = html("button", { onclick: () => showRules(layout) }, words("page.briefing.rules"));
  return html("div", { class: "changed-rules" }, changed.length > 0 && listOf(changed), button);
}

/** @param {Layout} layout */
function showRules({ aims, rules }) {
  const content = [
    html("h2", { tabindex: -1, autofocus: true }, words("page.briefing.rules")),
    listOf(rules),
    html("h3", {}, words("page.aims")),
    html("p", {}, ...withRuleLink({ text: aims, rule: "victory" })),
    /** @type {HTMLElement} */ (standingList.cloneNode(true)),
  ];
  return dialog(content, [{ value: "", label: words("page.briefing.close") }], "briefing");
}

/** @param {Layout["rules"]} rules */
function listOf(rules) {
  const lines = rules.map((rule) => {
    const mark = ADDED.includes(rule.origin)
      ? html("mark", { class: "added" }, words(`page.briefing.origin.${rule.origin}`))
      : rule.origin === "changed" && html("mark", {}, words("page.briefing.changed"));
    return html("li", { class: rule.origin }, mark, " ", ...withRuleLink(rule));
  });
  return html("ul", { class: "rules-in-force" }, ...lines);
}
