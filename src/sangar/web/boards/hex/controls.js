// The pickers and tick boxes on a card.

import { words } from "../../shell/words.js";

/** @typedef {import("../../shell/types.js").Card} Card */
/** @typedef {import("../../shell/types.js").Picker} Picker */

/**
 * None when there is nothing to choose.
 * @param {string} code Its label's.
 * @param {[string, string][]} choices Each with its label.
 * @param {string} chosen
 * @param {(choice: any) => unknown} pick
 * @returns {Picker[]}
 */
export function pickerOf(code, choices, chosen, pick) {
  const options = choices.map(([choice, label]) => ({
    label,
    on: choice === chosen,
    pick: () => pick(choice),
  }));
  return options.length > 1 ? [{ label: words(code), options }] : [];
}

/**
 * @param {Record<string, string>} names
 * @param {string[]} pieces
 * @param {string[]} without Those that are not ticked.
 * @param {(without: string[]) => unknown} change
 * @returns {Card["toggles"]}
 */
export function togglesOf(names, pieces, without, change) {
  return pieces.map((id) => ({
    label: names[id],
    on: !without.includes(id),
    change: (on) => change(on ? without.filter((other) => other !== id) : [...without, id]),
  }));
}
