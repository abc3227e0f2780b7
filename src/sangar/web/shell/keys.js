// Keyboard shortcuts.

const TYPED_IN = "input:not([type=checkbox]), select";
const PRESSED = `${TYPED_IN}, button, a`;

/**
 * @param {Record<string, () => unknown>} actions By key, in lower case.
 */
export function watchKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const key = event.key.toLowerCase();
    const undo = key === "z" && (event.ctrlKey || event.metaKey);
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const theirs = key !== "escape" && target.closest(key === "enter" ? PRESSED : TYPED_IN);
    const scrolls = key.startsWith("arrow") && target.closest("#panel, #coach");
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
