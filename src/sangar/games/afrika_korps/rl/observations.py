"""The observation arrays. Sides are 0 and 1, in the scenario's order."""

from collections.abc import Collection, Mapping
from typing import get_args

from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules import victory
from sangar.games.afrika_korps.rules.bombardment import batteries_left
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.morale import own_morale
from sangar.games.afrika_korps.rules.pieces import KINDS, Piece
from sangar.games.afrika_korps.rules.routes import points
from sangar.games.afrika_korps.rules.state import Phase, State
from sangar.games.afrika_korps.rules.turn import initiative
from sangar.interfaces.rl import ArrayLayout, Arrays, one_hot

PHASES = get_args(Phase)
ALL_KINDS = (*KINDS, "portee", "leader")

STACK = ("steps_0", "steps_1", "leaders_0", "leaders_1")
GROUND = (
    *("low_column", "level", "wadi", "ocean", "marsh", "road", "track", "entrenchment"),
    *("objective_points", "prize", "wire", "ditch", "ditch_work", "minefield", "held_0", "held_1"),
)
ROLES = ("active", "led", "moving")
PIECE = (
    *("side", "on_map", "waiting", "arrives", "column", "row", "aboard", "steps", "disrupted"),
    *("demoralised", "spent", "digging", "dug_in", "exposed", *ALL_KINDS, "move", "armoured"),
    *("armour", "direct", "direct_range", "bombard", "bombard_range", "anti_tank"),
    *("anti_tank_range", "morale", "rank", "fire_bonus", "rally_bonus", "tank_leader"),
)
BY_SIDE = ("to_act", "score", "losses", "initiative", "batteries", "tally")
GAME = (
    *("turn", "turns", *PHASES, "night", "visibility", "segments", "passed", "points_used"),
    *(f"{feature}_{side}" for side in (0, 1) for feature in BY_SIDE),
)


def layouts(game: AfrikaKorps) -> dict[str, ArrayLayout]:
    scenario = game.scenario
    return {
        "map": ArrayLayout((scenario.grid.rows, scenario.grid.columns), (*STACK, *GROUND)),
        "pieces": ArrayLayout((len(scenario.pieces),), (*ROLES, *PIECE)),
        "game": ArrayLayout((), GAME),
    }


def write(arrays: Arrays, state: State, shown: State | None) -> None:
    """Update the arrays, rewriting only what differs from `shown`."""
    board, pieces = arrays["map"], arrays["pieces"]
    if (
        shown is None
        or shown.obstacles is not state.obstacles
        or shown.control is not state.control
    ):
        board[:, :, len(STACK) :] = 0
        for plane, values in enumerate(_ground(state), len(STACK)):
            for hex, value in values.items():
                board[(*_cell(hex), plane)] = value
    touched: set[Hex | None] = set()
    for row, piece in enumerate(state.pieces.values()):
        was = shown.pieces[piece.id] if shown else None
        if piece is not was:
            pieces[row, len(ROLES) :] = _piece(state, piece)
            touched.update((piece.at, was.at if was else None))
    for hex in filter(None, touched):
        board[(*_cell(hex), slice(len(STACK)))] = _stack(state, hex)
    roles = (state.group.active, state.group.led, state.move.pieces if state.move else ())
    for column, ids in enumerate(roles):
        pieces[:, column] = [id in ids and bool(piece.at) for id, piece in state.pieces.items()]
    arrays["game"][:] = _game(state)


def _cell(hex: Hex) -> tuple[int, int]:
    return hex % 100 - 1, hex // 100 - 1


def _ground(state: State) -> list[Mapping[Hex, int]]:
    scenario, ground, works = state.scenario, state.scenario.ground, state.obstacles
    planes: list[Mapping[Hex, int] | Collection[Hex]] = [
        [hex for hex, (_, half_rows) in scenario.grid.centres.items() if half_rows % 2],
        ground.levels,
        ground.wadi,
        ground.ocean,
        ground.marsh,
        [hex for road in ground.roads for hex in road],
        [hex for track in ground.tracks for hex in track],
        ground.entrenchments,
        {objective.hex: objective.points for objective in scenario.objectives},
        scenario.scoring_hexes,
        works.wire,
        list(works.ditches),
        works.ditches,
        works.minefields,
        *([hex for hex, by in state.control.items() if by == side] for side in scenario.sides),
    ]
    return [plane if isinstance(plane, Mapping) else dict.fromkeys(plane, 1) for plane in planes]


def _stack(state: State, hex: Hex) -> list[int]:
    stack = state.stacks.get(hex, ())
    return [
        sum(piece.steps for piece in stack if piece.side == side and piece.type.is_unit == is_unit)
        for is_unit in (True, False)
        for side in state.scenario.sides
    ]


def _piece(state: State, piece: Piece) -> list[int]:
    kind, counter = piece.type, piece.counter
    return [
        list(state.scenario.sides).index(piece.side),
        piece.status == "on-map",
        piece.status == "waiting",
        counter.arrives,
        *divmod(piece.at, 100),
        state.pieces[piece.aboard].counter.number + 1 if piece.aboard else 0,
        piece.steps,
        piece.state == "disrupted",
        piece.demoralised,
        piece.spent,
        bool(piece.digging) and not piece.dug_in,
        piece.dug_in,
        piece.exposed,
        *one_hot(kind.kind, ALL_KINDS),
        kind.move,
        kind.armour is not None,
        kind.armour or 0,
        piece.strength(kind.direct),
        kind.direct.range,
        piece.strength(kind.bombard),
        kind.bombard_range,
        piece.strength(kind.anti_tank),
        kind.anti_tank.range,
        own_morale(piece),
        kind.rank,
        counter.fire,
        counter.rally,
        counter.tank_leader,
    ]


def _game(state: State) -> list[float]:
    scenario, ledger = state.scenario, state.this_turn
    values: list[float] = [
        state.turn,
        scenario.turns,
        *one_hot(state.phase, PHASES),
        state.night,
        scenario.visibility(state.turn),
        ledger.segments,
        ledger.passed,
        float(points(state.move.used)) if state.move else 0,
    ]
    for side, score in victory.score(state).items():
        values += [
            side == state.to_act,
            score,
            victory.loss_points(state, side),
            initiative(state, side),
            len(batteries_left(state, side)),
            ledger.tally.count(side),
        ]
    return values
