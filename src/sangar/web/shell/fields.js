// Text that is being typed, kept through a reload.

import { recall, remember } from "./memory.js";

/**
 * @param {HTMLInputElement} input
 * @param {string} key
 * @returns {(text: string) => void} Changes the field, and what is kept of it.
 */
export function keepTyped(input, key) {
  // Typing may have begun before the scripts arrived.
  if (input.value) remember(key, input.value);
  else input.value = recall(key, "");
  input.addEventListener("input", () => remember(key, input.value));
  return (text) => remember(key, (input.value = text));
}
