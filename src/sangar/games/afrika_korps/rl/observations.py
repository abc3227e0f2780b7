"""The observation arrays. Sides are 0 and 1, in the scenario's order."""

from collections.abc import Collection, Mapping
from typing import get_args

from sangar.games.afrika_korps.game import AfrikaKorps
from sangar.games.afrika_korps.rules import victory
from sangar.games.afrika_korps.rules.air_strikes import flights_ready
from sangar.games.afrika_korps.rules.bombardment import batteries_left
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.morale import own_morale
from sangar.games.afrika_korps.rules.pieces import KINDS, Piece
from sangar.games.afrika_korps.rules.routes import points
from sangar.games.afrika_korps.rules.setup import opening_position
from sangar.games.afrika_korps.rules.smoke import rounds_left
from sangar.games.afrika_korps.rules.standing_orders import standing_orders_of
from sangar.games.afrika_korps.rules.state import Phase, State
from sangar.games.afrika_korps.rules.turn import initiative
from sangar.interfaces.rl import ArrayLayout, Arrays, one_hot
from sangar.interfaces.victory import observed_conditions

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
FOG_GROUND = ("minefield_unknown",)
FOG_PIECE = ("known", "last_seen_column", "last_seen_row", "last_seen_turn", "ambush", "holds_fire")
"""The features that are added under fog of war."""


def layouts(game: AfrikaKorps) -> dict[str, ArrayLayout]:
    scenario = game.scenario
    ground, piece = (GROUND + FOG_GROUND, PIECE + FOG_PIECE) if game.fog else (GROUND, PIECE)
    start = opening_position(scenario)
    planes = (*STACK, *ground, *_optional_ground(game, start))
    return {
        "map": ArrayLayout((scenario.grid.rows, scenario.grid.columns), planes),
        "pieces": ArrayLayout((len(scenario.pieces),), (*ROLES, *piece)),
        "game": ArrayLayout((), (*GAME, *_optional_game(game, start))),
    }


def write(arrays: Arrays, game: AfrikaKorps, state: State, shown: State | None) -> None:
    """Update the arrays, rewriting only what differs from `shown`."""
    board, pieces = arrays["map"], arrays["pieces"]
    if shown is None or _markers(shown) != _markers(state):
        board[:, :, len(STACK) :] = 0
        usual = _ground(state)[: None if game.fog else len(GROUND)]
        planes = [*usual, *_optional_ground(game, state).values()]
        for plane, values in enumerate(planes, len(STACK)):
            for hex, value in values.items():
                board[(*_cell(state, hex), plane)] = value
    rows = {id: row for row, id in enumerate(game.scenario.pieces)}
    own_values = slice(len(ROLES), len(ROLES) + len(PIECE))
    touched: set[Hex | None] = set()
    for id, row in rows.items():
        piece, was = state.pieces.get(id), shown.pieces.get(id) if shown else None
        if piece is not was:
            pieces[row, own_values] = _piece(state, piece, rows) if piece else 0
            touched.update(each.at for each in (piece, was) if each)
    for hex in filter(None, touched):
        board[(*_cell(state, hex), slice(len(STACK)))] = _stack(state, hex)
    pieces[:, : len(ROLES)] = 0
    roles = (state.group.active, state.group.led, state.move.pieces if state.move else ())
    for column, ids in enumerate(roles):
        pieces[[rows[id] for id in ids if state.pieces[id].at], column] = 1
    if game.fog:
        pieces[:, own_values.stop :] = [_fog_values(state, id) for id in rows]
    arrays["game"][:] = [*_game(state), *_optional_game(game, state).values()]


def _markers(state: State) -> object:
    """All that play can change in the planes of the ground."""
    smoke = state.support.smoke and (state.support.smoke, state.turn)
    return state.obstacles, state.control, state.fog.marks.unknown_mines, smoke


def _optional_ground(game: AfrikaKorps, state: State) -> dict[str, Mapping[Hex, int]]:
    """The last planes, which only a scenario with those rules has."""
    ground, planes = game.scenario.ground, dict[str, Mapping[Hex, int]]()
    if ground.towns:
        planes |= {"town": dict.fromkeys(ground.towns, 1), "fort": dict.fromkeys(ground.forts, 1)}
    if game.scenario.rules.smoke:
        planes["smoke"] = {hex: last - state.turn + 1 for hex, last in state.support.smoke.items()}
    return planes


def _optional_game(game: AfrikaKorps, state: State) -> dict[str, int]:
    scenario = game.scenario
    values: dict[str, int] = (
        {"sandstorm": state.weather.sandstorm} if scenario.has_sandstorms else {}
    )
    for n, side in enumerate(scenario.sides.values()):
        if scenario.rules.smoke:
            values[f"smoke_rounds_{n}"] = rounds_left(state, side.id)
        if side.air:
            values[f"flights_{n}"] = len(flights_ready(state, side.id))
    if observed := observed_conditions(scenario.conditions, scenario.grading):
        values |= zip(observed, victory.times_of(state), strict=True)
    return values


def _cell(state: State, hex: Hex) -> tuple[int, int]:
    column, row = state.scenario.grid.position(hex)
    return row - 1, column - 1


def _ground(state: State) -> list[Mapping[Hex, int]]:
    scenario, ground, obstacles = state.scenario, state.scenario.ground, state.obstacles
    unknown = state.fog.marks.unknown_mines
    planes: list[Mapping[Hex, int] | Collection[Hex]] = [
        [hex for hex, (_, half_rows) in scenario.grid.centres.items() if half_rows % 2],
        ground.levels,
        ground.wadi,
        ground.ocean,
        ground.marsh,
        [hex for road in ground.roads for hex in road],
        [hex for track in ground.tracks for hex in track],
        state.entrenchments,
        {objective.hex: objective.points for objective in scenario.objectives},
        scenario.scoring_hexes,
        obstacles.wire,
        list(obstacles.ditches),
        obstacles.ditches,
        {hex: strength for hex, strength in obstacles.minefields.items() if hex not in unknown},
        *([hex for hex, by in state.control.items() if by == side] for side in scenario.sides),
        unknown,
    ]
    return [plane if isinstance(plane, Mapping) else dict.fromkeys(plane, 1) for plane in planes]


def _stack(state: State, hex: Hex) -> list[int]:
    stack = state.stacks.get(hex, ())
    return [
        sum(piece.steps for piece in stack if piece.side == side and piece.type.is_unit == is_unit)
        for is_unit in (True, False)
        for side in state.scenario.sides
    ]


def _piece(state: State, piece: Piece, rows: Mapping[str, int]) -> list[int]:
    kind, counter = piece.type, piece.counter
    return [
        list(state.scenario.sides).index(piece.side),
        piece.status == "on-map",
        piece.status == "waiting",
        counter.arrives,
        *state.scenario.grid.position(piece.at),
        rows[piece.aboard] + 1 if piece.aboard else 0,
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


def _fog_values(state: State, id: str) -> list[int]:
    if (piece := state.pieces.get(id)) is None:
        return [0] * len(FOG_PIECE)
    hex, turn = state.fog.marks.last_seen.get(id, (0, 0))
    is_enemy = state.scenario.sides[piece.side].unseen
    threshold = 0 if is_enemy else standing_orders_of(state, piece.side).threshold(piece)
    return [1, *state.scenario.grid.position(hex), turn, threshold or 0, threshold is None]


def _game(state: State) -> list[float]:
    scenario, this_turn = state.scenario, state.this_turn
    values: list[float] = [
        state.turn,
        scenario.turns,
        *one_hot(state.phase, PHASES),
        state.night,
        state.weather.visibility,
        this_turn.segments,
        this_turn.passed,
        float(points(state.move.used)) if state.move else 0,
    ]
    for side, score in victory.score(state).items():
        values += [
            side == state.to_act,
            score,
            victory.loss_points(state, side),
            initiative(state, side),
            len(batteries_left(state, side)),
            this_turn.tally.count(side),
        ]
    return values
