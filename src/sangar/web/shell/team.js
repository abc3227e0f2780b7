// A team's tools: marks on the board for partners, and dividing the pieces among the commanders.

import { dialog } from "./dialogs.js";
import { fill, find, html, set, svg } from "./dom.js";
import { marksOf } from "./hints.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").GameView} GameView */

const MOST_MARKS = 20;
/** In the picture's units. A tap this near to one's own mark rubs it out. */
const NEAR = 40;
const SHOWN_MILLISECONDS = 2500;
const MARGIN = 120;

export class Team {
  /** @type {Point[][]} */
  #own = [];
  /** @type {Point[][]} */
  #others = [];
  #marks = svg("g", { class: "advice team-marks" });
  #pieces = svg("g", { class: "advice" });
  #timer = 0;
  #markButton = find("#mark");
  #controller;
  #data;
  #viewport;

  /**
   * @param {import("./game-controller.js").GameController} controller
   * @param {import("./types.js").GameData} data
   * @param {import("./viewport.js").Viewport} viewport
   */
  constructor(controller, data, viewport) {
    this.#controller = controller;
    this.#data = data;
    this.#viewport = viewport;
    this.#markButton.addEventListener("click", () => this.#setMarking(!this.isMarking));
    find("#rub-out").addEventListener("click", () => this.#send([]));
    for (const id of ["#divide", "#menu-divide"])
      find(id).addEventListener("click", () => this.#divide());
  }

  get isMarking() {
    return this.#markButton.ariaPressed === "true";
  }

  /** @param {GameView} view */
  update({ company, summary }) {
    const seats = Object.values(company.seats);
    /** @param {boolean} own */
    const marks = (own) =>
      summary.result ? [] : seats.flatMap((s) => (s.yours === own && s.command?.marks) || []);
    [this.#own, this.#others] = [marks(true), marks(false)];
    find("#team-tools").hidden = find("#menu-divide").hidden =
      Boolean(summary.result) || !seats.some((s) => s.yours && s.command);
    this.#draw();
  }

  /** Rings a commander's pieces for a moment. @param {string[]} ids */
  showPieces(ids) {
    const places = ids.map((id) => this.#controller.board.placeOf(id)).filter((at) => !!at);
    this.#viewport.stage.append(fill(this.#pieces, ...marksOf(places, [])));
    if (places.length) this.#viewport.reveal(places, MARGIN);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#pieces.remove(), SHOWN_MILLISECONDS);
  }

  /** @param {Point} at */
  tap([x, y]) {
    const kept = this.#own.filter(
      (mark) => !mark.some(([u, v]) => Math.hypot(u - x, v - y) < NEAR),
    );
    return this.#send(kept.length < this.#own.length ? kept : [...kept, [[x, y]]]);
  }

  /**
   * @param {Point} from
   * @returns {import("./types.js").Drag}
   */
  grab(from) {
    return {
      move: (to) => this.#draw([from, to]),
      drop: (to) => this.#send([...this.#own, [from, to]]),
      cancel: () => this.#draw(),
    };
  }

  /** @param {boolean} marking */
  #setMarking(marking) {
    set(this.#markButton, { "aria-pressed": String(marking) });
    document.body.classList.toggle("marking", marking);
  }

  /** @param {Point[][]} marks */
  async #send(marks) {
    this.#own = marks.slice(-MOST_MARKS);
    this.#setMarking(false);
    this.#draw();
    await this.#controller.connection.ask("marks", { marks: this.#own });
  }

  /** @param {Point[]} [dragged] */
  #draw(dragged) {
    const all = [...this.#others, ...this.#own, ...(dragged ? [dragged] : [])];
    const rings = all.filter((mark) => mark.length === 1).flat();
    const arrows = all.filter((mark) => mark.length > 1);
    if (all.length) this.#viewport.stage.append(fill(this.#marks, ...marksOf(rings, arrows)));
    else this.#marks.remove();
    find("#rub-out").hidden = !this.#own.length;
  }

  async #divide() {
    const { connection, players, gameState } = this.#controller;
    /** @type {import("sangar/server/payloads").Division} */
    const { formations, seat, is_senior } = await connection.ask("division");
    const seats = gameState.view?.company.seats ?? {};
    const partners = Object.keys(seats).filter((id) => seats[id].side === seats[seat].side);
    /** @type {Record<string, string>} */
    const changed = {};

    /** @type {(label: string, chosen: string, mayChange: boolean) => HTMLSelectElement} */
    const chooser = (label, chosen, mayChange) =>
      html(
        "select",
        { "aria-label": label, disabled: !mayChange },
        !chosen && html("option", { value: "" }, words("page.team.give-all")),
        ...partners.map((id) =>
          html("option", { value: id, selected: id === chosen }, players.nameInTeam(id)),
        ),
      );

    const groups = formations.map(({ name, commanders }) => {
      const rows = Object.entries(commanders).map(([piece, commander]) => {
        const label = this.#data.names.piece[piece];
        const select = chooser(label, commander, is_senior || commander === seat);
        select.addEventListener("change", () => (changed[piece] = select.value));
        return {
          select,
          row: html("div", { "data-piece": piece }, html("span", {}, label), select),
        };
      });
      const title = name || words(formations.length > 1 ? "page.team.others" : "page.team.all");
      const free = rows.map(({ select }) => select).filter((select) => !select.disabled);
      const all = chooser(title, "", free.length > 0);
      all.addEventListener("change", () => {
        for (const select of all.value ? free : []) {
          select.value = all.value;
          select.dispatchEvent(new Event("change"));
        }
        all.value = "";
      });
      const heading = html("div", {}, html("h3", {}, title), all);
      return html("section", {}, heading, ...rows.map(({ row }) => row));
    });
    const content = [
      html("h2", {}, words("page.team.division")),
      html("p", {}, words(is_senior ? "page.team.as-senior" : "page.team.as-partner")),
      html("div", { class: "division", tabindex: 0 }, ...groups),
    ];
    const answers = [
      { value: "yes", label: words("page.team.divide") },
      { value: "", label: words("page.cancel") },
    ];
    if (!(await dialog(content, answers, "wide"))) return;
    await connection.ask("division", { commanders: changed });
    await connection.refresh();
  }
}
