// The home page's battles: filters them, and keeps the filters in the address for Back and for links.

import { fill, find } from "../shell/dom.js";
import { words } from "../shell/words.js";

const FIRST_SHOWN = 8;
/** Each filter's name, and the key of a card's `dataset` that it tests. */
const FILTERS = {
  game: "gameId",
  length: "length",
  fog: "fog",
  origin: "origin",
  progress: "progress",
};
const FIELDS = [...Object.keys(FILTERS), "text"];

export function watchBattleFilters() {
  const form = find("#filters", HTMLFormElement);
  const more = find("#all-battles");
  const cards = [...find("#battles .scenarios").querySelectorAll("li")];
  const field = (/** @type {string} */ name) =>
    /** @type {{value: string}} */ (form.elements.namedItem(name));
  const query = new URLSearchParams(location.search);
  let showAll = query.has("all");
  for (const name of FIELDS) field(name).value = query.get(name) ?? "";

  /** @param {HTMLElement} card */
  function matches(card) {
    const text = plain(card.textContent ?? "");
    const sought = plain(field("text").value).split(/\s+/);
    const passes = Object.entries(FILTERS).every(([name, key]) => {
      const { value } = field(name);
      return !value || card.dataset[key]?.split(" ").includes(value);
    });
    return passes && sought.every((word) => text.includes(word));
  }

  function show() {
    const found = cards.filter(matches);
    const shown = showAll ? found : found.slice(0, FIRST_SHOWN);
    for (const card of cards) card.hidden = !shown.includes(card);
    const count = found.length;
    fill(
      find("#battle-count span"),
      words(count ? "page.battles.count" : "page.battles.none", { count }),
    );
    fill(more, words("page.battles.show-all", { count })).hidden = shown.length === count;
    find("#battle-count button").hidden = FIELDS.every((name) => !field(name).value);
    return found;
  }

  function update() {
    const address = new URL(location.href);
    const values = FIELDS.map((name) => [name, field(name).value]);
    for (const [name, value] of [...values, ["all", showAll ? "1" : ""]]) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    history.replaceState(null, "", address);
    return show();
  }

  form.addEventListener("input", update);
  form.addEventListener("submit", (submit) => submit.preventDefault());
  form.addEventListener("reset", () => setTimeout(update)); // the fields are cleared after the event
  more.addEventListener("click", () => {
    showAll = true;
    update()[FIRST_SHOWN].querySelector("a")?.focus();
  });
  show();
}

/**
 * Without capitals or accents.
 * @param {string} text
 */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
