// What a tap or a drag on the map means now.

import { placeAt } from "/web/boards/marks.js";
import { fill } from "/web/shell/dom.js";
import { words } from "/web/shell/words.js";

/** @typedef {import("/web/shell/types.js").Board} Contract */

export class Pointer {
  #board;
  #shell;
  #scene;
  #fan;

  /**
   * @param {import("./board.js").Board} board
   * @param {import("/web/shell/types.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {import("./fan.js").Fan} fan
   */
  constructor(board, shell, scene, fan) {
    this.#board = board;
    this.#shell = shell;
    this.#scene = scene;
    this.#fan = fan;
  }

  /** @type {Contract["tap"]} */
  async tap(at, target) {
    const touched = target.closest(".counter")?.getAttribute("data-unit") ?? null;
    const hex = touched ? this.#scene.hexOf(touched) : this.#scene.grid.hexAt(at);
    const inFan = Boolean(target.closest(".fan"));
    await this.#board.inputs.take(() => {
      this.#fan.close();
      if (inFan) return touched && this.#tapInFan(touched);
      return this.#tapMap(hex ?? null, touched);
    });
  }

  /**
   * @param {string | null} hex
   * @param {string | null} touched
   */
  #tapMap(hex, touched) {
    const board = this.#board;
    if (!board.present && touched) return this.#shell.showPast(touched);
    if (!hex || !board.present) return board.clear();
    if (hex !== board.selection.confirmsAt || !board.decision) return this.#tapHex(hex, touched);
    const undoable = board.selection.march?.safe || !board.selection.proposing;
    return undoable ? this.#shell.confirm() : this.#shell.confirmOnceRead();
  }

  /** @param {Element} target */
  grab(target) {
    const touched = target.closest(".counter")?.getAttribute("data-unit");
    if (!touched) return null;
    const selected = this.#board.selected();
    const sameStack =
      selected &&
      !target.closest(".fan") &&
      this.#scene.hexOf(selected) === this.#scene.hexOf(touched);
    return this.lift(sameStack && this.#board.mayDrag(selected) ? selected : touched);
  }

  /** @type {Contract["lift"]} */
  lift(id) {
    const [board, { grid, effects, summary }] = [this.#board, this.#scene];
    if (!board.mayDrag(id) || summary?.phase === "opportunity") return null;
    this.#fan.close();
    board.inputs.take(() => id === board.selection.piece || board.pickUp(id));
    const ghost = this.#scene.ghostOf(id);
    return {
      move: (to) => {
        placeAt(ghost, to);
        fill(effects, grid.area([grid.hexAt(to) ?? []].flat(), "pointed"), ghost);
      },
      drop: (at) => {
        fill(effects);
        const hex = grid.hexAt(at);
        return board.inputs.take(() => {
          if (!hex || hex === this.#scene.hexOf(id) || board.selection.piece !== id) return;
          const hostile = this.#scene.enemiesIn(hex).length > 0;
          return hostile ? board.attack(hex, null) : board.selection.moveTo(hex);
        });
      },
      cancel: () => fill(effects),
    };
  }

  /**
   * @param {string} hex
   * @param {string | null} touched The counter under the finger, if any.
   */
  async #tapHex(hex, touched) {
    const board = this.#board;
    const { card, piece, scope, steering } = board.selection;
    const stack = this.#scene.stack(hex);
    const ready = stack.filter((id) => board.isReady(id));
    const reachable = hex in (card?.reach ?? {});
    const aimedAt = hex in (card?.targets ?? {}) || board.decision?.demands?.includes(hex);
    const hostile = board.decision && this.#scene.enemiesIn(hex).length > 0;
    const heading = reachable || (scope !== "piece" && !hostile);
    const friends = stack.filter((id) => !this.#scene.enemiesIn(hex).includes(id));

    if (hostile && (aimedAt || (!ready.length && !reachable))) {
      await board.attack(hex, touched);
    } else if (!stack.length || (heading && (steering || !friends.length))) {
      if (!card?.reach) board.clear();
      return board.selection.tapGround(hex);
    } else {
      const candidates = [ready, friends, stack].find(({ length }) => length) ?? stack;
      await board.choose(this.#foremost(candidates, touched), true);
      if (piece && heading && hex !== this.#scene.hexOf(piece))
        board.selection.offerAlso(this.#joining(piece, hex));
    }
    const { proposing, confirmsAt, card: shown } = board.selection;
    if (board.present && !(proposing && confirmsAt))
      this.#fan.open(
        hex,
        board.decision?.ready ?? [],
        board.selection.piece,
        Object.keys(shown?.reach ?? {}),
      );
  }

  /**
   * A tap on a friend always selects it, but may have meant "go there".
   * @param {string} piece
   * @param {string} hex
   */
  #joining(piece, hex) {
    const run = async () => {
      await this.#board.pickUp(piece);
      await this.#board.selection.moveTo(hex);
    };
    const label = words("page.hex.move-here", { piece: this.#shell.data.names.piece[piece] });
    return { label, run };
  }

  /**
   * The piece that a tap on a stack most likely means.
   * @param {string[]} pieces
   * @param {string | null} touched
   */
  #foremost(pieces, touched) {
    const commander = this.#board.decision?.commanders?.find((id) => pieces.includes(id));
    const kept = pieces.find((id) => id === this.#board.selection.piece);
    return commander ?? kept ?? pieces.find((id) => id === touched) ?? pieces[0];
  }

  /** @param {string} id */
  #tapInFan(id) {
    const board = this.#board;
    const hostile = board.decision && this.#scene.sideOf(id) !== this.#scene.summary?.to_act;
    return hostile ? board.selection.inspect(id) : board.choose(id, true);
  }
}
