// Browser storage: preferences, and work that has not reached the server yet.

/** @param {"localStorage" | "sessionStorage"} storage */
function jsonStorage(storage) {
  return {
    /**
     * @template T
     * @param {string} key
     * @param {T} fallback
     * @returns {T}
     */
    readStored(key, fallback) {
      try {
        return JSON.parse(window[storage].getItem(`sangar.${key}`) ?? "null") ?? fallback;
      } catch {
        return fallback;
      }
    },
    /**
     * @param {string} key
     * @param {unknown} value
     */
    writeStored(key, value) {
      try {
        window[storage].setItem(`sangar.${key}`, JSON.stringify(value));
      } catch {
        // Storage may be full or forbidden.
      }
    },
  };
}

export const { readStored, writeStored } = jsonStorage("localStorage");

/** Storage for this tab alone. It survives a reload and a visit to another page. */
export const tabStorage = jsonStorage("sessionStorage");

/**
 * @param {string} prefix
 * @param {() => unknown} changed Called when another tab writes a key with that prefix.
 */
export function watchStored(prefix, changed) {
  window.addEventListener("storage", ({ key }) => key?.startsWith(`sangar.${prefix}`) && changed());
  // A page restored from the back/forward cache has missed those events.
  window.addEventListener("pageshow", (event) => event.persisted && changed());
}

/**
 * Keeps a field's text through a reload.
 * @param {HTMLInputElement} input
 * @param {string} key
 * @returns {(text: string) => void} Sets the field and its stored copy.
 */
export function persistInput(input, key) {
  // Typing may have begun before the scripts arrived.
  if (input.value) writeStored(key, input.value);
  else input.value = readStored(key, "");
  input.addEventListener("input", () => writeStored(key, input.value));
  return (text) => writeStored(key, (input.value = text));
}
