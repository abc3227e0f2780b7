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
    recall(key, usual) {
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
    remember(key, value) {
      try {
        window[storage].setItem(`sangar.${key}`, JSON.stringify(value));
      } catch {
        // Storage may be full or forbidden.
      }
    },
  };
}

export const { recall, remember } = memoryIn("localStorage");

/** For this tab alone. It outlives a reload, and a visit to another page. */
export const tab = memoryIn("sessionStorage");

/**
 * @param {string} prefix
 * @param {() => unknown} changed Called when another tab remembers a key that starts so.
 */
export function watchMemory(prefix, changed) {
  window.addEventListener("storage", ({ key }) => key?.startsWith(`sangar.${prefix}`) && changed());
  // A page that Back brings out of the cache has heard nothing meanwhile.
  window.addEventListener("pageshow", (event) => event.persisted && changed());
}
