// The coach of a lesson: it says what to do, points at it, and tells what came of it.

import { announce, spokenText } from "./announcements.js";
import { withRuleLink } from "./dialogs.js";
import { fill, find, html, icon, set, svg } from "./dom.js";
import { adviceInWords, drawAdvice } from "./hints.js";
import { beginLesson, finish } from "./lessons.js";
import { spotlight } from "./log.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").Point} Point */

/**
 * @typedef {object} Lesson
 * @property {string} id
 * @property {{say: string, then: string, rule: string}[]} steps
 * @property {string | null} next
 * @property {string | null} battle
 */

/**
 * @typedef {object} Progress
 * @property {number} revision
 * @property {"going" | "replying" | "done" | "astray"} state
 * @property {number} begins The first moment of the step.
 * @property {number} ends The moment at which the model answer ends.
 * @property {string} [order] The next to give.
 * @property {string} [text] That order in words.
 * @property {Point[]} [rings]
 * @property {Point[][]} [arrows]
 */

const RETRY_SECONDS = 3;

export class Coach {
  #marks = svg("g", { class: "advice" });
  /** @type {Progress | null} */
  #progress = null;
  #revision = -1;
  #busy = false;
  /** What is on show, so that a screen reader hears it once. */
  #said = "";
  /** @type {Progress | null} */
  #pointed = null;
  #step;
  #lesson;
  #layout;
  #controller;
  #viewport;

  /**
   * @param {Lesson} lesson
   * @param {import("./types.js").Layout} layout
   * @param {import("./game-controller.js").GameController} controller
   * @param {import("./viewport.js").Viewport} viewport
   */
  constructor(lesson, layout, controller, viewport) {
    this.#lesson = lesson;
    this.#layout = layout;
    this.#controller = controller;
    this.#viewport = viewport;
    // The address keeps the step through a reload, or a change of language.
    const step = Number(location.hash.slice(1)) - 1;
    this.#step = lesson.steps[step] ? step : 0;
    controller.drawn = (view) => this.#follow(view.revision);
    find("#coach-again").addEventListener("click", () => this.#do("reset"));
    // The second click of a double one would skip an explanation.
    find("#coach-on").addEventListener("click", (click) => click.detail < 2 && this.#goOn());
    this.#draw();
  }

  /** @param {number} revision */
  async #follow(revision) {
    const changed = revision !== this.#revision;
    this.#revision = revision;
    this.#draw();
    if (!changed || this.#busy) return;
    await this.#look();
  }

  async #look() {
    const step = this.#step;
    /** @type {Progress} */
    const progress = await this.#controller.connection.ask(`steps/${step}`).catch((error) => {
      this.#lookAgainSoon();
      throw error;
    });
    if (step !== this.#step || progress.revision !== this.#revision || this.#busy) return;
    this.#progress = progress;
    if (progress.state === "replying") await this.#do("reply");
    else this.#draw();
  }

  /** After a failure, which no news of the game need follow. */
  #lookAgainSoon() {
    this.#revision = -1;
    setTimeout(() => this.#controller.connection.refresh(), RETRY_SECONDS * 1000);
  }

  /** The state of the step, once the board has caught up with it. */
  get #state() {
    const { playback } = this.#controller;
    const fresh = !this.#busy && this.#progress?.revision === this.#revision;
    const settled = fresh && (playback.atPresent || playback.lookingBack);
    return (settled && this.#progress?.state) || "waiting";
  }

  async #goOn() {
    const { steps, next, battle } = this.#lesson;
    if (this.#state === "waiting") this.#controller.playback.skip();
    else if (this.#state !== "done") await this.#do("show");
    else if (steps[this.#step + 1]) await this.#do("reset", this.#step + 1);
    else if (next) await beginLesson(next);
    else location.assign(`/new/${battle}`);
  }

  /**
   * @param {"reset" | "show" | "reply"} deed
   * @param {number} [step]
   */
  async #do(deed, step = this.#step) {
    if (this.#busy) return;
    const { connection, playback, timeline } = this.#controller;
    this.#busy = true;
    try {
      await connection.change(`steps/${step}`, { deed });
      // The model answer has taken the place of the learner's own, and is no news.
      const ends = Math.min(this.#progress?.ends ?? 0, timeline.last);
      if (step !== this.#step && playback.shown < ends) playback.jump(ends);
      if (playback.lookingBack) playback.lookAt(timeline.last);
      this.#step = step;
      history.replaceState(null, "", `#${step + 1}`);
      if (deed === "reset") this.#tidy();
    } catch (error) {
      this.#lookAgainSoon();
      throw error;
    } finally {
      this.#busy = false;
      this.#draw();
    }
    await this.#look();
  }

  #tidy() {
    fill(find("#spotlight"));
    this.#viewport.fit();
  }

  #draw() {
    const [state, { id, steps }] = [this.#state, this.#lesson];
    const { say: task, then, rule } = steps[this.#step];
    const [done, last] = [state === "done", this.#step === steps.length - 1];
    if (done && last) finish(id);
    set(document.body, { "data-lesson": state });
    const text = done ? then : state === "astray" ? words("page.coach.astray") : task;
    // On the way to the next step, this one's task is not told again.
    if (!this.#busy) this.#write(text, state, rule);
    this.#point(state === "going" && this.#controller.gameState.decision ? this.#progress : null);
  }

  /**
   * @param {string} text
   * @param {string} state
   * @param {string} rule
   */
  #write(text, state, rule) {
    if (this.#said === (this.#said = text)) return;
    const { steps, next } = this.#lesson;
    const [done, last] = [state === "done", this.#step === steps.length - 1];
    if (done) this.#showDice();
    const onward = !last ? "page.coach.next" : next ? "page.coach.lesson" : "page.coach.battle";
    fill(find("#coach-text"), ...withRuleLink({ text, rule: state === "astray" ? null : rule }));
    find("#coach-text").scrollTop = 0;
    fill(
      find("#coach-step"),
      done && icon("tick"),
      html("span", {}, words("page.coach.step", { step: this.#step + 1, steps: steps.length })),
    );
    fill(find("#coach-on"), words(done ? onward : "page.coach.show"));
    find("#coach-on").classList.toggle("primary", done);
    find("#coach-again").classList.toggle("primary", state === "astray");
    const button = done && words("page.spoken.onward", { label: words(onward) });
    announce([spokenText(find("#coach-text")), button].filter(Boolean).join(" "));
  }

  /** The throw that the coach explains stays in sight, whatever has followed from it. */
  #showDice() {
    const thrown = this.#controller.timeline.entries
      .slice(this.#progress?.begins)
      .filter(({ events }) => events.some(({ rolls }) => rolls.length))
      .reverse();
    const explained = thrown.find(({ follows }) => !follows) ?? thrown[0];
    if (explained) spotlight(explained, this.#layout);
  }

  /** @param {Progress | null} progress */
  #point(progress) {
    const { order, rings = [], arrows = [] } = progress ?? {};
    const proposed = this.#controller.panel.card?.orders?.[0];
    const alike = Boolean(order) && order?.split(" ")[0] === proposed?.split(" ")[0];
    find("#confirm").classList.toggle("pointed", alike);
    if (this.#pointed === (this.#pointed = progress)) return;
    this.#viewport.pinned = [...rings, ...arrows.flat()];
    drawAdvice(this.#viewport, this.#marks, rings, arrows);
    const marks = adviceInWords(this.#layout, rings, arrows);
    const told = progress?.text ? `${progress.text} ${marks}`.trim() : "";
    if (told && told !== find("#coach-marks").textContent) announce(told);
    fill(find("#coach-marks"), told);
    const ends = Boolean(order) && order === this.#controller.gameState.decision?.end?.order;
    find("#end").classList.toggle("pointed", ends);
    for (const choice of find("#choices").children)
      choice.classList.toggle("pointed", choice.getAttribute("data-order") === order);
  }
}
