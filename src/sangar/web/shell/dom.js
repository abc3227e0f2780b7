// Builds and updates elements, and keeps the focus across a redraw. Text goes in as text nodes, so
// nothing that a user wrote becomes markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` listens, `--name` sets a CSS variable, false omits.
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined || value === false)
      element.removeAttribute(name);
    else if (name.startsWith("--")) styleOf(element).setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/** @param {string} markup SVG that our own server drew. */
export function parseSvg(markup) {
  const group = svg("g");
  group.innerHTML = markup;
  return group;
}

/** @param {string} name */
export function icon(name) {
  const { filesVersion } = document.body.dataset;
  const use = svg("use", { href: `/web/art/icons.svg?v=${filesVersion}#${name}` });
  return svg("svg", { class: "icon", "aria-hidden": "true" }, use);
}

/**
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {new () => E} [kind]
 * @returns {E}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks ${selector}`);
  return /** @type {E} */ (element);
}

/** @param {string} id */
export function embeddedJson(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "");
}

/** @param {Element} element */
function styleOf(element) {
  return /** @type {HTMLElement | SVGElement} */ (element).style;
}

const CONTROLS = "a, button, input, select, summary, textarea";
const REGIONS = "[aria-label], [aria-labelledby], main";
const TEXT_TYPES = ["text", "search", "number", "textarea"];

/**
 * Enough about a focused control to find the one that replaces it.
 * @typedef {object} FocusRecord
 * @property {HTMLElement} control
 * @property {HTMLElement[]} ancestors Innermost first.
 * @property {string} key
 * @property {Element} scope
 * @property {number} rank Its position among the controls in `scope` with that key.
 */

/** Null while the pointer is in use. @type {FocusRecord | null} */
let keyboardFocus = null;
let usingKeyboard = false;

/**
 * Replaces an element's children, and keeps the focus.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function update(element, ...children) {
  keepFocus(() => fill(element, ...children));
  return element;
}

/**
 * If `redraw` replaces the focused control, the new one with its key gets the focus and the caret.
 * @param {() => unknown} redraw
 * @param {Element} [scope]
 */
export function keepFocus(redraw, scope) {
  const record = recordFocus(scope);
  redraw();
  if (record) restoreFocus(record);
}

/** @param {HTMLElement} element */
export function focusOn(element) {
  if (!element.matches(`${CONTROLS}, [tabindex]`)) element.tabIndex = -1;
  element.focus();
}

/** @param {Element} control Its key is its `data-field`, or else its id, or else its name. */
function keyOf(control) {
  const field = control.closest("[data-field]")?.getAttribute("data-field");
  const name = control.ariaLabel ?? (control.closest("label") ?? control).textContent;
  return `${control.tagName} ${field || control.id || name}`;
}

/**
 * @param {string} key
 * @param {Element} scope
 */
function controlsWith(key, scope) {
  return [...scope.querySelectorAll(CONTROLS)].filter((control) => keyOf(control) === key);
}

/**
 * @param {Element} [scope]
 * @returns {FocusRecord | null}
 */
function recordFocus(scope = document.body) {
  const control = document.activeElement;
  if (!(control instanceof HTMLElement) || control === document.body) return null;
  const ancestors = [];
  for (let at = control.parentElement; at; at = at.parentElement) ancestors.push(at);
  const key = keyOf(control);
  return { control, ancestors, key, scope, rank: controlsWith(key, scope).indexOf(control) };
}

/**
 * With no replacement, a keyboard goes to the region around the control, and never to another
 * button, which the next Enter would press.
 * @param {FocusRecord} record
 */
function restoreFocus({ control, ancestors, key, scope, rank }) {
  const focused = document.activeElement;
  if (focused !== document.body && (focused !== control || isUsable(control))) return;
  const remaining = ancestors.filter(isUsable);
  const match = controlsWith(key, scope)[rank];
  if (match instanceof HTMLElement && isUsable(match) && remaining[0]?.contains(match)) {
    match.focus({ preventScroll: !usingKeyboard });
    if (isText(control) && isText(match)) copyCaret(control, match);
  } else if (usingKeyboard) {
    focusOn(remaining.find((part) => part.matches(REGIONS)) ?? find("main"));
  }
}

/** @param {HTMLElement} element */
function isUsable(element) {
  return element.isConnected && !element.matches(":disabled") && element.checkVisibility();
}

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement}
 */
function isText(element) {
  return "type" in element && TEXT_TYPES.includes(String(element.type));
}

/**
 * @param {HTMLInputElement} from
 * @param {HTMLInputElement} to
 */
function copyCaret({ value, selectionStart, selectionEnd }, to) {
  // Stored text is trimmed, but the user may be about to type more after a space.
  if (to.value === value.trim()) to.value = value;
  // A number field has no caret to set, but a new value puts it at the end.
  if (to.type === "number") [to.value, to.value] = ["", to.value];
  else to.setSelectionRange(selectionStart, selectionEnd);
}

/** @param {boolean} keyboard */
function setUsingKeyboard(keyboard) {
  if (keyboard !== usingKeyboard) keyboardFocus = keyboard ? recordFocus() : null;
  usingKeyboard = keyboard;
}

document.addEventListener("keydown", () => setUsingKeyboard(true), true);
document.addEventListener("pointerdown", () => setUsingKeyboard(false), true);
// A screen reader presses a button with neither a key nor a pointer.
document.addEventListener("click", ({ detail }) => detail === 0 && setUsingKeyboard(true), true);
document.addEventListener("focusin", () => usingKeyboard && (keyboardFocus = recordFocus()));

// For a keyboard, every change is treated as an `update`, as is disabling or hiding a control.
new MutationObserver(() => {
  if (keyboardFocus && !isUsable(keyboardFocus.control)) restoreFocus(keyboardFocus);
}).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["disabled", "hidden", "data-tab"],
});

// An open menu blocks the keyboard shortcuts, so it closes when Tab leaves it.
document.addEventListener("keyup", ({ key }) => {
  const menu = document.querySelector(":popover-open");
  if (key === "Tab" && menu instanceof HTMLElement && !menu.matches(":focus-within"))
    menu.hidePopover();
});
