// Importing this keeps the keyboard's place when the control that has it is redrawn, disabled or
// hidden. It goes to the control's double if there is one, and else to the part of the page around
// it: never to another button, which the next Enter would press.

const CONTROLS = "a, button, input, select, summary, textarea";
const PARTS = "[aria-label], [aria-labelledby], main";

/** The control that the keyboard is at, and all around it, inmost first. @type {HTMLElement[]} */
let trail = [];
let byKeys = false;
/** Its place among its doubles. */
let rank = 0;

/** @param {HTMLElement} element */
export function focusOn(element) {
  if (!element.matches(`${CONTROLS}, [tabindex]`)) element.tabIndex = -1;
  element.focus();
}

/** @param {HTMLElement} element */
function usable(element) {
  return element.isConnected && !element.matches(":disabled") && element.checkVisibility();
}

/** @param {Element} control */
function identity(control) {
  const name = control.ariaLabel ?? (control.closest("label") ?? control).textContent;
  return `${control.tagName} ${control.id || name}`;
}

/**
 * @param {Element} control
 * @param {Element} within
 */
function doublesOf(control, within) {
  return [...within.querySelectorAll(CONTROLS)].flatMap((other) =>
    other instanceof HTMLElement && identity(other) === identity(control) ? [other] : [],
  );
}

function recover() {
  const [lost, ...around] = trail;
  if (!byKeys || !lost || usable(lost)) return;
  if (document.activeElement !== lost && document.activeElement !== document.body) return;
  const standing = around.filter(usable);
  const near = standing.length ? doublesOf(lost, standing[0]).filter(usable) : [];
  const same = doublesOf(lost, document.body)[rank];
  const heir =
    near.find((double) => double === same) ??
    standing.find((part) => part.matches(PARTS)) ??
    document.querySelector("main");
  if (heir) focusOn(heir);
}

/** @param {EventTarget | null} control */
function keepPlace(control) {
  trail = [];
  for (let at = control; at instanceof HTMLElement; at = at.parentElement) trail.push(at);
  if (trail.length) rank = doublesOf(trail[0], document.body).indexOf(trail[0]);
}

/** The keyboard starts from where the focus is now, not from what a pointer last pressed. */
function turnToKeys() {
  if (!byKeys) keepPlace(document.activeElement);
  byKeys = true;
}

document.addEventListener("focusin", ({ target }) => byKeys && keepPlace(target));
// An open menu holds back the shortcuts, so it closes when the keyboard moves on.
document.addEventListener("keyup", ({ key }) => {
  const menu = document.querySelector(":popover-open");
  if (key === "Tab" && menu instanceof HTMLElement && !menu.matches(":focus-within"))
    menu.hidePopover();
});
document.addEventListener("keydown", turnToKeys, true);
document.addEventListener("pointerdown", () => (byKeys = false), true);
// A screen reader presses a button with neither a key nor a pointer.
document.addEventListener("click", ({ detail }) => detail === 0 && turnToKeys(), true);

new MutationObserver(recover).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["disabled", "hidden", "data-tab"],
});
