// One unit in the army builder.

import { html, icon, svg } from "/web/shell/dom.js";
import { words } from "/web/shell/words.js";
import { figureOf, rolesOf } from "./figures.js";

/** @typedef {import("./muster.js").Muster} Muster */
/** @typedef {import("./muster.js").Purchase} Purchase */

const DOUBLE_TAP_MILLISECONDS = 400;

/**
 * @param {Muster} muster
 * @param {{id: string, number: number}} side
 * @param {number} n The unit's place in the list.
 * @param {{all: () => void, history: () => void}} redraw
 */
export function rowOf(muster, side, n, redraw) {
  const unit = muster.units(side.id)[n];
  const type = muster.typeOf(unit);

  /**
   * @param {Partial<Purchase> | null} change Null removes the unit.
   * @param {string} [field]
   */
  const amend = (change, field) => {
    const units = muster.units(side.id);
    const amended = change ? [{ ...units[n], ...change }] : [];
    muster.edit(side.id, [...units.slice(0, n), ...amended, ...units.slice(n + 1)], field);
  };
  /** @param {Partial<Purchase> | null} change */
  const amendAndRedraw = (change) => {
    amend(change);
    redraw.all();
  };

  const label = words("page.army.name", { unit: type.name });
  const name = html("input", {
    id: `name-${n}`,
    value: unit.name,
    placeholder: type.name,
    maxlength: 40,
    "aria-label": label,
  });
  name.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  // Not redrawn, or the click that leaves the field would miss its button.
  name.addEventListener("input", () => {
    amend({ name: name.value.trim() || undefined }, name.id);
    redraw.history();
  });

  const leader = html("input", { type: "checkbox", id: `leader-${n}`, checked: unit.leader });
  leader.addEventListener("change", () => amendAndRedraw({ leader: leader.checked }));
  const leaderLabel = words("page.army.leader", { points: muster.prices.leader });

  const teams = Array.from({ length: type.most_teams }, (_, slot) => teamOf(muster, unit, n, slot));
  for (const select of teams) {
    select.addEventListener("change", () =>
      amendAndRedraw({ teams: teams.flatMap((team) => team.value || []) }),
    );
  }

  const remove = {
    type: "button",
    class: "square quiet",
    "aria-label": words("page.army.remove", { unit: unit.name ?? type.name }),
    /** @param {MouseEvent} click */
    onclick: ({ detail }) => {
      if (detail > 1) return; // the row has slid under a double click on something else
      amendAndRedraw(null);
      if (detail) ignoreSecondClick();
    },
  };
  const figures = rolesOf(unit, type.size, muster.prices.crew).map((role, place) =>
    figureOf(side.number, role, [15 + 29 * place, 24], 0),
  );
  return html(
    "li",
    {},
    html("div", { class: "who" }, name, unit.name && html("small", {}, type.name)),
    svg("svg", { class: "parade", viewBox: "0 0 292 40", "aria-hidden": "true" }, ...figures),
    html(
      "div",
      { class: "kit", role: "group", "aria-label": `${n + 1}. ${unit.name ?? type.name}` },
      type.may_have_leader && html("label", {}, leader, leaderLabel),
      ...teams,
    ),
    html("b", {}, words("page.army.points", { points: muster.cost(unit) })),
    html("button", remove, icon("close")),
  );
}

/** The second click of a double one would land on whatever slides into the removed row's place. */
function ignoreSecondClick() {
  const since = performance.now();
  /** @param {PointerEvent | MouseEvent} click */
  const ignore = (click) => {
    // Not every browser counts taps.
    const tapped = "pointerType" in click && click.pointerType === "touch";
    if (click.detail < 2 && !(tapped && click.timeStamp - since < DOUBLE_TAP_MILLISECONDS)) return;
    click.preventDefault();
    click.stopPropagation();
  };
  document.addEventListener("click", ignore, { capture: true, once: true });
}

/**
 * @param {Muster} muster
 * @param {Purchase} unit
 * @param {number} n
 * @param {number} slot
 */
function teamOf(muster, unit, n, slot) {
  const options = muster.prices.weapons.map(({ id, name, points }) =>
    html(
      "option",
      { value: id, selected: unit.teams[slot] === id },
      points ? `${name} +${points}` : name,
    ),
  );
  const label = words("page.army.team", { number: slot + 1 });
  const none = html("option", { value: "" }, words("page.army.no-team"));
  return html("select", { id: `team-${n}-${slot}`, "aria-label": label }, none, ...options);
}
