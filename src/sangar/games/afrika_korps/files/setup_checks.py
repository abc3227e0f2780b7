"""What `sangar check` finds wrong with a set-up. A zone too small for its pieces fails earlier."""

from collections.abc import Iterator

from sangar.core import Fault, Message
from sangar.games.afrika_korps.rules.defences import STRONGEST_MINEFIELD
from sangar.games.afrika_korps.rules.hexes import name
from sangar.games.afrika_korps.rules.scenario import Scenario


def setup_faults(scenario: Scenario) -> Iterator[Fault]:
    for id, formation in scenario.formations.items():
        members, zone = [scenario.pieces[each] for each in scenario.members(id)], {*formation.zone}
        movable = [p for p in members if zone and p.at and not p.aboard and not p.counter.fixed]
        if outside := [piece for piece in movable if piece.at not in zone][:10]:
            facts = {"ids": [p.id for p in outside], "hexes": sorted({name(p.at) for p in outside})}
            place = f"sides.{formation.side}.formations.{id}.zone"
            yield Fault(place, Message("ak.file.outside-formation-zone", facts))
    for side in scenario.sides:
        yield from _defence_faults(scenario, side)


def _defence_faults(scenario: Scenario, side: str) -> Iterator[Fault]:
    counts, zone = scenario.sides[side].defences.counts, {*scenario.defence_zones[side]}
    mined = -(-counts.get("mines", 0) // STRONGEST_MINEFIELD) + counts.get("dummy", 0)
    needs = {
        "wire": (counts.get("wire", 0), scenario.obstacles.wire),
        "entrenchments": (counts.get("entrenchment", 0), scenario.ground.entrenchments),
        "mine_points" if "mines" in counts else "dummies": (mined, scenario.obstacles.minefields),
    }
    for key, (needed, taken) in needs.items():
        if needed > (room := len(zone.difference(taken))):
            cause = Message("ak.file.no-room-for-defences", {"needed": needed, "room": room})
            yield Fault(f"sides.{side}.defences.{key}", cause)
