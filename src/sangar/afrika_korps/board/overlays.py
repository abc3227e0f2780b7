"""Lines of sight, what a hex can see, where the enemy can fire, and who is in command."""

from pydantic import BaseModel

from sangar.afrika_korps.board.questions import AboutHex
from sangar.afrika_korps.notation import hex_named
from sangar.afrika_korps.rules.command import is_within_call, may_command
from sangar.afrika_korps.rules.hexes import name
from sangar.afrika_korps.rules.sight import blockers, has_sight, spotting_range
from sangar.afrika_korps.rules.state import State
from sangar.core import JsonObject, Match
from sangar.presenting import About
from sangar.wording import Wording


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
    state = match.state
    eye, ground = AboutHex.model_validate(about).hex_in(state), state.scenario.ground
    seen = [
        hex
        for hex in ground.grid.centres
        if ground.grid.distance(eye, hex) <= spotting_range(state, eye, hex)
        and has_sight(ground, eye, hex)
    ]
    return {"seen": [*map(name, seen)]}


def threat(match: Match[State], about: About, words: Wording) -> JsonObject:
    """The hexes in range and sight of the enemy's direct fire, and of its anti-tank fire."""
    state, side = match.state, _AboutEnemy.model_validate(about).enemy
    ground = state.scenario.ground
    direct: dict[int, int] = {}
    anti_tank: dict[int, int] = {}
    for unit in state.pieces.values():
        if unit.side == side and unit.at and not unit.aboard and not unit.demoralised:
            for ranges, fire in ((direct, unit.type.direct), (anti_tank, unit.type.anti_tank)):
                if unit.strength(fire):
                    ranges[unit.at] = max(ranges.get(unit.at, 0), fire.range)
    return {
        key: [
            name(hex)
            for hex in ground.grid.centres
            if any(
                ground.grid.distance(at, hex) <= reach and has_sight(ground, at, hex)
                for at, reach in ranges.items()
            )
        ]
        for key, ranges in (("direct", direct), ("anti_tank", anti_tank))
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
