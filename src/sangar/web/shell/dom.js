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
 * As `fill`, but if the focus was on a control with an id, the new control of that id takes it,
 * with the caret where it was.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function update(element, ...children) {
  const old = document.activeElement;
  fill(element, ...children);
  if (!old?.id || old === document.activeElement) return element;
  const heir = document.getElementById(old.id);
  heir?.focus({ preventScroll: true });
  if (old instanceof HTMLInputElement && heir instanceof HTMLInputElement && old.type === "text") {
    // Spaces at the end are trimmed from what is stored, but more may be about to follow them.
    if (heir.value === old.value.trim()) heir.value = old.value;
    heir.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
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
export function drawn(markup) {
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
export function embedded(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "");
}

/** @param {Element} element */
function styleOf(element) {
  return /** @type {HTMLElement | SVGElement} */ (element).style;
}
