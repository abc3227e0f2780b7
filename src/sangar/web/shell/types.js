// What passes between the server, the shell and a board. The shell knows no game, and a board
// knows no rule.

/** @typedef {[number, number]} Point In the board's own units. */

/** @typedef {import("sangar/interfaces/payloads").Note} Note */

/** @typedef {{title: string, header: string[], rows: string[][], totals?: number[]}} Sheet */

/** @typedef {import("sangar/interfaces/payloads").Summary} Summary */

/** @typedef {{purpose: string, faces: number[], need: number | null, modifiers: string[]}} Roll */

/** @typedef {Note & {code: string, params: Record<string, any>, rolls: Roll[]}} GameEvent */

/**
 * @typedef {object} Entry
 * @property {string | null} side
 * @property {boolean} follows Given for the player, or with the entry before.
 * @property {[string[], ...unknown[]][]} patch
 * @property {GameEvent[]} events
 */

/** @typedef {import("sangar/interfaces/payloads").Decision} Decision */

/**
 * @typedef {object} View
 * @property {string} run Changes when the server starts again.
 * @property {number} revision
 * @property {number} updated When the position last changed.
 * @property {string} name
 * @property {Summary} summary
 * @property {number} known How many of the entries that the page holds still stand.
 * @property {Entry[]} entries Those that follow them.
 * @property {Decision | null} decision
 * @property {boolean} can_undo
 * @property {Wanted | null} wanted Dice for the people at this screen to throw.
 * @property {Sheet | null} report
 * @property {Company} company
 */

/**
 * @typedef {object} Wanted
 * @property {number} count
 * @property {number} first How many dice have been typed before these.
 * @property {string} purpose
 * @property {string | null} roller Whose roll it is, and for which pieces.
 * @property {string} [order]
 */

/** @typedef {{player: string | null, bot: string | null, yours: boolean, abandoned: boolean}} Seat */

/**
 * @typedef {object} Company
 * @property {Record<string, Seat>} seats By side.
 * @property {boolean} apart We play against someone at another screen.
 * @property {number} lines How many the chat has.
 * @property {{side: string, order: string} | null} take_back
 * @property {boolean} rematch One has been offered.
 */

/** @typedef {{label: string, options: {label: string, on: boolean, pick: () => unknown}[]}} Picker */

/** @typedef {{label: string, run: () => unknown}} Action */

/**
 * The controls that a board adds to a card from the server.
 * @typedef {object} CardControls
 * @property {{label: string, on: boolean, change: (on: boolean) => void}[]} [toggles]
 * @property {Picker[]} [pickers]
 * @property {Action[]} [actions]
 * @property {Action[]} [asides] Less important actions, which go last.
 * @property {(sending: Promise<void>) => void} [confirmed] Called when its orders are sent.
 */

/** @typedef {import("sangar/interfaces/payloads").Card & CardControls} Card */

/** @typedef {import("sangar/interfaces/payloads").Layout} Layout */

/**
 * @template {Layout} [L=Layout]
 * @typedef {object} GameData
 * @property {string} id
 * @property {string} game
 * @property {string} scripts
 * @property {Record<string, string>} levels The computer's, with their names.
 * @property {{side: Record<string, string>, piece: Record<string, string>}} names
 * @property {string} briefing
 * @property {L} layout
 * @property {import("./coach.js").Lesson | null} lesson
 */

/**
 * @typedef {object} Drag
 * @property {(to: Point) => void} move
 * @property {(at: Point) => void} drop
 * @property {() => void} cancel
 */

/**
 * What the shell lends a board.
 * @template {Record<string, {about: object, reply: object}>} [Q=any] The game's `QUERIES`.
 * @template {Layout} [L=Layout]
 * @typedef {object} Shell
 * @property {GameData<L>} data
 * @property {import("./viewport.js").Viewport} viewport
 * @property {<N extends keyof Q & string>(query: N, about: Q[N]["about"]) => Promise<Q[N]["reply"]>} ask
 * @property {(orders?: object) => Promise<any>} standingOrders Replaces them, if given any.
 * @property {(card: Card | null) => void} showCard
 * @property {() => Promise<void>} confirm Gives the orders of the card on show.
 * @property {() => Promise<void>} confirmOnceRead The same, but not for the second tap of a double.
 * @property {() => Promise<void>} sent Resolves when no order is on its way or being acted out.
 * @property {(id: string) => void} showPast A piece's card at a moment that is not the present.
 * @property {() => string} enemy The side that the person at the screen is playing against.
 */

/** @typedef {{id: string, side: string, left: number, state: string}} RosterLine */

/**
 * @template [S=any] The game's summary.
 * @template [D=Decision]
 * @typedef {object} Board
 * @property {(summary: S) => void} show
 * @property {(entry: Entry, after: S, pause: (beats: number) => Promise<void>) => Promise<void>} play
 *   Acts out an entry, and ends showing `after`.
 * @property {(decision: D | null, present: boolean) => void} offer
 * @property {(at: Point, target: Element) => void} tap
 * @property {(at: Point, target: Element) => Drag | null} grab Null leaves the drag to pan.
 * @property {(id: string) => Drag | null} lift Drags a piece in from the panel.
 * @property {(id: string) => void} select
 * @property {() => string | null} selected
 * @property {(id: string) => Point | undefined} placeOf
 * @property {string[]} [unloggedEvents] The codes of events that would only clutter the log.
 * @property {() => Promise<void>} [idle] Resolves when every gesture so far has had its answer.
 * @property {() => Promise<void>} confirmPending Confirms a proposal that can safely be assumed.
 * @property {() => void} cancel Goes back one step of a selection.
 * @property {() => void} clear Drops the whole selection.
 * @property {(summary: S, events: GameEvent[]) => RosterLine[]} roster Given the events so far.
 */

export {};
