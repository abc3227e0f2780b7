// Taps, drags, pinches and the wheel, the same for a mouse and a finger.

/** @typedef {import("./types.js").Drag} Drag */

const TAP_PIXELS = { mouse: 4, other: 9 };
const WHEEL_ZOOM = 0.0015;
const PIXELS_PER_LINE = 30;

/**
 * @param {import("./viewport.js").Viewport} viewport
 * @param {import("./types.js").Board} board
 */
export function watchGestures(viewport, board) {
  /** Where each pointer on the stage was last. @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let abandon = () => {};

  viewport.frame.addEventListener("pointerdown", (down) => {
    if (down.target instanceof Element && down.target.closest("button")) return;
    pointers.set(down.pointerId, down);
    if (pointers.size > 1) return abandon();
    const [at, target] = [viewport.pointAt(down), /** @type {Element} */ (down.target)];
    const main = down.button === 0;
    abandon = follow(viewport, down, {
      start: () => (main ? board.grab(at, target) : null),
      tap: () => main && board.tap(at, target),
    });
  });

  window.addEventListener("pointermove", (move) => {
    const before = pointers.get(move.pointerId);
    if (!before) return;
    pointers.set(move.pointerId, move);
    const other = [...pointers.values()].find((pointer) => pointer !== move);
    if (!other) return;
    viewport.zoom(apart(move, other) / (apart(before, other) || 1), viewport.pointAt(other));
    viewport.pan((move.clientX - before.clientX) / 2, (move.clientY - before.clientY) / 2);
  });
  window.addEventListener("pointerup", (up) => pointers.delete(up.pointerId));
  window.addEventListener("pointercancel", (up) => pointers.delete(up.pointerId));

  viewport.frame.addEventListener(
    "wheel",
    (wheel) => {
      wheel.preventDefault();
      const pixels = wheel.deltaY * (wheel.deltaMode ? PIXELS_PER_LINE : 1);
      // A touchpad's pinch arrives as a small turn of the wheel with Ctrl held.
      const rate = WHEEL_ZOOM * (wheel.ctrlKey ? 6 : 1);
      viewport.zoom(Math.exp(-pixels * rate), viewport.pointAt(wheel));
    },
    { passive: false },
  );
}

/**
 * Follows one pointer until it lifts. A drag that `start` declines pans the view.
 * @param {import("./viewport.js").Viewport} viewport
 * @param {PointerEvent} down
 * @param {{start: () => Drag | null, tap?: () => unknown}} handlers
 * @returns {() => void} Gives the gesture up.
 */
export function follow(viewport, down, { start, tap }) {
  const listening = new AbortController();
  const slop = down.pointerType === "mouse" ? TAP_PIXELS.mouse : TAP_PIXELS.other;
  /** @type {Drag | null | undefined} */
  let drag;
  let last = down;

  /**
   * @param {"pointermove" | "pointerup" | "pointercancel"} type
   * @param {(event: PointerEvent) => void} handle
   */
  const on = (type, handle) =>
    window.addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), {
      signal: listening.signal,
    });
  const abandon = () => {
    if (!listening.signal.aborted) drag?.cancel();
    listening.abort();
  };

  on("pointermove", (move) => {
    if (drag === undefined && apart(move, down) < slop) return;
    if (drag === undefined) drag = start();
    if (drag) drag.move(viewport.pointAt(move));
    else viewport.pan(move.clientX - last.clientX, move.clientY - last.clientY);
    last = move;
  });
  on("pointerup", (up) => {
    listening.abort();
    if (drag === undefined) tap?.();
    else drag?.drop(viewport.pointAt(up));
  });
  on("pointercancel", abandon);
  return abandon;
}

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
function apart(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
