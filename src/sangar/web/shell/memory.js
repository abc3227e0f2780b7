// Small preferences kept by the browser. Losing them loses no game.

/**
 * @template T
 * @param {string} key
 * @param {T} usual
 * @returns {T}
 */
export function recall(key, usual) {
  try {
    return JSON.parse(localStorage.getItem(`sangar.${key}`) ?? "null") ?? usual;
  } catch {
    return usual;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`sangar.${key}`, JSON.stringify(value));
  } catch {
    // Storage may be full or forbidden.
  }
}
