// Geometry for drawing. No rule depends on it.

/** @typedef {import("../shell/types.js").Point} Point */
/** @typedef {{west: number, north: number, east: number, south: number}} Box */

/** @type {(a: Point, b: Point) => Point} */
export const plus = ([x, y], [u, v]) => [x + u, y + v];

/** @type {(a: Point, b: Point) => Point} */
export const minus = ([x, y], [u, v]) => [x - u, y - v];

/** @type {(a: Point, factor: number) => Point} */
export const times = ([x, y], factor) => [x * factor, y * factor];

/** @type {(a: Point) => Point} */
export const rounded = ([x, y]) => [Math.round(x), Math.round(y)];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...minus(a, b));

/** @type {(points: Point[]) => Point} */
export const centre = (points) => times(points.reduce(plus, [0, 0]), 1 / points.length);

/** @type {(points: Point[]) => Point[]} */
export const inMillimetres = (points) => points.map((point) => rounded(times(point, 10)));

/** @type {(points: Point[]) => string} */
export const pathOf = (points) => `M${points.join("L")}Z`;

/**
 * The index of the nearest point, or -1 if none is within reach.
 * @param {Point} to
 * @param {Point[]} points
 * @param {number} [reach]
 */
export function nearest(to, points, reach = Infinity) {
  const distances = points.map((point) => distance(to, point));
  const least = Math.min(...distances);
  return least <= reach ? distances.indexOf(least) : -1;
}

/**
 * Degrees clockwise from north.
 * @param {Point} from
 * @param {Point} to
 */
export function bearing(from, to) {
  const [x, y] = minus(to, from);
  return (Math.atan2(x, -y) * 180) / Math.PI;
}

/**
 * @param {Point} point
 * @param {Point[]} outline
 */
export function inside([x, y], outline) {
  const crossings = outline.filter(([ax, ay], n) => {
    const [bx, by] = outline[(n + 1) % outline.length];
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  });
  return crossings.length % 2 === 1;
}

/**
 * @param {Point[]} points
 * @param {number} margin
 * @returns {Box}
 */
export function boxAround(points, margin) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [west, east] = [Math.min(...xs) - margin, Math.max(...xs) + margin];
  return { west, east, north: Math.min(...ys) - margin, south: Math.max(...ys) + margin };
}

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) =>
  a.west < b.east && b.west < a.east && a.north < b.south && b.north < a.south;
