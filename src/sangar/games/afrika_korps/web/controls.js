// The pickers and tick boxes on a card.

import { words } from "/web/shell/words.js";

/** @typedef {import("/web/shell/types.js").Card} Card */
/** @typedef {import("/web/shell/types.js").Picker} Picker */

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
 * @param {(id: string, on: boolean) => unknown} change
 * @returns {Card["toggles"]}
 */
export function togglesOf(names, pieces, without, change) {
  return pieces.map((id) => ({
    label: names[id],
    on: !without.includes(id),
    change: (on) => change(id, on),
  }));
}

/**
 * Those that are not ticked, once one box has been set.
 * @param {string[]} without
 * @param {string} id
 * @param {boolean} on
 */
export function unticked(without, id, on) {
  const others = without.filter((other) => other !== id);
  return on ? others : [...others, id];
}
