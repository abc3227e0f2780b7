// Keyboard shortcuts.

/**
 * @param {Record<string, () => unknown>} actions By key, in lower case.
 */
export function watchKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const key = event.key.toLowerCase();
    const undo = key === "z" && (event.ctrlKey || event.metaKey);
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const theirs = target.closest(key === "enter" ? "input, select, button, a" : "input, select");
    const scrolls = key.startsWith("arrow") && target.closest("#panel");
    if (
      theirs ||
      scrolls ||
      (modified && !undo) ||
      document.querySelector("dialog[open], :popover-open")
    )
      return;
    const action = actions[undo ? "u" : key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
