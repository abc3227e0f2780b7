// The game page: loads the game's board, and binds the buttons and keys to the controller.

import { renameGame } from "../shell/dialogs.js";
import { embeddedJson, find } from "../shell/dom.js";
import { GameController } from "../shell/game-controller.js";
import { pieceNamed, placeNamed, watchKeys, watchPlaceInput } from "../shell/keyboard.js";
import { clearDice } from "../shell/last-roll.js";
import { watchOverlays } from "../shell/overlays.js";
import { readStored } from "../shell/storage.js";
import { watchOrderInput } from "../shell/text-view.js";
import { Viewport, watchGestures } from "../shell/viewport.js";

const ZOOM_STEP = 1.4;
const PAN_PIXELS = 80;
const RETRY_SECONDS = 3;

/** @type {import("../shell/types.js").GameData} */
const data = embeddedJson("page-data");
const { Board } = await import(`${data.scripts}/board.js`);
const { eventKinds } = await import(`${data.scripts}/event-kinds.js`);
const viewport = new Viewport(
  find("#window"),
  find("#ground"),
  find("#stage", SVGSVGElement),
  data.layout.size,
);
const controller = new GameController(data, viewport, Board, eventKinds);
const { board, players, orders, playback, panel, timeline } = controller;

/** @type {Record<string, () => unknown>} */
const buttons = {
  undo: () => orders.undo(),
  confirm: () => orders.confirmWhenIdle(),
  end: () => orders.end(),
  hint: () => controller.hint(),
  concede: () => orders.concede(),
  "take-back": () => players.askToTakeBack(),
  "open-players": () => players.showPlayers(),
  "menu-players": () => players.showPlayers(),
  rename: () => renameGame(data.id, find("#game-name").textContent ?? ""),
  "to-place": () => find("#place").focus(),
  "to-next": () => {
    const answer = find("#choices").querySelector("button");
    controller.selectNext();
    if (answer && !controller.gameState.decision?.ready.length) answer.focus();
    else panel.focusCard();
  },
  "to-text": () => {
    panel.open("text");
    find("#typed-order").focus();
  },
  "zoom-in": () => viewport.zoom(ZOOM_STEP),
  "zoom-out": () => viewport.zoom(1 / ZOOM_STEP),
  "zoom-fit": () => viewport.fit(),
  "step-first": () => playback.lookAt(0),
  "step-back": () => controller.step(-1),
  "step-on": () => controller.step(1),
  "step-last": () => playback.lookAt(timeline.last),
};
for (const [id, action] of Object.entries(buttons)) {
  find(`#${id}`).addEventListener("click", (click) => {
    // The second click of a double one would end the next phase as well.
    if (click.detail < 2 || id !== "end") action();
  });
}

find("#menu").addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("button, a")) find("#menu").hidePopover();
});

// A game that was started from the editor leads back to its draft.
const toEditor = find("#to-editor", HTMLAnchorElement);
toEditor.search = readStored(`editor-of.${data.id}`, "");
toEditor.hidden = !toEditor.search;

const ground = find("#ground", HTMLImageElement);
const retryGroundUntilLoaded = () =>
  ground.decode().catch(() => {
    setTimeout(() => {
      ground.setAttribute("src", ground.src); // which fetches it again
      retryGroundUntilLoaded();
    }, RETRY_SECONDS * 1000);
  });
retryGroundUntilLoaded();

const speed = find("#speed", HTMLSelectElement);
speed.value = playback.speed;
speed.addEventListener("change", () => playback.setSpeed(speed.value));

const moment = find("#moment", HTMLInputElement);
moment.addEventListener("input", () => playback.lookAt(moment.valueAsNumber));

// Dice in the panel go only after a click, or the card might shift under the finger.
for (const part of [find("#last-roll"), find("#card")]) part.addEventListener("click", clearDice);
for (const part of [find("#tools"), find("#hint"), viewport.frame]) {
  part.addEventListener("pointerdown", clearDice);
}

viewport.frame.addEventListener("pointerdown", () => {
  // Enter should confirm, not press again whichever button the mouse pressed last.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});

/** @param {string} name A place, or a piece's id or name. */
function tapByName(name) {
  if (!Object.hasOwn(data.names.piece, name) && !placeNamed(data.layout, name))
    name = pieceNamed(data.names, name, controller.gameState.decision?.ready ?? []) ?? name;
  // A tap on its stack might pick another piece.
  const ready = controller.gameState.decision?.ready.includes(name);
  const known = Object.hasOwn(data.names.piece, name);
  const at = known ? board.placeOf(name) : placeNamed(data.layout, name);
  if (ready && controller.pointed === board) board.select(name);
  else if (at) controller.pointed.tap(at, viewport.stage);
  return Boolean(ready || at);
}

watchOverlays();
watchGestures(viewport, {
  tap: (at, target) => controller.pointed.tap(at, target),
  grab: (at, target) => controller.pointed.grab(at, target),
});
watchPlaceInput(() => data.layout, tapByName, buttons.confirm);
watchOrderInput(controller.storageKey, controller.connection, (typed) => orders.type(typed));
watchKeys({
  enter: buttons.confirm,
  // Esc leaves a field, so that the letter shortcuts work again.
  escape: () => (document.activeElement?.matches("input") ? panel.focusCard() : board.cancel()),
  u: buttons.undo,
  e: buttons.end,
  "?": () => {
    panel.focusCard();
    return controller.hint();
  },
  n: buttons["to-next"],
  p: buttons["to-place"],
  c: () => data.lesson && find("#coach-on").focus(),
  h: () => viewport.stage.classList.toggle("pieces-hidden"),
  t: buttons["to-text"],
  "+": buttons["zoom-in"],
  "=": buttons["zoom-in"],
  "-": buttons["zoom-out"],
  0: buttons["zoom-fit"],
  ",": buttons["step-back"],
  ".": buttons["step-on"],
  arrowleft: () => viewport.pan(PAN_PIXELS, 0),
  arrowright: () => viewport.pan(-PAN_PIXELS, 0),
  arrowup: () => viewport.pan(0, PAN_PIXELS),
  arrowdown: () => viewport.pan(0, -PAN_PIXELS),
});
if (data.lesson) {
  const { Coach } = await import("../shell/coach.js");
  new Coach(data.lesson, data.layout, controller, viewport);
}
controller.connection.open(data);
