// What the players say to each other.

import { toast } from "./dialogs.js";
import { find, html, set } from "./dom.js";
import { recall, remember } from "./memory.js";
import { language } from "./words.js";

/** @typedef {{side: string | null, time: number, text: string}} Line */

export class Chat {
  #list = find("#chat");
  #tab = find('#tabs [data-tab="chat"]');
  #asked = 0;
  #data;
  #connection;

  /**
   * @param {import("./types.js").GameData} data
   * @param {import("./connection.js").Connection} connection
   */
  constructor(data, connection) {
    this.#data = data;
    this.#connection = connection;
    this.#tab.addEventListener("click", () => setTimeout(() => this.#markRead()));
    const input = find("#said", HTMLInputElement);
    find("#say").addEventListener("submit", async (submit) => {
      submit.preventDefault();
      const text = input.value;
      if (!text.trim()) return;
      input.value = "";
      await connection.ask("chat", { text }).catch((error) => {
        input.value ||= text;
        throw error;
      });
    });
  }

  /** @param {import("./types.js").Company} company */
  async update({ apart, lines, seats }) {
    this.#tab.hidden = !apart && !lines;
    find("#say").hidden = !apart;
    if (lines <= this.#asked) return;
    const [heard, live] = [this.#list.children.length, this.#asked > 0 || lines === 1];
    this.#asked = lines;
    try {
      /** @type {Line[]} */
      const all = (await this.#connection.ask(`chat?heard=${heard}`)).lines;
      const news = all.slice(this.#list.children.length - heard);
      this.#list.append(...news.map((line) => this.#item(line, seats)));
      const last = news.at(-1);
      const unread = this.#markRead();
      if (last && live && unread) toast(this.#speaker(last, seats), last.text);
    } finally {
      this.#asked = this.#list.children.length;
    }
  }

  /** @returns {boolean} Whether any line is still unread. */
  #markRead() {
    const [key, count] = [`read.${this.#data.id}`, this.#list.children.length];
    if (this.#tab.ariaPressed === "true") remember(key, count);
    const unread = Math.max(count - recall(key, 0), 0);
    set(this.#tab, { "data-unread": unread || null });
    this.#list.scrollTop = this.#list.scrollHeight;
    return unread > 0;
  }

  /**
   * @param {Line} line
   * @param {import("./types.js").Company["seats"]} seats
   */
  #item(line, seats) {
    const when = new Date(line.time * 1000);
    const time = when.toLocaleString(language, { dateStyle: "short", timeStyle: "short" });
    return html(
      "li",
      { class: !line.side && "told", "--side": line.side && this.#data.layout.colours[line.side] },
      html("time", { datetime: when.toISOString() }, time),
      this.#speaker(line, seats),
      line.text,
    );
  }

  /**
   * @param {Line} line
   * @param {import("./types.js").Company["seats"]} seats
   */
  #speaker({ side }, seats) {
    return side && html("b", {}, `${seats[side].player || this.#data.names.side[side]}: `);
  }
}
