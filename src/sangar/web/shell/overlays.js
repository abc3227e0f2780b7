// Finds a place for what appears during play: dice, toasts, offers and choices. On a wide screen it
// floats over a part of the board with no objective, set-up zone or control. Failing that, it takes
// a row of the panel, where it covers nothing.

import { find, set } from "./dom.js";

/** @typedef {[across: number, down: number]} Spot From 0 to 1 on each axis. */

const INSET_PIXELS = 20;
const NEVER_COVERED =
  "#stage :is(.objective, .zone), #window button, #pointing:focus-within, .floating";
const STEPS = [0, 0.25, 0.5, 0.75, 1];
const SPOTS = STEPS.flatMap((down) => STEPS.map((across) => /** @type {Spot} */ ([across, down])));

/** Where each would rather be. Those that are pressed come first. @type {Record<string, Spot>} */
const FAVOURITES = {
  choices: [0.5, 0.5],
  "dice-entry": [0.5, 1],
  offer: [0.5, 0],
  toast: [0.5, 1],
  "last-roll": [1, 0],
};

const small = matchMedia("(max-width: 760px), (max-height: 500px)");

export function watchOverlays() {
  const overlays = Object.keys(FAVOURITES).map((id) => find(`#${id}`));
  for (const overlay of overlays)
    new MutationObserver(() => place(overlay)).observe(overlay, { childList: true });
  // Objectives slide under them as the view moves.
  const moved = () => overlays.filter(isInTheWay).forEach(place);
  const [stage, offer] = [find("#stage", SVGElement), find("#offer")];
  new MutationObserver(moved).observe(stage, { attributeFilter: ["style"] });
  // An offer stays until it is answered, so a zone may be drawn under it later.
  const drawn = () => isInTheWay(offer) && place(offer);
  new MutationObserver(drawn).observe(stage, { childList: true, subtree: true });
  window.addEventListener("resize", () => overlays.forEach(place));
}

/** @param {HTMLElement} overlay */
export function place(overlay) {
  const floats = !small.matches && overlay.hasChildNodes() && !overlay.closest("dialog");
  if (!overlay.classList.toggle("floating", floats)) return;
  const [frame, { width, height }] = [boxOf(find("#window")), boxOf(overlay)];
  const [obstacles, pieces] = [obstaclesTo(overlay), boxesOf("#stage [data-unit]")];
  const [x, y] = FAVOURITES[overlay.id];
  const candidates = SPOTS.map(([across, down]) => {
    const left = frame.left + INSET_PIXELS + across * (frame.width - width - 2 * INSET_PIXELS);
    const top = frame.top + INSET_PIXELS + down * (frame.height - height - 2 * INSET_PIXELS);
    const box = new DOMRect(left, top, width, height);
    // Choices keep as near as they can to the middle, where a player looks for them.
    const hidden = overlay.id === "choices" ? 0 : overlapping(box, pieces);
    const cost = hidden + Math.hypot(across - x, down - y) / 2;
    return { box, cost, clear: !overlapping(box, obstacles) };
  });
  const [best] = candidates.filter(({ clear }) => clear).sort((a, b) => a.cost - b.cost);
  overlay.classList.toggle("floating", Boolean(best));
  if (best) set(overlay, { "--left": `${best.box.left}px`, "--top": `${best.box.top}px` });
}

/** @param {HTMLElement} overlay */
function isInTheWay(overlay) {
  return overlay.matches(".floating") && overlapping(boxOf(overlay), obstaclesTo(overlay)) > 0;
}

/** @param {HTMLElement} overlay */
function obstaclesTo(overlay) {
  const others = [...document.querySelectorAll(NEVER_COVERED)];
  return others.filter((other) => !overlay.contains(other)).map(boxOf);
}

/**
 * @param {DOMRect} box
 * @param {DOMRect[]} others
 */
function overlapping({ left, top, right, bottom }, others) {
  return others.filter(
    (b) =>
      b.width && b.height && b.left < right && left < b.right && b.top < bottom && top < b.bottom,
  ).length;
}

/** @param {string} selector */
function boxesOf(selector) {
  return [...document.querySelectorAll(selector)].map(boxOf);
}

/** @param {Element} element */
function boxOf(element) {
  return element.getBoundingClientRect();
}
