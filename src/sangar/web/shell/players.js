// The dialog of who plays, who may watch, and how they are reached.

import { dialog, oneAtATime } from "./dialogs.js";
import { fill, html } from "./dom.js";
import { linksOf, sealOf, sharingOf } from "./links.js";
import { recall, remember } from "./memory.js";
import { post, send } from "./requests.js";
import { words } from "./words.js";

/** @typedef {import("./types.js").GameData} GameData */
/** @typedef {import("./types.js").Seat} Seat */
/** @typedef {import("./types.js").View} View */

/**
 * @param {GameData} data
 * @param {View} view
 */
export async function showPlayers(data, { company, summary }) {
  const { id, names } = data;
  const body = html("div", { class: "sharing" });
  /** Made once, so that what is typed in it stays. @type {HTMLElement | undefined} */
  let preferences;
  const draw = async () => {
    const sharing = await sharingOf(id);
    if (company.apart) preferences ??= preferencesOf(id, sharing);
    const seats = Object.entries(company.seats).map(([side, seat]) =>
      seatOf(data, side, seat, !summary.result, () => body.closest("dialog")?.close()),
    );
    fill(
      body,
      html("h2", {}, words("page.players.title")),
      ...seats,
      preferences,
      ...linksOf(id, sharing, names.side, draw),
      sealOf(id, sharing.commitment),
    );
  };
  await draw();
  await dialog([body], [{ value: "", label: words("page.close") }], "wide");
}

/**
 * @param {GameData} data
 * @param {string} side
 * @param {string | null} bot Null gives the seat back to its player.
 */
function handOver({ id }, side, bot) {
  return post(`/ui/games/${id}/deputy`, { side, bot });
}

/**
 * @param {string} id
 * @param {import("./links.js").Sharing} sharing
 */
export function preferencesOf(id, sharing) {
  const unsaved = unsavedKey(id);
  /** @type {{player: string, notify: string} | null} */
  const typed = recall(unsaved, null);
  const { player, notify, notices } = { ...sharing, .../** @type {object} */ (typed ?? {}) };
  const name = html("input", { value: player, maxlength: 40, autocomplete: "nickname" });
  const channels = ["", ...notices].map((value) =>
    html("option", { value, selected: value === notify }, value || words("page.players.no-notice")),
  );
  const channel = html("select", { name: "notify" }, ...channels);
  const outcome = html("small", { role: "status" });
  const again = html("button", { type: "button", hidden: true }, words("page.try-again"));
  const save = async () => {
    remember("player", name.value);
    oninput();
    again.hidden = true;
    try {
      await savePreferences(id);
      fill(outcome, words("page.players.saved"));
    } catch (error) {
      fill(outcome, words("page.players.not-saved"));
      again.hidden = false;
      throw error;
    }
  };
  const oninput = () => {
    remember(unsaved, { player: name.value, notify: channel.value });
    fill(outcome);
  };
  again.addEventListener("click", save);
  if (typed) save();
  return html(
    "div",
    { class: "preferences", oninput, onchange: save },
    html("label", { class: "field" }, words("page.players.name"), name),
    notices.length > 0 && html("label", { class: "field" }, words("page.players.notice"), channel),
    html("p", {}, outcome, again),
  );
}

/**
 * Sends whatever has been typed or chosen and is not saved yet.
 * @param {string} id
 */
export async function savePreferences(id) {
  const chosen = recall(unsavedKey(id), null);
  if (!chosen) return;
  await send("PUT", `/ui/games/${id}/preferences`, chosen);
  const typedSince = JSON.stringify(recall(unsavedKey(id), null)) !== JSON.stringify(chosen);
  if (!typedSince) remember(unsavedKey(id), null);
}

/** @param {string} id */
function unsavedKey(id) {
  return `unsaved-preferences.${id}`;
}

/**
 * @param {GameData} data
 * @param {string} side
 * @param {Seat} seat
 * @param {boolean} going
 * @param {() => unknown} done
 */
function seatOf(data, side, seat, going, done) {
  const levels = Object.entries(data.levels).map(([value, name]) =>
    html("option", { value }, name),
  );
  const level = html("select", { "aria-label": words("page.players.level") }, ...levels);
  const onclick = oneAtATime(async () => {
    await handOver(data, side, seat.bot ? null : level.value);
    done();
  });
  const label = words(seat.bot ? "page.players.come-back" : "page.players.hand-over");
  const mayChange = going && (seat.yours || (seat.abandoned && !seat.bot));
  const person = seat.player || words(seat.yours ? "page.players.you" : "page.players.someone");
  const computer =
    seat.bot && words("page.players.bot", { name: data.levels[seat.bot] ?? seat.bot });
  return html(
    "div",
    { class: "seat", "data-side": side },
    html("b", { class: "side", "--side": data.layout.colours[side] }, data.names.side[side]),
    html("span", {}, computer || person),
    mayChange && !seat.bot && level,
    mayChange && html("button", { type: "button", onclick }, label),
  );
}
