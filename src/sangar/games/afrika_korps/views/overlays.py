"""Lines of sight, what a hex can see, where the enemy can fire, and who is in command."""

from pydantic import BaseModel

from sangar.core import JsonObject, Match
from sangar.games.afrika_korps.notation import hex_named
from sangar.games.afrika_korps.rules.bombardment import batteries_left
from sangar.games.afrika_korps.rules.command import is_within_call, may_command
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.sight import blockers, has_sight, spotting_range
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.views.payloads import AboutHex
from sangar.i18n import Wording
from sangar.interfaces.views import About


class _AboutLine(AboutHex):
    to: str


class _AboutEnemy(BaseModel):
    enemy: str


def line(match: Match[State], about: About, words: Wording) -> JsonObject:
    state, asked = match.state, _AboutLine.model_validate(about)
    start, end = asked.hex_in(state), hex_named(state, asked.to)
    blocking = [*map(name, blockers(state.scenario.ground, start, end))]
    code = "ak.card.line-blocked" if blocking else "ak.card.line-clear"
    distance = state.scenario.grid.distance(start, end)
    return {"text": words(code, distance=distance, hexes=blocking), "blockers": blocking}


def sight(match: Match[State], about: About, words: Wording) -> JsonObject:
    eye = AboutHex.model_validate(about).hex_in(match.state)
    return {"seen": sorted(map(name, _spotted_from(match.state, eye)))}


def threat(match: Match[State], about: About, words: Wording) -> JsonObject:
    """The hexes that the enemy's direct fire, anti-tank fire and bombardment can reach."""
    state, side = match.state, _AboutEnemy.model_validate(about).enemy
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
    return {key: sorted(map(name, hexes)) for key, hexes in reached.items()}


def _spotted_from(state: State, eye: Hex) -> set[Hex]:
    ground = state.scenario.ground
    return {
        hex
        for hex in ground.grid.centres
        if ground.grid.distance(eye, hex) <= spotting_range(state, eye, hex)
        and has_sight(ground, eye, hex)
    }


def command(match: Match[State], about: About, words: Wording) -> JsonObject:
    """Who could lead whom on the other side than the enemy's, and the units that nobody could."""
    state, enemy = match.state, _AboutEnemy.model_validate(about).enemy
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
