// Pans and zooms a board, and turns mouse and touch events into taps, drags and pinches.

import { set } from "./dom.js";

/** @typedef {import("./types.js").Drag} Drag */
/** @typedef {import("./types.js").Point} Point */
/** @typedef {{x: number, y: number, scale: number}} Camera The point in the middle, and pixels to a unit. */

const MARGIN_PIXELS = 14;
const MAX_SCALE = 4;
const PINNED_MARGIN = 70;
const TOO_SMALL = 0.75;
const GLIDE_MILLISECONDS = 300;
const REST_MILLISECONDS = 200;
const TAP_PIXELS = { mouse: 4, other: 9 };
const DOUBLE_TAP_MILLISECONDS = 450;
const WHEEL_ZOOM = 0.0015;
const PIXELS_PER_LINE = 30;

export class Viewport {
  /** A lesson's highlighted points. The view follows them instead of the selection. @type {Point[]} */
  pinned = [];
  /** @type {Camera} */
  #camera = { x: 0, y: 0, scale: 1 };
  #whole = true;
  #glide = 0;
  #paintedScale = 0;
  #repaint = 0;
  /** @type {(scale: number) => void} */
  #painted = () => {};
  #layers;
  #size;
  #pixels = new DOMRect(0, 0, 1, 1);

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} ground The terrain. It is a separate layer, so moving a piece does not
   *   repaint it.
   * @param {SVGSVGElement} stage The pieces and marks.
   * @param {Point} size
   */
  constructor(frame, ground, stage, size) {
    this.frame = frame;
    this.stage = set(stage, { viewBox: `0 0 ${size.join(" ")}` });
    this.#layers = [ground, stage];
    this.#size = size;
    const measure = () => {
      this.#pixels = frame.getBoundingClientRect();
      this.#setCamera(this.#whole ? this.#wholeBoard : this.#camera);
    };
    measure();
    new ResizeObserver(measure).observe(frame);
  }

  get scale() {
    return this.#camera.scale;
  }

  get bounds() {
    const { x, y, scale } = this.#camera;
    const [across, down] = [this.#pixels.width / scale / 2, this.#pixels.height / scale / 2];
    return { west: x - across, north: y - down, east: x + across, south: y + down };
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const { x, y, scale } = this.#camera;
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return [x + (clientX - left - width / 2) / scale, y + (clientY - top - height / 2) / scale];
  }

  fit() {
    this.#glideTo(this.#wholeBoard);
  }

  /**
   * @param {number} across In pixels.
   * @param {number} down
   */
  pan(across, down) {
    const { x, y, scale } = this.#camera;
    cancelAnimationFrame(this.#glide);
    this.#setCamera({ x: x - across / scale, y: y - down / scale, scale });
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] The point that stays where it is.
   */
  zoom(factor, fixed) {
    const { x, y, scale } = this.#camera;
    const [fx, fy] = fixed ?? [x, y];
    const to = this.#clampScale(scale * factor);
    cancelAnimationFrame(this.#glide);
    // A single step in from the whole board, as when a game opens, is painted at once.
    if (this.#whole && !fixed) this.#paintedScale = 0;
    this.#setCamera({
      x: fx + ((x - fx) * scale) / to,
      y: fy + ((y - fy) * scale) / to,
      scale: to,
    });
  }

  /**
   * Shows all the points, and zooms in on them if pieces are too small to handle.
   * @param {Point[]} points
   * @param {number} margin
   * @param {number} usableScale It zooms in no further than this.
   */
  fitTo(points, margin, usableScale) {
    if (this.pinned.length) [points, margin] = [this.pinned, PINNED_MARGIN];
    if (!points.length) return;
    const { x, y, scale: fitting } = this.#cameraFor(this.#boxAround(points, margin));
    const scale = Math.min(fitting, usableScale);
    if (this.scale < TOO_SMALL * scale) this.#glideTo({ x, y, scale });
    else this.reveal(points, margin);
  }

  /**
   * Brings the points into view, moving only if it must.
   * @param {Point[]} points
   * @param {number} margin
   */
  reveal(points, margin) {
    if (this.pinned.length) [points, margin] = [this.pinned, PINNED_MARGIN];
    if (!points.length) return;
    const [box, seen] = [this.#boxAround(points, margin), this.bounds];
    const across = seen.west <= box.west && box.east <= seen.east;
    if (across && seen.north <= box.north && box.south <= seen.south) return;
    const { x, y, scale } = this.#cameraFor(box);
    this.#glideTo({ x, y, scale: Math.min(this.scale, scale) });
  }

  /** @param {(scale: number) => void} painted Called now, and whenever a zoom comes to rest. */
  watchScale(painted) {
    (this.#painted = painted)(this.scale);
  }

  /**
   * As much of it as is on the board.
   * @param {Point[]} points
   * @param {number} margin
   */
  #boxAround(points, margin) {
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    return {
      west: Math.max(Math.min(...xs) - margin, 0),
      east: Math.min(Math.max(...xs) + margin, this.#size[0]),
      north: Math.max(Math.min(...ys) - margin, 0),
      south: Math.min(Math.max(...ys) + margin, this.#size[1]),
    };
  }

  /** @param {Viewport["bounds"]} box */
  #cameraFor({ west, north, east, south }) {
    const { width, height } = this.#pixels;
    const scale = Math.min(width / (east - west), height / (south - north));
    return { x: (west + east) / 2, y: (north + south) / 2, scale };
  }

  get #wholeBoard() {
    const [width, depth] = this.#size;
    const across = (this.#pixels.width - 2 * MARGIN_PIXELS) / width;
    const down = (this.#pixels.height - 2 * MARGIN_PIXELS) / depth;
    return { x: width / 2, y: depth / 2, scale: Math.max(Math.min(across, down), 0.01) };
  }

  /** @param {number} scale */
  #clampScale(scale) {
    return Math.max(Math.min(scale, MAX_SCALE), this.#wholeBoard.scale);
  }

  /** @param {Camera} to */
  #glideTo(to) {
    cancelAnimationFrame(this.#glide);
    if (document.body.style.getPropertyValue("--beat") === "0ms") return this.#setCamera(to);
    const [from, start] = [this.#camera, performance.now()];
    const step = () => {
      const share = Math.min((performance.now() - start) / GLIDE_MILLISECONDS, 1);
      const eased = 1 - (1 - share) ** 3;
      /** @param {keyof Camera} key */
      const between = (key) => from[key] + (to[key] - from[key]) * eased;
      this.#setCamera({ x: between("x"), y: between("y"), scale: between("scale") });
      if (share < 1) this.#glide = requestAnimationFrame(step);
    };
    step();
  }

  /** @param {Camera} wanted */
  #setCamera(wanted) {
    const scale = this.#clampScale(wanted.scale);
    const [across, down] = [this.#pixels.width / scale, this.#pixels.height / scale];
    this.#whole = scale <= this.#wholeBoard.scale * 1.001;
    const slack = MARGIN_PIXELS / scale;
    const x = clampCentre(wanted.x, across / 2 - slack, this.#size[0]);
    const y = clampCentre(wanted.y, down / 2 - slack, this.#size[1]);
    this.#camera = { x, y, scale };
    const [left, top] = [x - across / 2, y - down / 2];
    // Painting is slow, so the layers are only slid and stretched until the zoom comes to rest.
    for (const { style } of this.#layers) {
      style.translate = `${Math.round(-left * scale)}px ${Math.round(-top * scale)}px`;
      style.scale = String(scale / (this.#paintedScale || scale));
    }
    clearTimeout(this.#repaint);
    if (this.#paintedScale) this.#repaint = setTimeout(() => this.#paint(), REST_MILLISECONDS);
    else this.#paint();
  }

  #paint() {
    const [width, height] = this.#size.map((length) => `${length * this.scale}px`);
    const zoomed = this.#paintedScale !== this.scale;
    this.#paintedScale = this.scale;
    for (const { style } of this.#layers) Object.assign(style, { width, height, scale: "1" });
    set(this.stage, { "--pixel": 1 / this.scale });
    if (zoomed) this.#painted(this.scale);
  }
}

/**
 * The middle of the view along one axis, kept so that the board does not leave it.
 * @param {number} middle
 * @param {number} half
 * @param {number} size
 */
function clampCentre(middle, half, size) {
  return 2 * half >= size ? size / 2 : Math.min(Math.max(middle, half), size - half);
}

/**
 * @param {Viewport} viewport
 * @param {Pick<import("./types.js").Board, "tap" | "grab">} board
 */
export function watchGestures(viewport, board) {
  /** Where each pointer on the stage was last. @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let abandon = () => {};
  /** @type {{down: PointerEvent, at: Point, target: Element} | null} */
  let lastTap = null;

  /**
   * The second tap of a double one means the same place, though the first has moved the view.
   * @type {(down: PointerEvent, at: Point, target: Element) => void}
   */
  const tap = (down, at, target) => {
    if (lastTap && isRepeat(down, lastTap.down)) {
      const moved = String(viewport.pointAt(lastTap.down)) !== String(lastTap.at);
      if (moved) ({ at, target } = lastTap);
    }
    lastTap = { down, at, target };
    board.tap(at, target);
  };

  viewport.frame.addEventListener("pointerdown", (down) => {
    if (down.target instanceof Element && down.target.closest("button")) return;
    pointers.set(down.pointerId, down);
    if (pointers.size > 1) return abandon();
    const [at, target] = [viewport.pointAt(down), /** @type {Element} */ (down.target)];
    const main = down.button === 0;
    abandon = trackPointer(viewport, down, {
      start: () => (main ? board.grab(at, target) : null),
      tap: () => main && tap(down, at, target),
    });
  });

  window.addEventListener("pointermove", (move) => {
    const before = pointers.get(move.pointerId);
    if (!before) return;
    pointers.set(move.pointerId, move);
    const other = [...pointers.values()].find((pointer) => pointer !== move);
    if (!other) return;
    viewport.zoom(
      pixelsBetween(move, other) / (pixelsBetween(before, other) || 1),
      viewport.pointAt(other),
    );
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
 * @param {Viewport} viewport
 * @param {PointerEvent} down
 * @param {{start: () => Drag | null, tap?: () => unknown}} handlers
 * @returns {() => void} Cancels the gesture.
 */
export function trackPointer(viewport, down, { start, tap }) {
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
    if (drag === undefined && pixelsBetween(move, down) < slop) return;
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
function pixelsBetween(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

/**
 * @param {PointerEvent} down
 * @param {PointerEvent} before
 */
function isRepeat(down, before) {
  const soon = down.timeStamp - before.timeStamp < DOUBLE_TAP_MILLISECONDS;
  return soon && pixelsBetween(down, before) < TAP_PIXELS.other;
}
