// Keeping an edit that waits its turn aimed at what its author saw.

/**
 * Edits name things by their place in a list, which changes when an earlier one is removed.
 * @param {import("./types.js").Edit} edit Changed in place.
 * @param {any} before The draft's data.
 * @param {any} after
 * @param {import("./types.js").Point} shift How far everything has moved across the picture.
 * @returns {boolean} False if the thing itself was removed.
 */
export function rebase(edit, before, after, [across, down]) {
  if (across || down) edit.points &&= edit.points.map(([x, y]) => [x + across, y + down]);
  const keys = edit.keys ?? [];
  for (const [depth, key] of keys.entries()) {
    if (Array.isArray(before) && Array.isArray(after) && typeof key === "number") {
      if (before.length !== after.length && key < before.length) {
        keys[depth] = placeAfter(key, before, after);
        return keys[depth] !== -1;
      }
    }
    [before, after] = [before?.[key], after?.[key]];
  }
  return true;
}

/**
 * @param {number} place
 * @param {unknown[]} before
 * @param {unknown[]} after
 */
function placeAfter(place, before, after) {
  const [old, now] = [before, after].map((items) => items.map((item) => JSON.stringify(item)));
  /** @type {(texts: string[]) => number[]} */
  const twins = (texts) => texts.flatMap((text, n) => (text === old[place] ? [n] : []));
  return twins(now)[twins(old).indexOf(place)] ?? twins(now).at(-1) ?? -1;
}
