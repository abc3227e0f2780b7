"""Lines of sight, spotted ground, where the enemy can fire, and who is in command."""

from collections.abc import Iterable

from sangar.core import Match
from sangar.games.afrika_korps.notation import hex_named
from sangar.games.afrika_korps.rules.bombardment import batteries_left
from sangar.games.afrika_korps.rules.command import is_within_call, may_command
from sangar.games.afrika_korps.rules.fog_of_war import notices
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.scenario import WeatherChange
from sangar.games.afrika_korps.rules.sight import blockers, is_concealed, spots_from
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.views.payloads import (
    Command,
    EnemyQuery,
    HexQuery,
    InEnemyView,
    LineOfSight,
    LineQuery,
    Sight,
    SpottingQuery,
    Threat,
)
from sangar.i18n import Wording


def line(match: Match[State], about: LineQuery, words: Wording) -> LineOfSight:
    state = match.state
    start, end = hex_named(state, about.hex), hex_named(state, about.to)
    blocking = [*map(name, blockers(state.ground, start, end))]
    code = "ak.card.line-blocked" if blocking else "ak.card.line-clear"
    distance = state.scenario.grid.distance(start, end)
    return {"text": words(code, distance=distance, hexes=blocking), "blockers": blocking}


def sight(match: Match[State], about: HexQuery, words: Wording) -> Sight:
    return {"seen": _names(_spotted_from(match.state, hex_named(match.state, about.hex)))}


def spotting(match: Match[State], about: SpottingQuery, words: Wording) -> Sight:
    """Under fog of war, the ground that pieces in these hexes spot between them."""
    state = match.state.draft()
    state.turn = min(about.turn, state.scenario.turns)
    state.weather_change = WeatherChange(about.visibility, about.sandstorm)
    smoke = (hex_named(state, hex) for hex in about.smoke[: 2 * state.scenario.rules.smoke_rounds])
    state.support = state.support._replace(smoke=dict.fromkeys(smoke, state.turn))
    # No side stands in more hexes than there are pieces, so a longer list cannot add work.
    starts = {hex_named(state, hex) for hex in about.hexes[: len(state.pieces)]}
    return {"seen": _names(h for h in state.scenario.grid.centres if is_spotted(state, starts, h))}


def is_spotted(state: State, starts: Iterable[Hex], hex: Hex) -> bool:
    """A hex that conceals counts only from close enough to see who is hiding in it."""
    ground = state.scenario.ground
    concealed = hex in ground.shelter or hex in state.entrenchments
    return any(notices(state, start, hex, concealed=concealed) for start in starts)


def in_enemy_view(match: Match[State], about: EnemyQuery, words: Wording) -> InEnemyView:
    state = match.state
    own = [piece for piece in state.pieces.values() if piece.at and piece.side != about.enemy]
    return {"pieces": [p.id for p in own if not p.aboard and is_in_enemy_view(state, p)]}


def is_in_enemy_view(state: State, piece: Piece) -> bool:
    """Whether any enemy on the map spots the piece. Under fog, only known ones are on it."""
    concealed = is_concealed(state, piece.at, piece.side)
    enemies = state.army(state.scenario.enemy_of[piece.side])
    return any(notices(state, enemy.at, piece.at, concealed=concealed) for enemy in enemies)


def threat(match: Match[State], about: EnemyQuery, words: Wording) -> Threat:
    """The hexes that the enemy's direct fire, anti-tank fire and bombardment can reach."""
    state, side = match.state, about.enemy
    grid = state.scenario.grid
    army = [p for p in state.pieces.values() if p.side == side and p.at and not p.demoralised]
    spotted = {at: _spotted_from(state, at) for at in {piece.at for piece in army}}
    observed = {hex for piece in army if not piece.type.is_unit for hex in spotted[piece.at]}
    reached: dict[str, set[Hex]] = {"direct": set(), "anti_tank": set(), "bombardment": set()}
    for unit in (piece for piece in army if not piece.aboard):
        kind, seen = unit.type, spotted[unit.at]
        for key, fire, reach, hexes in (
            ("direct", kind.direct, kind.direct.range, seen),
            ("anti_tank", kind.anti_tank, kind.anti_tank.range, seen),
            ("bombardment", kind.bombard, kind.bombard_range, seen | observed),
        ):
            if unit.strength(fire):
                reached[key].update(hex for hex in hexes if grid.distance(unit.at, hex) <= reach)
    if side in state.scenario.sides and batteries_left(state, side):
        reached["bombardment"] |= observed
    return {
        "direct": _names(reached["direct"]),
        "anti_tank": _names(reached["anti_tank"]),
        "bombardment": _names(reached["bombardment"]),
    }


def command(match: Match[State], about: EnemyQuery, words: Wording) -> Command:
    """Whom each of the viewer's leaders could activate, and the units that none could."""
    state, enemy = match.state, about.enemy
    army = [piece for piece in state.pieces.values() if piece.at and piece.side != enemy]
    leaders = [piece for piece in army if not piece.type.is_unit or piece.counter.tank_leader]
    links = [
        (leader, piece)
        for leader in leaders
        for piece in army
        if may_command(state, leader, piece) and is_within_call(state, leader, piece)
    ]
    led = {piece.id for _, piece in links}
    return {
        "links": sorted({(name(a.at), name(b.at)) for a, b in links if a.at != b.at}),
        "leaders": sorted({name(leader.at) for leader in leaders if not leader.demoralised}),
        "unled": [piece.id for piece in army if piece.type.is_unit and piece.id not in led],
    }


def _spotted_from(state: State, start: Hex) -> set[Hex]:
    hexes = state.scenario.grid.centres
    return {hex for hex in hexes if spots_from(state, start, hex, concealed=False)}


def _names(hexes: Iterable[Hex]) -> list[str]:
    return sorted(map(name, hexes))
