import "../shell/dialogs.js";
import { embedded, find } from "../shell/dom.js";
import { post } from "../shell/requests.js";

/**
 * @typedef {object} NewGameData
 * @property {string} scenario
 * @property {string} game
 * @property {string} script
 * @property {Record<string, string>} sides Their names.
 * @property {string[]} buyers The sides whose armies are bought.
 * @property {any} prices
 */

/**
 * What a board's `armies.js` makes.
 * @typedef {object} Armies
 * @property {(sides: string[]) => Promise<void>} buyFor
 * @property {() => string} hindrance Why the game cannot start yet, if it cannot.
 * @property {() => {points: number, armies: Record<string, object[]>}} chosen
 */

/** @type {NewGameData} */
const data = embedded("page-data");
const form = find("#new-game", HTMLFormElement);
const start = find("#start", HTMLButtonElement);

/** @type {Armies | null} */
const armies = data.prices
  ? new (await import(`../boards/${data.script}/armies.js`)).Armies(find("#armies"), data, refresh)
  : null;

/** @param {string} name */
function field(name) {
  return String(new FormData(form).get(name));
}

/** @returns {Record<string, string>} */
function bots() {
  const level = field("opponent");
  const others = Object.keys(data.sides).filter((side) => level && side !== field("side"));
  return Object.fromEntries(others.map((side) => [side, level]));
}

function refresh() {
  const hindrance = armies?.hindrance() ?? "";
  find("#hindrance").textContent = hindrance;
  start.disabled = Boolean(hindrance);
}

async function seatPlayers() {
  find("#sides").hidden = !field("opponent");
  await armies?.buyFor(data.buyers.filter((side) => !(side in bots())));
  refresh();
}

async function begin() {
  const boxes = [...form.querySelectorAll("input")].filter((input) => input.dataset.switch);
  const switches = Object.fromEntries(boxes.map((box) => [box.dataset.switch, box.checked]));
  const game = { scenario: data.scenario, name: field("name"), bots: bots(), switches };
  start.disabled = true;
  try {
    const { id } = await post("/ui/games", { ...game, ...armies?.chosen() });
    location.assign(`/games/${id}`);
  } catch (error) {
    refresh();
    throw error;
  }
}

for (const radio of form.querySelectorAll(".picks input")) {
  radio.addEventListener("change", seatPlayers);
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  begin();
});
window.addEventListener("pageshow", (event) => event.persisted && refresh());
seatPlayers();
