// The new-game page's terms for club play: who takes each seat, the umpire, the clock and listing.

import { find } from "../shell/dom.js";
import { UMPIRE } from "../shell/seats.js";

/** No bot can have these names. */
const [ME, INVITE] = [":me", ":invite"];

const form = find("#new-game", HTMLFormElement);

/** @param {string} name */
const field = (name) => String(new FormData(form).get(name) ?? "");

/** @param {string} side */
const choosersOf = (side) => [
  ...find(`[data-team="${CSS.escape(side)}"]`).querySelectorAll("select"),
];

/**
 * @param {string[]} sides
 * @returns {{others: string[], bots: Record<string, string>, invite: string[], teams: Record<string, number>, umpire: boolean}}
 *   `others` are the sides whose senior is not at this screen.
 */
export function clubSeating(sides) {
  const teams = sides.map((side) => {
    const takers = choosersOf(side).flatMap(({ value }) => value || []);
    return takers.map((taker, n) => [n ? `${side}:${n + 1}` : side, taker]);
  });
  const umpire = field("umpire");
  const seats = [...teams.flat(), ...(umpire ? [[UMPIRE, umpire]] : [])];
  return {
    others: sides.filter((_, n) => teams[n][0][1] !== ME),
    bots: Object.fromEntries(seats.filter(([, taker]) => taker !== ME && taker !== INVITE)),
    invite: seats.filter(([, taker]) => taker === INVITE).map(([seat]) => seat),
    teams: Object.fromEntries(sides.map((side, n) => [side, teams[n].length])),
    umpire: Boolean(umpire),
  };
}

/** @returns {Omit<import("sangar/server/bodies").ClubTerms, "teams" | "umpire">} */
export function clockAndListing() {
  const then = field("then") === "computer" ? "computer" : "lose";
  /** @type {Record<string, import("sangar/server/bodies").ClockTerms>} */
  const clocks = {
    bank: { seconds: Number(field("minutes")) * 60, increment: Number(field("increment")), then },
    days: { days: Number(field("days")), then },
  };
  return {
    clock: clocks[field("clock")] ?? null,
    challenge: Boolean(field("challenge")),
    spectators: Boolean(field("spectators")),
  };
}

/**
 * Shows only what applies. A hidden field is disabled too, so that it is neither sent nor checked.
 * @param {string[]} sides
 * @param {{isClub: boolean, isApart: boolean, invites: boolean}} game
 */
export function showClubForm(sides, { isClub, isApart, invites }) {
  /** @type {(selector: string, shown: boolean) => void} */
  const show = (selector, shown) => {
    for (const part of form.querySelectorAll(selector))
      if (part instanceof HTMLFieldSetElement) part.hidden = part.disabled = !shown;
  };
  show("#club-seats", isClub);
  show("#club-clock, #club-listing", isApart);
  show("#club-challenge", invites);
  for (const kind of ["bank", "days"]) show(`#clock-${kind}`, field("clock") === kind);
  show("#clock-then", Boolean(field("clock")));
  for (const choosers of sides.map(choosersOf)) {
    const last = choosers.findLastIndex(({ value }) => value);
    choosers.forEach((chooser, n) => (chooser.hidden = n > last + 1));
  }
}
