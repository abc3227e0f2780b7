import { words } from "../../shell/words.js";
import { distance } from "../geometry.js";
import { tapeOf } from "../marks.js";

/**
 * A tape that reads in centimetres, rounded up as the referee rounds.
 * @param {import("../../shell/types.js").Point} from
 * @param {import("../../shell/types.js").Point} to
 * @param {number} [length] In millimetres, when it is not the tape's own.
 */
export function rulerOf(from, to, length = distance(from, to)) {
  const centimetres = Math.ceil(length - 1e-6) / 10;
  return tapeOf(from, to, words("page.table.centimetres", { length: centimetres }));
}
