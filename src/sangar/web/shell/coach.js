// A lesson's coach: it states each step's task, highlights it, and explains the result.

import { announce, spokenText } from "./announcements.js";
import { withRuleLink } from "./dialogs.js";
import { fill, find, html, icon, set, svg } from "./dom.js";
import { adviceInWords, drawAdvice } from "./hints.js";
import { clearDice, showDice } from "./last-roll.js";
import { beginLesson, finish } from "./lessons.js";
import { words } from "./words.js";

/** @typedef {import("sangar/server/services/lessons").LessonOutline} Lesson */
/** @typedef {import("sangar/server/services/lessons").StepProgress} Progress */

const RETRY_SECONDS = 3;

export class Coach {
  #marks = svg("g", { class: "advice" });
  /** @type {Progress | null} */
  #progress = null;
  #revision = -1;
  #busy = false;
  /** The text shown, kept so that it is announced only once. */
  #text = "";
  /** @type {Progress | null} */
  #highlighted = null;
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
    controller.onDraw = (view) => this.#onRevision(view.revision);
    find("#coach-again").addEventListener("click", () => this.#act("reset"));
    // The second click of a double one would skip an explanation.
    find("#coach-on").addEventListener("click", (click) => click.detail < 2 && this.#next());
    this.#draw();
  }

  /** @param {number} revision */
  async #onRevision(revision) {
    const changed = revision !== this.#revision;
    this.#revision = revision;
    this.#draw();
    if (!changed || this.#busy) return;
    await this.#fetchProgress();
  }

  async #fetchProgress() {
    const step = this.#step;
    /** @type {Progress} */
    const progress = await this.#controller.connection.ask(`steps/${step}`).catch((error) => {
      this.#retrySoon();
      throw error;
    });
    if (step !== this.#step || progress.revision !== this.#revision || this.#busy) return;
    this.#progress = progress;
    if (progress.state === "replying") await this.#act("reply");
    else this.#draw();
  }

  /** Refreshes after a failure, since no new revision may come to prompt it. */
  #retrySoon() {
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

  async #next() {
    const { steps, next, battle } = this.#lesson;
    if (this.#state === "waiting") this.#controller.playback.skip();
    else if (this.#state !== "done") await this.#act("show");
    else if (steps[this.#step + 1]) await this.#act("reset", this.#step + 1);
    else if (next) await beginLesson(next);
    else location.assign(`/new/${battle}`);
  }

  /**
   * @param {import("sangar/server/services/lessons").StepAction} deed
   * @param {number} [step]
   */
  async #act(deed, step = this.#step) {
    if (this.#busy) return;
    const { connection, playback, timeline } = this.#controller;
    this.#busy = true;
    try {
      await connection.change(`steps/${step}`, { deed });
      // The model answer has replaced the learner's own, so it is not animated.
      const ends = Math.min(this.#progress?.ends ?? 0, timeline.last);
      if (step !== this.#step && playback.shown < ends) playback.jump(ends);
      if (playback.lookingBack) playback.lookAt(timeline.last);
      this.#step = step;
      history.replaceState(null, "", `#${step + 1}`);
      if (deed === "reset") this.#resetView();
    } catch (error) {
      this.#retrySoon();
      throw error;
    } finally {
      this.#busy = false;
      this.#draw();
    }
    await this.#fetchProgress();
  }

  #resetView() {
    clearDice();
    this.#viewport.fit();
  }

  #draw() {
    const [state, { id, steps }] = [this.#state, this.#lesson];
    const { say: task, then, rule } = steps[this.#step];
    const [done, last] = [state === "done", this.#step === steps.length - 1];
    if (done && last) finish(id);
    set(document.body, { "data-lesson": state });
    const text = done ? then : state === "astray" ? words("page.coach.astray") : task;
    // On the way to the next step, this step's task is not shown again.
    if (!this.#busy) this.#write(text, state, rule);
    this.#highlight(
      state === "going" && this.#controller.gameState.decision ? this.#progress : null,
    );
  }

  /**
   * @param {string} text
   * @param {string} state
   * @param {string} rule
   */
  #write(text, state, rule) {
    if (this.#text === (this.#text = text)) return;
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

  /** Shows the roll that the coach explains, even if other rolls followed it. */
  #showDice() {
    const thrown = this.#controller.timeline.entries
      .slice(this.#progress?.begins)
      .filter(({ events }) => events.some(({ rolls }) => rolls.length))
      .reverse();
    const explained = thrown.find(({ follows }) => !follows) ?? thrown[0];
    if (explained) showDice(explained, this.#layout);
  }

  /** @param {Progress | null} progress */
  #highlight(progress) {
    const { order, rings = [], arrows = [] } = progress ?? {};
    const proposed = this.#controller.panel.card?.orders?.[0];
    const alike = Boolean(order) && order?.split(" ")[0] === proposed?.split(" ")[0];
    find("#confirm").classList.toggle("highlighted", alike);
    if (this.#highlighted === (this.#highlighted = progress)) return;
    this.#viewport.pinned = [...rings, ...arrows.flat()];
    drawAdvice(this.#viewport, this.#marks, rings, arrows);
    const marks = adviceInWords(this.#layout, rings, arrows);
    const description = progress?.text ? `${progress.text} ${marks}`.trim() : "";
    if (description && description !== find("#coach-marks").textContent) announce(description);
    fill(find("#coach-marks"), description);
    const ends = Boolean(order) && order === this.#controller.gameState.decision?.end?.order;
    find("#end").classList.toggle("highlighted", ends);
    for (const choice of find("#choices").children)
      choice.classList.toggle("highlighted", choice.getAttribute("data-order") === order);
  }
}
