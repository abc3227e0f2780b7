// The form for entering dice that the players throw themselves.

import { showModal } from "./dialogs.js";
import { fill, html } from "./dom.js";
import { ServerError } from "./requests.js";
import { tabStorage } from "./storage.js";
import { words } from "./words.js";

const FACES = [1, 2, 3, 4, 5, 6];
const TYPED = `dice.${location.pathname}`;

/** @returns {Record<number, string>} The text typed for each roll, by its `first` die. */
const typed = () => tabStorage.readStored(TYPED, {});

/**
 * A form in which faces are typed or tapped. They are kept if the same roll is asked for again,
 * after a reload or a failed reply.
 * @param {import("sangar/server/payloads").DiceRequest} wanted
 * @param {(faces: number[]) => unknown} thrown
 */
export function diceTray({ count, first, purpose, roller, order }, thrown) {
  const title = words("page.throw.title", { count });
  const input = html("input", { inputmode: "numeric", autocomplete: "off", "aria-label": title });
  input.value = typed()[first] ?? "";
  const left = html("small", { role: "status" });
  const done = html("button", { class: "primary" }, words("page.throw.done"));
  const faces = () => (input.value.match(/[1-6]/g) ?? []).map(Number);
  const check = () => {
    tabStorage.writeStored(TYPED, { ...typed(), [first]: input.value || undefined });
    const valid = /^[1-6\s,;]*$/.test(input.value);
    done.disabled = !valid || faces().length !== count;
    const progress = words("page.figures-left", { left: faces().length, size: count });
    fill(left, valid ? progress : words("page.throw.faces"));
  };
  const buttons = FACES.map((face) => {
    const onclick = () => {
      input.value = (faces().length < count ? [...faces(), face] : faces()).join(" ");
      check();
    };
    const die = html("span", { class: "die", "data-face": face });
    return html("button", { type: "button", "aria-label": face, onclick }, die);
  });
  input.addEventListener("input", check);
  check();
  const onsubmit = (/** @type {Event} */ submit) => {
    submit.preventDefault();
    thrown(faces());
  };
  return html(
    "form",
    { class: "dice-tray sheet", onsubmit },
    html("h2", {}, title),
    html("p", {}, roller ? words("page.throw.purpose", { purpose, roller }) : purpose),
    order && html("small", {}, order),
    html("div", { class: "faces" }, ...buttons),
    html("div", {}, input, left, done),
  );
}

/**
 * Starts a game, asking for each roll that the server wants first.
 * @template T
 * @param {(dice: number[]) => Promise<T>} start
 * @returns {Promise<T | null>} Null if the player cancelled.
 */
export async function withFirstDice(start) {
  /** @type {number[]} */
  const dice = [];
  for (;;) {
    try {
      const started = await start(dice);
      tabStorage.writeStored(TYPED, {});
      return started;
    } catch (error) {
      if (!(error instanceof ServerError && error.wanted)) throw error;
      const faces = await askForDice({ ...error.wanted, first: dice.length });
      if (!faces) return null;
      dice.push(...faces);
    }
  }
}

/**
 * @param {import("sangar/server/payloads").DiceRequest} wanted
 * @returns {Promise<number[] | null>} Null if it was dismissed.
 */
function askForDice(wanted) {
  return new Promise((resolve) => {
    const tray = diceTray(wanted, (faces) => {
      resolve(faces);
      element.close();
    });
    const element = html("dialog", { class: "bare" }, tray);
    element.addEventListener("close", () => {
      element.remove();
      resolve(null);
    });
    showModal(element);
  });
}
