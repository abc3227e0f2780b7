// The part of a form in which a player brings an army, for games that have them.

import { find } from "../shell/dom.js";

/**
 * What a game's `army-builder.js` makes.
 * @typedef {object} Armies
 * @property {(sides: string[]) => Promise<void>} buyFor
 * @property {() => string} problem Why the game cannot start yet, if it cannot.
 * @property {() => {points?: number, side_points?: Record<string, number>, type_list?: Record<string, unknown>, armies: Record<string, Record<string, unknown>[]>}} chosen
 * @property {() => string} [scenario] The id of the scenario with these armies, if it has one.
 */

/**
 * Keeps the form's Start button in step with the armies.
 * @param {import("sangar/server/services/new_games").ArmyFormData} data
 * @param {() => Promise<unknown>} begin Resolves to false if no game was started.
 * @param {(chosen: ReturnType<Armies["chosen"]>, scenario?: string) => void} [changed] Told of each change.
 */
export async function armyForm(data, begin, changed) {
  const start = find("#start", HTMLButtonElement);
  let starting = false;
  const builder = data.prices && (await import(`${data.scripts}/army-builder.js`));
  /** @type {Armies | null} */
  const armies = builder ? new builder.Armies(find("#armies"), data, refresh) : null;

  function refresh() {
    const problem = armies?.problem() ?? "";
    // A screen reader would say it again each time that it was written.
    if (find("#start-problem").textContent !== problem)
      find("#start-problem").textContent = problem;
    start.disabled = starting || Boolean(problem);
    if (armies) changed?.(armies.chosen(), armies.scenario?.());
  }

  start.form?.addEventListener("submit", async (submit) => {
    submit.preventDefault();
    start.disabled = starting = true;
    let begun = false;
    try {
      begun = (await begin()) !== false;
    } finally {
      starting = begun;
      refresh();
    }
  });
  window.addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    starting = false;
    refresh();
  });
  return {
    chosen: () => armies?.chosen(),
    /** @param {string[]} sides */
    async buyFor(sides) {
      for (const part of document.querySelectorAll("#armies, .army-summary"))
        part.toggleAttribute("hidden", !sides.length);
      await armies?.buyFor(sides);
      refresh();
    },
  };
}
