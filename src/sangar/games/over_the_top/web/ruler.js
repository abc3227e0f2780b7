import { words } from "/web/shell/words.js";
import { distance } from "/web/boards/geometry.js";
import { tapeOf } from "/web/boards/marks.js";

/**
 * A tape that reads in centimetres, rounded up as the referee rounds.
 * @param {import("/web/shell/viewport.js").Viewport} viewport
 * @param {import("/web/shell/types.js").Point} from
 * @param {import("/web/shell/types.js").Point} to
 * @param {number} [length] In millimetres, when it is not the tape's own.
 * @param {string | null} [remark]
 */
export function rulerOf(viewport, from, to, length = distance(from, to), remark = null) {
  const centimetres = Math.max(0, Math.ceil(length - 1e-6)) / 10; // never "-0"
  const reading = words("page.table.centimetres", { length: centimetres });
  return tapeOf(from, to, remark ? `${reading} · ${remark}` : reading, viewport);
}
