// The chat tab.

import { toast } from "./dialogs.js";
import { fill, find, html, set } from "./dom.js";
import { get, post, randomText, ServerError } from "./requests.js";
import { persistInput, readStored, writeStored } from "./storage.js";
import { language, words } from "./words.js";

/** @typedef {import("sangar/server/payloads").ChatLine} Line */
/** @typedef {{text: string, receipt: string, team_only: boolean}} Unsent */
/** @typedef {import("./types.js").GameView} GameView */

const RETRY_SECONDS = 3;
const OPTIONS = { quiet: true, seconds: 10 };

export class Chat {
  #list = find("#chat");
  #unsentList = html("ol", { id: "unsent" });
  #tab = find('#tabs [data-tab="chat"]');
  #input = find("#chat-input", HTMLInputElement);
  #audience = find("#chat-to", HTMLSelectElement);
  /** @type {Line[]} */
  #lines = [];
  /** @type {GameView | null} */
  #view = null;
  /** The `run` of the server that sent the lines. */
  #run = "";
  #fetching = false;
  #sending = false;
  /** Stored until the server has them, so they survive a reload. @type {Unsent[]} */
  #unsent;
  #data;
  #path;
  #write;
  #nameOf;

  /**
   * @param {import("./types.js").GameData} data
   * @param {(seat: string) => string} nameOf
   */
  constructor(data, nameOf) {
    this.#nameOf = nameOf;
    this.#data = data;
    this.#path = `/ui/games/${data.id}/chat`;
    this.#write = persistInput(this.#input, `saying.${data.id}`);
    this.#unsent = readStored(`unsent.${data.id}`, []);
    this.#list.after(this.#unsentList);
    this.#tab.addEventListener("click", () => setTimeout(() => this.#markRead()));
    find("#chat-form").addEventListener("submit", (submit) => {
      submit.preventDefault();
      if (!this.#input.value.trim()) return;
      const team_only = !this.#audience.hidden && this.#audience.value === "team";
      const line = { text: this.#input.value, receipt: randomText(), team_only };
      this.#changeUnsent((lines) => [...lines, line]);
      this.#write("");
      this.#send();
    });
    this.#changeUnsent((lines) => lines);
    this.#send();
  }

  /** @param {GameView} view */
  update(view) {
    const { apart, lines, seats } = (this.#view = view).company;
    const own = Object.values(seats).find(({ yours }) => yours)?.side;
    this.#audience.hidden = !Object.values(seats).some(
      (s) => s.side === own && !s.yours && s.player !== null,
    );
    this.#tab.hidden = !apart && !lines;
    find("#chat-form").hidden = !apart;
    this.#fetch();
  }

  /** Sends each unsent line until it is answered. Its receipt prevents duplicates. */
  async #send() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.#unsent.length) {
      const [line] = this.#unsent;
      try {
        await post(this.#path, line, OPTIONS);
      } catch (error) {
        if (!(error instanceof ServerError)) throw error;
        if (error.unanswered) {
          await pause();
          continue;
        }
        this.#write(`${line.text} ${this.#input.value}`.trim());
        toast(error.message);
      }
      this.#changeUnsent((lines) => lines.filter(({ receipt }) => receipt !== line.receipt));
    }
    this.#sending = false;
  }

  /** @param {(lines: Unsent[]) => Unsent[]} change Another tab's lines may be stored with ours. */
  #changeUnsent(change) {
    const key = `unsent.${this.#data.id}`;
    writeStored(key, change(readStored(key, [])));
    this.#unsent = change(this.#unsent);
    const note = () => html("small", {}, words("page.unsent"));
    fill(this.#unsentList, ...this.#unsent.map(({ text }) => html("li", {}, note(), text)));
  }

  async #fetch() {
    if (this.#fetching) return;
    this.#fetching = true;
    for (let done = null; this.#view && done !== this.#view;) {
      /** @type {GameView} */
      const view = this.#view;
      try {
        await this.#catchUp(view);
        done = view;
      } catch (error) {
        if (!(error instanceof ServerError)) throw error;
        await pause();
      }
    }
    this.#fetching = false;
  }

  /** @param {GameView} view */
  async #catchUp({ run, company: { lines: count, seats } }) {
    // A restarted server may have been restored from a backup with different lines.
    const heard = run === this.#run && count >= this.#lines.length ? this.#lines.length : 0;
    /** @type {import("sangar/server/payloads").ChatLines | null} */
    const reply = count > heard ? await get(`${this.#path}?heard=${heard}`, OPTIONS) : null;
    const [live, before] = [Boolean(this.#run), this.#lines];
    this.#run = run;
    this.#lines = [...before.slice(0, heard), ...(reply?.lines ?? [])];
    let kept = heard;
    while (kept < before.length && before[kept].time === this.#lines[kept]?.time) kept++;
    const added = this.#lines.slice(kept);
    if (!added.length && kept === before.length) return;
    while (this.#list.children.length > kept) this.#list.lastChild?.remove();
    this.#list.append(...added.map((line) => this.#item(line, seats)));
    const arrived = new Set(added.map(({ receipt }) => receipt));
    this.#changeUnsent((lines) => lines.filter(({ receipt }) => !arrived.has(receipt)));
    const last = added.at(-1);
    if (this.#markRead() && last && live) toast(this.#speaker(last), last.text);
  }

  /** @returns {boolean} Whether any line is still unread. */
  #markRead() {
    const [key, last] = [`read-until.${this.#data.id}`, this.#lines.at(-1)];
    if (last && this.#tab.ariaPressed === "true") writeStored(key, last.time);
    const read = readStored(key, 0);
    const unread = this.#lines.filter(({ time }) => time > read).length;
    set(this.#tab, { "data-unread": unread || null });
    this.#list.scrollTop = this.#list.scrollHeight;
    return unread > 0;
  }

  /**
   * @param {Line} line
   * @param {import("sangar/server/payloads").Players["seats"]} seats
   */
  #item(line, seats) {
    const when = new Date(line.time * 1000);
    const time = when.toLocaleString(language, { dateStyle: "short", timeStyle: "short" });
    return html(
      "li",
      {
        class: !line.seat && "from-server",
        "--side": line.seat && this.#data.layout.colours[seats[line.seat]?.side],
      },
      html("time", { datetime: when.toISOString() }, time),
      this.#speaker(line),
      line.text,
    );
  }

  /** @param {Line} line */
  #speaker({ seat, team_only }) {
    const audience = team_only ? ` (${words("page.team.only")})` : "";
    return seat && html("b", {}, `${this.#nameOf(seat)}${audience}: `);
  }
}

function pause() {
  return new Promise((resolve) => setTimeout(resolve, RETRY_SECONDS * 1000));
}
