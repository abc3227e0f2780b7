// The types that the shell and a board share. The shell knows no game, and a board knows no rule.
// Whatever comes from the server has its type generated from Python.

/** @typedef {import("sangar/interfaces/payloads").Point} Point */
/** @typedef {import("sangar/interfaces/payloads").Note} Note */
/** @typedef {import("sangar/interfaces/payloads").Summary} Summary */
/** @typedef {import("sangar/interfaces/payloads").Decision} Decision */
/** @typedef {import("sangar/server/payloads").GameView} GameView */
/** @typedef {import("sangar/server/payloads").GameEvent} GameEvent */
/** @typedef {import("sangar/server/payloads").LogEntry} Entry */

/** A control's text, and the piece whose picture goes before it. @typedef {{label: string, piece?: string}} Labelled */

/** @typedef {{label: string, options: (Labelled & {on: boolean, pick: () => unknown})[]}} Picker */

/** @typedef {Labelled & {run: () => unknown}} Action */

/**
 * The controls that a board adds to a card from the server.
 * @typedef {object} CardControls
 * @property {(Labelled & {on: boolean, change: (on: boolean) => void})[]} [toggles]
 * @property {Picker[]} [pickers]
 * @property {Action[]} [actions]
 * @property {Action[]} [asides] Less important actions, which go last.
 * @property {Action} [extra] A second way to confirm, whose button is beside the first.
 * @property {boolean} [unprompted] No gesture asked for it, so a press meant for the card before it
 *   must not confirm it.
 * @property {(sending: Promise<void>) => void} [confirmed] Called when its orders are sent.
 */

/** @typedef {import("sangar/interfaces/payloads").Card & CardControls} Card */

/** @typedef {import("sangar/interfaces/payloads").Layout} Layout */

/**
 * Under fog of war, `names` and `layout` are updated in place as enemies are first seen.
 * @template {Layout} [L=Layout]
 * @typedef {Omit<import("sangar/server/services/game_page").GamePage, "layout"> & {layout: L}} GameData
 */

/**
 * @typedef {object} Drag
 * @property {(to: Point) => void} move
 * @property {(at: Point) => void} drop
 * @property {() => void} cancel
 */

/**
 * @template O
 * @typedef {Omit<import("sangar/server/payloads").SeatStandingOrders, "orders"> & {orders: O}} StandingOrders
 */

/**
 * What the shell provides to a board.
 * @template {Record<string, {about: object, reply: object}>} [Q=any] The game's `QUERIES`.
 * @template {Layout} [L=Layout]
 * @template {object} [O=any] The game's standing orders.
 * @typedef {object} Shell
 * @property {GameData<L>} data
 * @property {import("./viewport.js").Viewport} viewport
 * @property {<N extends keyof Q & string>(query: N, about: Q[N]["about"]) => Promise<Q[N]["reply"]>} ask
 * @property {(orders?: O) => Promise<StandingOrders<O>>} standingOrders
 *   Reads the standing orders, after replacing them if any are given.
 * @property {(card: Card | null) => void} showCard
 * @property {() => Promise<void>} confirm Gives the orders of the card on show.
 * @property {() => Promise<void>} confirmOnceRead Confirms, unless the card has only just appeared.
 * @property {() => Promise<void>} end Gives the decision's `end`, once the player has asked for that.
 * @property {() => Promise<void>} sent Resolves when no order is being sent or animated.
 * @property {(id: string) => void} showPast Shows a piece's card at an earlier moment.
 * @property {() => string} enemy The side that the person at the screen is playing against.
 * @property {() => string | null} fogSide The side whose knowledge is shown. Empty for a spectator,
 *   and null when nothing is hidden.
 */

/**
 * What each game's `event-kinds.js` provides: event codes, by what they mean. The first four kinds
 * are folded in the log.
 * @typedef {object} EventKinds
 * @property {string[]} moves
 * @property {string[]} placements
 * @property {string[]} heldFire
 * @property {string[]} routine
 * @property {string[]} gunfire Attacks with small arms, or at close quarters.
 * @property {string[]} shellfire
 * @property {string[]} damage A piece takes losses.
 * @property {string[]} destruction A piece is lost.
 * @property {string[]} headlines Worth repeating in a recap, the weightiest first.
 * @property {(event: GameEvent) => string[]} piecesOf Those that move, attack or suffer in it.
 * @property {(summary: any, id: string) => string | undefined} sideOf
 */

/** A row of the Forces tab. @typedef {{id: string, side: string, left: number, state: string}} RosterLine */

/**
 * What each game's `board.js` provides to the shell.
 * @template [S=any] The game's summary.
 * @template [D=Decision]
 * @typedef {object} Board
 * @property {(summary: S) => void} show
 * @property {(entry: Entry, after: S, pause: (beats: number) => Promise<void>) => Promise<void>} play
 *   Animates an entry, and ends showing `after`.
 * @property {(decision: D | null, present: boolean) => void} offer
 *   Shows what can be done. `present` is false while an earlier moment is shown.
 * @property {(at: Point, target: Element) => void} tap
 * @property {(at: Point, target: Element) => Drag | null} grab Starts a drag. Null pans the view.
 * @property {(id: string) => Drag | null} lift Drags a piece in from the panel.
 * @property {(id: string) => void} select
 * @property {() => string | null} selected
 * @property {(id: string) => Point | undefined} placeOf
 * @property {(id: string, large?: boolean) => SVGElement | null} pictureOf A new element each time.
 * @property {string[]} [unloggedEvents] The codes of events to leave out of the log.
 * @property {() => void} [layoutChanged] Called when `shell.data` has gained pieces.
 * @property {() => Promise<void>} [idle] Resolves when every gesture so far has had its answer.
 * @property {() => Promise<void>} confirmPending Confirms a proposal that can safely be assumed.
 * @property {() => void} cancel Goes back one step of a selection.
 * @property {() => void} clear Drops the whole selection.
 * @property {(summary: S, events: GameEvent[]) => RosterLine[]} roster `events` are those so far.
 */

export {};
