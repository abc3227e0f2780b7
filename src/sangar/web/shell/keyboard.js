// Keyboard shortcuts, and names for places, so that the keyboard can tap the board and a screen
// reader can describe it.

import { toast } from "./dialogs.js";
import { find } from "./dom.js";
import { words } from "./words.js";

const TYPED_IN = "input:not([type=checkbox]), select";
const PRESSED = `${TYPED_IN}, button, a`;

/**
 * @param {Record<string, () => unknown>} actions By key, in lower case.
 */
export function watchKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const key = event.key.toLowerCase();
    const undo = key === "z" && (event.ctrlKey || event.metaKey);
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const forControl = key !== "escape" && target.closest(key === "enter" ? PRESSED : TYPED_IN);
    const scrolls = key.startsWith("arrow") && target.closest("#panel, #coach");
    if (
      forControl ||
      scrolls ||
      (modified && !undo) ||
      document.querySelector("dialog[open], :popover-open")
    )
      return;
    const action = actions[undo ? "u" : key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** @typedef {import("./types.js").Point} Point */

/**
 * A board either names its places, or is measured: drawn in millimetres and named in centimetres.
 * @typedef {Pick<import("./types.js").Layout, "size" | "centres">} Places
 */

const MEASURED = /^(\d+(?:\.\d+)?)[\s,;]+(\d+(?:\.\d+)?)$/;

/**
 * @param {Places} places
 * @param {Point} point
 */
export function placeName({ centres }, [x, y]) {
  if (!centres) return `${Math.round(x) / 10},${Math.round(y) / 10}`;
  /** @param {string} name */
  const distanceTo = (name) => Math.hypot(centres[name][0] - x, centres[name][1] - y);
  return Object.keys(centres).reduce((best, name) =>
    distanceTo(name) < distanceTo(best) ? name : best,
  );
}

/**
 * @param {Places} places
 * @param {string} name
 * @returns {Point | undefined}
 */
export function placeNamed({ centres, size }, name) {
  if (centres) return Object.hasOwn(centres, name) ? centres[name] : undefined;
  const [, x, y] = (MEASURED.exec(name) ?? []).map((along) => Number(along) * 10);
  return x <= size[0] && y <= size[1] ? [x, y] : undefined;
}

/**
 * The one piece whose name has all the typed words, or else the one such piece that can act.
 * @param {import("./types.js").GameData["names"]} names
 * @param {string} typed
 * @param {string[]} ready
 */
export function pieceNamed(names, typed, ready) {
  const wanted = wordsOf(typed);
  const found = Object.keys(names.piece).filter((id) => {
    const own = wordsOf(names["the-piece"][id]);
    return wanted.length && wanted.every((word) => own.includes(word));
  });
  const likeliest = found.length > 1 ? found.filter((id) => ready.includes(id)) : found;
  return likeliest.length === 1 ? likeliest[0] : undefined;
}

/** @param {string} text Its accents and the endings of its ordinals are dropped. */
function wordsOf(text) {
  const plain = text.toLowerCase().replace(/(?<=\d)(st|nd|rd|th|\.?(ª|º|er))(?!\p{L})/gu, "");
  return plain.normalize("NFD").replace(/\p{M}/gu, "").split(/\s+/).filter(Boolean);
}

/**
 * @param {() => Places} places
 * @param {(name: string) => boolean} tap Returns whether the board has such a place.
 * @param {() => unknown} confirm Called for Enter in the empty field.
 */
export function watchPlaceInput(places, tap, confirm) {
  const input = find("#place", HTMLInputElement);
  const { centres, size } = places();
  const example = placeName({ centres, size }, [size[0] / 2, size[1] / 2]);
  find("#place-help").textContent = words(centres ? "page.place.named" : "page.place.measured", {
    example,
  });
  find("#pointing").addEventListener("submit", (submit) => {
    submit.preventDefault();
    const name = input.value.trim().toLowerCase();
    input.value = "";
    toast();
    if (!name) confirm();
    else if (!tap(name)) toast(words("page.place.unknown", { name, example }));
  });
}
