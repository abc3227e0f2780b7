// Taps and drags on the map: what each means, and the queue that takes them one at a time.

import { placeAt } from "/web/boards/marks.js";
import { toast } from "/web/shell/dialogs.js";
import { fill } from "/web/shell/dom.js";
import { words } from "/web/shell/words.js";

/** @typedef {import("./board.js").BoardInterface} BoardInterface */

/** Each input waits for the replies to those before it, so a slow network cannot change its meaning. */
export class InputQueue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** Changes when the waiting inputs are dropped. */
  #generation = 0;
  /** @type {unknown} */
  #failure = null;
  #settled;
  #turnKey;

  /**
   * @param {() => Promise<void>} settled Resolves when no order is being sent, and the board is ready.
   * @param {() => string} turnKey Changes when the decision passes to the other side.
   */
  constructor(settled, turnKey) {
    this.#settled = settled;
    this.#turnKey = turnKey;
  }

  /** @param {() => unknown} input */
  async add(input) {
    const [generation, turnKey] = [this.#generation, this.#turnKey()];
    const done = this.#last.then(async () => {
      await this.#settled();
      if (generation !== this.#generation) return;
      if (turnKey === this.#turnKey()) await input();
      else toast(words("page.ak.taps-dropped"));
    });
    this.#last = done.catch((error) => this.drop(error));
    await done; // a promise of its own, so that a refusal is still unhandled and is shown
  }

  /**
   * Drops the waiting inputs, which were meant for a position that will not arise.
   * @param {unknown} [failure]
   */
  drop(failure = null) {
    this.#generation += 1;
    this.#failure = failure;
  }

  /** Resolves when the inputs so far are done, before any later one. Rejects if one failed. */
  async idle() {
    const [generation, before] = [this.#generation, this.#last];
    this.#last = before.then(() => new Promise((resume) => setTimeout(resume)));
    await before;
    if (generation !== this.#generation && this.#failure) throw this.#failure;
  }
}

/** Turns a tap or a drag into a selection, a proposal or a confirmation. */
export class Pointer {
  #board;
  #shell;
  #scene;
  #popup;

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./board.js").Shell} shell
   * @param {import("./scene.js").Scene} scene
   * @param {import("./stack-popup.js").StackPopup} popup
   */
  constructor(board, shell, scene, popup) {
    this.#board = board;
    this.#shell = shell;
    this.#scene = scene;
    this.#popup = popup;
  }

  /** @type {BoardInterface["tap"]} */
  async tap(at, target) {
    const touched = target.closest(".counter")?.getAttribute("data-unit") ?? null;
    const hex = touched ? this.#scene.hexOf(touched) : this.#scene.grid.hexAt(at);
    const lastSeen = target.closest(".last-seen")?.getAttribute("data-unit");
    const inPopup = Boolean(target.closest(".stack-popup"));
    await this.#board.inputs.add(() => {
      this.#popup.close();
      if (inPopup) return touched && this.#tapInPopup(touched);
      if (lastSeen && !this.#board.selection.card?.reach) return this.#board.choose(lastSeen);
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
    const undoable = board.selection.move?.safe || !board.selection.proposing;
    return undoable ? this.#shell.confirm() : this.#shell.confirmOnceRead();
  }

  /** @param {Element} target */
  grab(target) {
    const touched = target.closest(".counter")?.getAttribute("data-unit");
    if (!touched) return null;
    const selected = this.#board.selected();
    const sameStack =
      selected &&
      !target.closest(".stack-popup") &&
      this.#scene.hexOf(selected) === this.#scene.hexOf(touched);
    return this.lift(sameStack && this.#board.mayDrag(selected) ? selected : touched);
  }

  /** @type {BoardInterface["lift"]} */
  lift(id) {
    const [board, { grid, effects, summary }] = [this.#board, this.#scene];
    if (!board.mayDrag(id) || summary?.phase === "opportunity") return null;
    this.#popup.close();
    board.inputs.add(() => id === board.selection.piece || board.loadSelection(id));
    const ghost = this.#scene.ghostOf(id);
    return {
      move: (to) => {
        placeAt(ghost, to);
        fill(effects, grid.area([grid.hexAt(to) ?? []].flat(), "pointed"), ghost);
      },
      drop: (at) => {
        fill(effects);
        const hex = grid.hexAt(at);
        return board.inputs.add(() => {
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
    if (board.selection.aimsSmoke) return board.selection.smoke(hex);
    const { card, piece, scope, hasWaypoints } = board.selection;
    const stack = this.#scene.stack(hex);
    const ready = stack.filter((id) => board.isReady(id));
    const reachable = hex in (card?.reach ?? {});
    const aimedAt = hex in (card?.targets ?? {}) || board.decision?.demands?.includes(hex);
    const hostile = board.decision && this.#scene.enemiesIn(hex).length > 0;
    const isDestination = reachable || (scope !== "piece" && !hostile);
    const friends = stack.filter((id) => !this.#scene.enemiesIn(hex).includes(id));
    const entrant = !stack.length && !reachable && !card?.enters && board.decision?.entries?.[hex];

    if (entrant) return board.choose(entrant);
    const placesFormation = scope === "group" && this.#scene.summary?.phase === "setup";

    if (placesFormation && reachable && !board.selection.proposing) {
      await board.selection.moveTo(hex);
    } else if (hostile && (aimedAt || (!ready.length && !reachable))) {
      await board.attack(hex, touched);
    } else if (!stack.length || (isDestination && (hasWaypoints || !friends.length))) {
      if (!card?.reach) board.clear();
      return board.selection.tapGround(hex, board.batterySmoke(hex));
    } else {
      const candidates = [ready, friends, stack].find(({ length }) => length) ?? stack;
      await board.choose(this.#likeliestPiece(candidates, touched));
      if (piece && isDestination && hex !== this.#scene.hexOf(piece))
        board.selection.offerAlso(this.#moveHereAction(piece, hex));
    }
    const { proposing, confirmsAt, card: shown } = board.selection;
    if (board.present && !(proposing && confirmsAt))
      this.#popup.open(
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
  #moveHereAction(piece, hex) {
    const run = async () => {
      await this.#board.loadSelection(piece);
      await this.#board.selection.moveTo(hex);
    };
    const label = words("page.ak.move-here", { piece: this.#shell.data.names["the-piece"][piece] });
    return { label, piece, run };
  }

  /**
   * The piece that a tap on a stack most likely means.
   * @param {string[]} pieces
   * @param {string | null} touched
   */
  #likeliestPiece(pieces, touched) {
    const commander = this.#board.decision?.commanders?.find((id) => pieces.includes(id));
    const kept = pieces.find((id) => id === this.#board.selection.piece);
    return commander ?? kept ?? pieces.find((id) => id === touched) ?? pieces[0];
  }

  /** @param {string} id */
  #tapInPopup(id) {
    const board = this.#board;
    const hostile = board.decision && this.#scene.sideOf(id) !== this.#scene.summary?.to_act;
    return hostile ? board.selection.inspect(id) : board.choose(id);
  }
}
