// The dialog of who plays, who may watch, and how they are reached.

import { dialog } from "./dialogs.js";
import { fill, html } from "./dom.js";
import { linksOf, sealOf, sharingOf } from "./links.js";
import { remember } from "./memory.js";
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
  const draw = async () => {
    const sharing = await sharingOf(id);
    const seats = Object.entries(company.seats).map(([side, seat]) =>
      seatOf(data, side, seat, !summary.result, () => body.closest("dialog")?.close()),
    );
    fill(
      body,
      html("h2", {}, words("page.players.title")),
      ...seats,
      company.apart && preferencesOf(id, sharing),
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
export function handOver({ id }, side, bot) {
  return post(`/ui/games/${id}/deputy`, { side, bot });
}

/**
 * @param {string} id
 * @param {import("./links.js").Sharing} sharing
 */
export function preferencesOf(id, { player, notify, notices }) {
  const name = html("input", { value: player, maxlength: 40, autocomplete: "nickname" });
  const channels = ["", ...notices].map((value) =>
    html("option", { value, selected: value === notify }, value || words("page.players.no-notice")),
  );
  const channel = html("select", { name: "notify" }, ...channels);
  const onchange = () => {
    remember("player", name.value);
    return send("PUT", `/ui/games/${id}/preferences`, {
      player: name.value,
      notify: channel.value,
    });
  };
  return html(
    "div",
    { class: "preferences", onchange },
    html("label", { class: "field" }, words("page.players.name"), name),
    notices.length > 0 && html("label", { class: "field" }, words("page.players.notice"), channel),
  );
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
  const onclick = async () => {
    await handOver(data, side, seat.bot ? null : level.value);
    done();
  };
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
