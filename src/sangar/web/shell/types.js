// What passes between the server, the shell and a board. The shell knows no game, and a board
// knows no rule.

/** @typedef {[number, number]} Point In the board's own units. */

/** @typedef {{text: string, rule: string | null}} Note */

/** @typedef {{title: string, header: string[], rows: string[][], totals?: number[]}} Sheet */

/**
 * The keys that every game's summary has.
 * @typedef {object} Summary
 * @property {number} turn
 * @property {number} turns
 * @property {string} phase
 * @property {string | null} to_act
 * @property {string | null} result
 * @property {Record<string, number>} score
 */

/** @typedef {{purpose: string, faces: number[], need: number | null, modifiers: string[]}} Roll */

/** @typedef {Note & {code: string, params: Record<string, any>, rolls: Roll[]}} GameEvent */

/**
 * @typedef {object} Entry
 * @property {string | null} side
 * @property {boolean} follows Given for the player, or with the entry before.
 * @property {[string[], ...unknown[]][]} patch
 * @property {GameEvent[]} events
 */

/**
 * @typedef {object} Decision
 * @property {string} prompt
 * @property {string[]} ready The pieces that can act.
 * @property {string | null} [select] The piece to start with.
 * @property {{order: string, label: string, detail: string}[]} [choices]
 * @property {{order: string, label: string, warning: string | null}} [end]
 * @property {{order: string, label: string}} [extra] An answer besides `end`.
 * @property {string} [delegate] The label of a button that leaves this phase to the computer.
 */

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
 * What the side panel shows. With `orders` it is a proposal, and can be confirmed.
 * @typedef {object} Card
 * @property {string} title
 * @property {string} [side]
 * @property {{figure: string, text: string}} [lead]
 * @property {Note} [why] Why it cannot act.
 * @property {Note[]} [notes]
 * @property {{title: string, bars: {label: string, chance: number, text: string}[]}[]} [charts]
 * @property {{label: string, on: boolean, change: (on: boolean) => void}[]} [toggles]
 * @property {Picker[]} [pickers]
 * @property {Action[]} [actions]
 * @property {Action[]} [asides] Lesser ones, which go last.
 * @property {string} [hint]
 * @property {string} [shown] What the board shows of it, for those who cannot see that.
 * @property {string[]} [orders]
 * @property {string} [confirm]
 * @property {(sending: Promise<void>) => void} [confirmed]
 */

/**
 * The keys that every game's layout has.
 * @typedef {object} Layout
 * @property {Point} size
 * @property {Record<string, Point>} [centres] Of its places, if they have names.
 * @property {Record<string, string>} colours By side.
 * @property {Record<string, string>} phases Their names.
 * @property {string[]} sequence The phases shown as steps of a turn.
 * @property {string} aims
 * @property {(Note & {origin: "changed" | "scenario" | "usual"})[]} rules Those in force.
 * @property {Record<string, {began: number, tally: string}>} forces By piece: its strength at the
 *   start, and the name of the count that its losses add to.
 * @property {boolean} scored
 * @property {Record<string, number>} chapters Event codes that head a part of the log, by level.
 * @property {string[]} brief Event codes that open an entry not worth lingering on.
 */

/**
 * @typedef {object} GameData
 * @property {string} id
 * @property {string} game
 * @property {string} scripts
 * @property {Record<string, string>} levels The computer's, with their names.
 * @property {{side: Record<string, string>, piece: Record<string, string>}} names
 * @property {string} briefing
 * @property {Layout} layout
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
 * @typedef {object} Shell
 * @property {GameData} data
 * @property {import("./viewport.js").Viewport} viewport
 * @property {(question: string, about: object) => Promise<any>} ask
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
 * @typedef {object} Board
 * @property {(summary: any) => void} show
 * @property {(entry: Entry, after: any, pause: (beats: number) => Promise<void>) => Promise<void>} play
 *   Acts out an entry, and ends showing `after`.
 * @property {(decision: Decision | null, present: boolean) => void} offer
 * @property {(at: Point, target: Element) => void} tap
 * @property {(at: Point, target: Element) => Drag | null} grab Null leaves the drag to pan.
 * @property {(id: string) => Drag | null} lift Drags a piece in from the panel.
 * @property {(id: string) => void} select
 * @property {() => string | null} selected
 * @property {(id: string) => Point | undefined} placeOf
 * @property {string[]} [untold] The codes of events that would only clutter the log.
 * @property {() => Promise<void>} [idle] Resolves when every gesture so far has had its answer.
 * @property {() => Promise<void>} settle Confirms a proposal that can safely be assumed.
 * @property {() => void} cancel Goes back one step of a selection.
 * @property {() => void} clear Drops the whole selection.
 * @property {(summary: any, events: GameEvent[]) => RosterLine[]} roster Given the events so far.
 */

export {};
