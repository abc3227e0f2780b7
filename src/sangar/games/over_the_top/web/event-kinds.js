// What each event means to the log's folds, the recap and the sounds.

/** @type {import("/web/shell/types.js").EventKinds} */
export const eventKinds = {
  moves: ["ott.event.moves", "ott.event.moves-slowed", "ott.event.moves-by-road"],
  placements: ["ott.event.deploys"],
  heldFire: [],
  routine: ["ott.event.roll-off-tied"],
  gunfire: ["ott.event.shoots", "ott.event.charges"],
  shellfire: ["ott.event.falls", "ott.event.falls-on-wire", "ott.event.unseen-fire"],
  damage: ["ott.event.loses"],
  destruction: ["ott.event.destroyed", "ott.event.flees"],
  headlines: [
    "ott.event.army-breaks",
    "ott.event.exits",
    "ott.event.charges",
    "ott.event.breaks",
    "ott.event.calls",
    "ott.event.enters",
    "ott.event.unseen-fire",
    "ott.event.spots",
  ],
  piecesOf: ({ params }) => [params.unit],
  sideOf: (summary, id) => summary.units[id]?.side,
};
