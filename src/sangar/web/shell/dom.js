// Building elements. Text goes in as text nodes, so nothing a user wrote becomes markup.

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
 * As `fill`, but keeping the focus.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function update(element, ...children) {
  keepFocus(() => fill(element, ...children));
  return element;
}

/**
 * If a redraw replaces the focused control, the new one with the same key takes the focus and the
 * caret. The key is its place within a `data-field`, or else its id.
 * @param {() => unknown} redraw
 * @param {Element} [list] In this, a control with no key is known by its place.
 */
export function keepFocus(redraw, list) {
  const old = document.activeElement;
  const field = old?.closest("[data-field]")?.getAttribute("data-field");
  const group = () => {
    if (field) return document.querySelector(`[data-field="${CSS.escape(field)}"]`);
    return old?.id ? document.getElementById(old.id) : list;
  };
  const place = controlsIn(group()).findIndex((control) => control === old);
  const caret = isText(old) && { value: old.value, from: old.selectionStart, to: old.selectionEnd };
  redraw();
  const heir = controlsIn(group())[place];
  if (document.activeElement !== document.body || !(heir instanceof HTMLElement)) return;
  heir.focus({ preventScroll: true });
  if (!caret || !isText(heir)) return;
  // Stored text is trimmed, but more may be about to follow a space.
  if (heir.value === caret.value.trim()) heir.value = caret.value;
  // A number field has no caret to set, but a new value puts it at the end.
  if (heir.type === "number") [heir.value, heir.value] = ["", heir.value];
  else heir.setSelectionRange(caret.from, caret.to);
}

/** @param {Element | null | undefined} group */
function controlsIn(group) {
  const all = group ? [group, ...group.querySelectorAll("*")] : [];
  return all.filter((element) => element.matches("input, textarea, select, button"));
}

/**
 * @param {Element | null} element
 * @returns {element is HTMLInputElement}
 */
function isText(element) {
  const kinds = ["text", "search", "number", "textarea"];
  return Boolean(element && "type" in element && kinds.includes(String(element.type)));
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
  const use = svg("use", { href: `/web/art/icons.svg#${name}` });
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
