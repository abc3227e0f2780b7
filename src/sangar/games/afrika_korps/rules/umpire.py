"""What an umpire may do to pieces and markers. Nothing is rolled, and no one fires."""

from sangar.core import Message, OrderContext, Refusal
from sangar.core.umpiring import RULE
from sangar.games.afrika_korps.rules import casualties
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import DUG_IN, MORALE_STATES, Piece
from sangar.games.afrika_korps.rules.stacking import barred, overfull
from sangar.games.afrika_korps.rules.state import State

PIECE_MARKERS = (*MORALE_STATES, "full", "reduced", "fresh", "spent", "dug-in", "in-the-open")
_MINEFIELDS = {"dummy": 0, "mines-1": 1, "mines-2": 2, "mines-3": 3}
HEX_MARKERS = ("wire", "entrenchment", *_MINEFIELDS, "smoke")


def require_no_question(state: State) -> None:
    if state.phase == "opportunity":
        raise Refusal(RULE, "ak.umpire.refusal.question")


def move(state: State, context: OrderContext, piece: Piece, hex: Hex) -> None:
    """A carrier keeps its passengers. A passenger gets down."""
    _require_on_map(piece)
    _require_room(state, piece, hex)
    state.put(piece := piece._replace(aboard=None))
    state.shift(piece, hex)
    _end_move_of(state, piece)
    _tell(context, piece, "umpire.event.moves", place=name(hex))


def remove(state: State, context: OrderContext, piece: Piece, *, is_lost: bool) -> None:
    _require_on_map(piece)
    _tell(context, piece, "umpire.event.removes" if is_lost else "umpire.event.withdraws")
    casualties.remove(state, piece, "eliminated" if is_lost else "withdrawn")
    _end_move_of(state, piece)


def restore(
    state: State, context: OrderContext, piece: Piece, hex: Hex, *, is_new: bool = False
) -> None:
    """Puts a piece on the map as it began the game. A waiting carrier brings its passengers."""
    if piece.at:
        raise Refusal(RULE, "umpire.refusal.in-play", piece=piece.id)
    start = state.scenario.pieces[piece.id]
    placed = Piece(piece.id, piece.side, piece.counter, start.type, hex, start.steps)
    _require_room(state, placed, hex)
    for passenger in [other for other in state.pieces.values() if other.aboard == piece.id]:
        state.put(passenger._replace(at=hex, status="on-map"))
    state.put(placed)
    _tell(context, piece, f"umpire.event.{'adds' if is_new else 'restores'}", place=name(hex))


def set_marker(state: State, context: OrderContext, piece: Piece, marker: str) -> None:
    _require_on_map(piece)
    label = Message(f"ak.umpire.marker.{marker}")
    if (marked := _marked(state, piece, marker)) is None:
        raise Refusal(RULE, "umpire.refusal.not-its-marker", piece=piece.id, marker=label)
    state.put(marked)
    _end_move_of(state, piece)
    _tell(context, piece, "ak.umpire.event.sets", marker=marker)


def _marked(state: State, piece: Piece, marker: str) -> Piece | None:
    if marker in MORALE_STATES:
        return piece._replace(state=marker)
    if marker in ("fresh", "spent"):
        return piece.with_spent(marker == "spent")
    if marker in ("dug-in", "in-the-open"):
        can_dig = piece.type.is_troops and not piece.aboard
        return piece._replace(digging=DUG_IN * (marker == "dug-in")) if can_dig else None
    start = state.scenario.pieces[piece.id]
    kind = next(t for t in (start.counter.on_foot, start.type) if t and t.id == piece.type.id)
    steps = start.steps if marker == "full" else 1
    if start.steps == 1:
        return None
    return piece._replace(steps=steps, type=kind.with_steps(steps))


def mark(state: State, context: OrderContext, marker: str, hex: Hex) -> None:
    _require_battle(state)
    if hex in state.scenario.ground.ocean:
        raise Refusal(RULE, "ak.refusal.ocean", hex=name(hex))
    was = state.obstacles
    if marker == "smoke":
        if not state.scenario.rules.smoke:
            raise Refusal("smoke", "ak.refusal.no-smoke")
        state.support = state.support._replace(smoke={**state.support.smoke, hex: state.turn + 1})
    elif marker == "wire":
        state.obstacles = was._replace(wire=was.wire | {hex})
    elif marker == "entrenchment":
        state.obstacles = was._replace(entrenchments=was.entrenchments | {hex})
    else:
        mines = {**was.minefields, hex: _MINEFIELDS[marker]}
        state.obstacles = was._replace(minefields=dict(sorted(mines.items())))
    context.emit(RULE, "ak.umpire.event.marks", marker=marker, hex=name(hex), told=[])


def clear(state: State, context: OrderContext, hex: Hex) -> None:
    """Takes away the wire, mines, ditch and smoke in a hex."""
    _require_battle(state)
    wire, ditches, mines, _ = was = state.obstacles
    if not any(hex in markers for markers in (wire, ditches, mines, state.support.smoke)):
        raise Refusal(RULE, "umpire.refusal.nothing-to-clear")
    state.obstacles = was._replace(
        wire=wire - {hex},
        ditches={at: done for at, done in ditches.items() if at != hex},
        minefields={at: strength for at, strength in mines.items() if at != hex},
    )
    smoke = {at: last for at, last in state.support.smoke.items() if at != hex}
    state.support = state.support._replace(smoke=smoke)
    context.emit(RULE, "umpire.event.clears", place=name(hex), told=[])


def give(state: State, context: OrderContext, hex: Hex, side: str) -> None:
    """Changes who holds a hex that scores. Units that stand in it take it back at once."""
    if hex not in state.scenario.scoring_hexes:
        raise Refusal(RULE, "ak.umpire.refusal.does-not-score", hex=name(hex))
    state.control = {**state.control, hex: side}
    context.emit(RULE, "ak.umpire.event.gives", side=side, hex=name(hex), told=[])


def _require_on_map(piece: Piece) -> None:
    if not piece.at:
        raise Refusal(RULE, "ak.refusal.not-on-map", piece=piece.id)


def _require_room(state: State, piece: Piece, hex: Hex) -> None:
    if refusal := barred(state, piece, hex) or overfull(state, [piece], hex):
        raise refusal
    # Only units in an assault share a hex with the enemy, and only once the battle has begun.
    can_fight = piece.type.is_combat and state.phase != "setup"
    enemies = state.enemies_in(hex, piece.side)
    if enemies and not (can_fight and any(enemy.type.is_combat for enemy in enemies)):
        raise Refusal(RULE, "ak.refusal.enemy-there", hex=name(hex))


def _require_battle(state: State) -> None:
    if state.phase == "setup":
        raise Refusal(RULE, "umpire.refusal.setting-up")


def _end_move_of(state: State, piece: Piece) -> None:
    if state.move and piece.id in state.move.pieces:
        state.move = None
    if state.group.second_shot == piece.id:
        state.group = state.group._replace(second_shot=None)


def _tell(context: OrderContext, piece: Piece, code: str, **params: object) -> None:
    context.emit(RULE, code, piece=piece.id, **params, told=[piece.side])
