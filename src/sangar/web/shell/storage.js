// What the browser keeps: preferences, and work that has not reached the server yet.

/** @param {"localStorage" | "sessionStorage"} storage */
function memoryIn(storage) {
  return {
    /**
     * @template T
     * @param {string} key
     * @param {T} usual
     * @returns {T}
     */
    readStored(key, usual) {
      try {
        return JSON.parse(window[storage].getItem(`sangar.${key}`) ?? "null") ?? usual;
      } catch {
        return usual;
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

export const { readStored, writeStored } = memoryIn("localStorage");

/** For this tab alone. It outlives a reload, and a visit to another page. */
export const tabStorage = memoryIn("sessionStorage");

/**
 * @param {string} prefix
 * @param {() => unknown} changed Called when another tab remembers a key that starts so.
 */
export function watchStored(prefix, changed) {
  window.addEventListener("storage", ({ key }) => key?.startsWith(`sangar.${prefix}`) && changed());
  // A page that Back brings out of the cache has heard nothing meanwhile.
  window.addEventListener("pageshow", (event) => event.persisted && changed());
}

// Text that is being typed, kept through a reload.

/**
 * @param {HTMLInputElement} input
 * @param {string} key
 * @returns {(text: string) => void} Changes the field, and what is kept of it.
 */
export function persistInput(input, key) {
  // Typing may have begun before the scripts arrived.
  if (input.value) writeStored(key, input.value);
  else input.value = readStored(key, "");
  input.addEventListener("input", () => writeStored(key, input.value));
  return (text) => writeStored(key, (input.value = text));
}
