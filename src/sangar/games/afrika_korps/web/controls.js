// The pickers and tick boxes of a card.

import { words } from "/web/shell/words.js";

/** @typedef {import("/web/shell/types.js").Card} Card */
/** @typedef {import("/web/shell/types.js").Picker} Picker */

/**
 * A list of one picker, or of none when there is nothing to choose.
 * @template {string} Choice
 * @param {string} code The catalogue code of its label.
 * @param {Partial<Record<Choice, string>>} labels
 * @param {Choice | undefined} chosen
 * @param {(choice: Choice) => unknown} pick
 * @returns {Picker[]}
 */
export function pickerOf(code, labels, chosen, pick) {
  const choices = /** @type {[Choice, string][]} */ (Object.entries(labels));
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
 * @param {string[]} without The pieces that are not ticked.
 * @param {(id: string, on: boolean) => unknown} change
 * @returns {Card["toggles"]}
 */
export function togglesOf(names, pieces, without, change) {
  return pieces.map((id) => ({
    label: names[id],
    piece: id,
    on: !without.includes(id),
    change: (on) => change(id, on),
  }));
}

/**
 * The pieces that are not ticked, once one box has been set.
 * @param {string[]} without
 * @param {string} id
 * @param {boolean} on
 */
export function unticked(without, id, on) {
  const others = without.filter((other) => other !== id);
  return on ? others : [...others, id];
}
