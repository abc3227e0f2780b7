// Three lines on what has happened since the player last looked: what each side did, the losses,
// and the main news with the score. They are made from the viewer's own log, so they tell no secret.

import { announce, spokenText } from "./announcements.js";
import { find, html, icon } from "./dom.js";
import { isScenarioNews } from "./scenario-events.js";
import { readStored, writeStored } from "./storage.js";
import { language, words } from "./words.js";

/** @typedef {import("./types.js").GameEvent & {moment: number}} DatedEvent */

const list = new Intl.ListFormat(language);

export class Recap {
  /** @type {HTMLElement | null} */
  #element = null;
  /** The length of the log that it sums up. */
  #until = 0;
  #key;
  #data;
  #kinds;
  #timeline;

  /**
   * @param {import("./types.js").GameData} data
   * @param {import("./types.js").EventKinds} kinds
   * @param {import("./playback.js").Timeline} timeline
   * @param {string} storageKey
   */
  constructor(data, kinds, timeline, storageKey) {
    this.#data = data;
    this.#kinds = kinds;
    this.#timeline = timeline;
    this.#key = `looked.${storageKey}`;
  }

  /**
   * Remembers how far the player has looked. A tab in the background plays on with nobody looking.
   * @param {number} moment
   */
  noteSeen(moment) {
    if (!document.hidden) writeStored(this.#key, moment);
  }

  /**
   * @param {number} seen The last moment that was played on this browser's board.
   * @param {number} acted The moment of the player's last order, from any browser.
   * @param {boolean} inFog
   */
  show(seen, acted, inFog) {
    const since = Math.max(Math.min(readStored(this.#key, seen), seen), acted);
    const events = this.#eventsAfter(since);
    const [activity, headline] = [this.#activity(events), this.#headline(events)];
    const losses = this.#losses(events);
    if (this.#data.lesson || !(activity || losses || headline)) return;
    const { summaries, last } = this.#timeline;
    const [from, to] = [summaries[since].turn || 1, summaries[last].turn];
    const turns = words(from < to ? "page.recap.turns" : "page.recap.turn", { from, to });
    const lines = [
      activity || words(inFog ? "page.recap.no-activity-seen" : "page.recap.no-activity"),
      losses || words(inFog ? "page.recap.no-losses-seen" : "page.recap.no-losses"),
      [headline, this.#score(since)].filter(Boolean).join(" "),
    ];
    const label = words("page.recap.close");
    const close = { class: "square quiet", "aria-label": label, onclick: () => this.close() };
    this.close();
    this.#until = last;
    this.#element = html(
      "div",
      { id: "recap" },
      html("h3", {}, words("page.recap.title"), " ", html("small", {}, turns)),
      html("button", close, icon("close")),
      html("ul", {}, ...lines.map((text) => html("li", {}, text))),
    );
    find("#card").prepend(this.#element);
    find("#card").scrollTop = 0;
    announce(spokenText(this.#element));
  }

  /** @param {number} moment Of an order that the player has given. */
  closeAfter(moment) {
    if (moment > this.#until) this.close();
  }

  close() {
    this.#element?.remove();
  }

  /**
   * Without those that were taken back by consent.
   * @param {number} since
   */
  #eventsAfter(since) {
    /** @type {DatedEvent[]} */
    let events = [];
    for (let moment = since + 1; moment <= this.#timeline.last; moment++) {
      const back = this.#timeline.takesBackTo(moment);
      if (back !== null) events = events.filter((event) => event.moment <= back);
      events.push(...this.#timeline.entries[moment].events.map((event) => ({ ...event, moment })));
    }
    return events;
  }

  /** @param {DatedEvent[]} events */
  #activity(events) {
    const { moves, gunfire, shellfire } = this.#kinds;
    const attacks = events.filter(({ code }) => gunfire.includes(code) || shellfire.includes(code));
    return this.#forEachSide((side) => {
      const moved = this.#piecesOf(side, events, moves).length;
      const made = attacks.filter((event) => this.#attackerOf(event) === side).length;
      return [
        moved && words("page.recap.moved", { count: moved }),
        made && words("page.recap.attacked", { count: made }),
      ];
    });
  }

  /** @param {DatedEvent[]} events */
  #losses(events) {
    return this.#forEachSide((side) => {
      const lost = this.#piecesOf(side, events, this.#kinds.destruction);
      const hurt = this.#piecesOf(side, events, this.#kinds.damage);
      const count = hurt.filter((id) => !lost.includes(id)).length;
      const name = lost.length === 1 && this.#data.names["the-piece"][lost[0]];
      return [
        name
          ? words("page.recap.lost-one", { name })
          : lost.length && words("page.recap.lost", { count: lost.length }),
        count && words("page.recap.hurt", { count }),
      ];
    });
  }

  /**
   * The latest event of the weightiest kind. The result comes first, then what an umpire or the
   * scenario has done.
   * @param {DatedEvent[]} events
   */
  #headline(events) {
    if (this.#timeline.summaries[this.#timeline.last].result) return events.at(-1)?.text ?? "";
    const latest = [...events].reverse();
    const found = this.#kinds.headlines.map((code) => latest.find((event) => event.code === code));
    return (
      [latest.find(isUmpiresAct), latest.find(isScenarioNews), ...found].find(Boolean)?.text ?? ""
    );
  }

  /** @param {number} since */
  #score(since) {
    const { summaries, last } = this.#timeline;
    const [before, now] = [summaries[since], summaries[last]];
    if (now.result) return "";
    const left = words("page.recap.turns-left", { count: now.turns - Math.max(now.turn, 1) + 1 });
    if (!this.#data.layout.scored) return left;
    const scores = Object.entries(now.score).map(([side, points]) => {
      const change = points - (before.score[side] ?? 0);
      const gain = change ? ` (${change > 0 ? "+" : "−"}${Math.abs(change)})` : "";
      return `${this.#data.names.side[side]} ${points}${gain}`;
    });
    return `${words("page.recap.score", { scores: scores.join(", ") })} ${left}`;
  }

  /** @param {(side: string) => (string | 0)[]} clauses */
  #forEachSide(clauses) {
    const sentences = Object.entries(this.#data.names.side).flatMap(([id, side]) => {
      const said = clauses(id).flatMap((clause) => clause || []);
      return said.length ? [`${side} ${list.format(said)}.`] : [];
    });
    return sentences.join(" ");
  }

  /**
   * @param {string} side
   * @param {DatedEvent[]} events
   * @param {string[]} codes
   */
  #piecesOf(side, events, codes) {
    const named = events
      .filter(({ code }) => codes.includes(code))
      .flatMap((event) =>
        this.#kinds.piecesOf(event).filter((id) => this.#sideOf(id, event) === side),
      );
    return [...new Set(named)];
  }

  /**
   * Undefined for fire from an unseen unit.
   * @param {DatedEvent} event
   */
  #attackerOf(event) {
    return event.params.side ?? this.#sideOf(this.#kinds.piecesOf(event)[0], event);
  }

  /**
   * @param {string} id
   * @param {DatedEvent} event
   */
  #sideOf(id, { moment }) {
    return this.#timeline.sideOf(id, moment, this.#kinds);
  }
}

/** @param {import("./types.js").GameEvent} event */
function isUmpiresAct({ code }) {
  return code.split(".").includes("umpire");
}
