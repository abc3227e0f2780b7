"""Objectives that no play could win by.

Every estimate errs in the side's favour, so an objective that is named here is truly out of reach.
Such a scenario still opens and plays, since people may have stored one.
"""

from collections.abc import Iterator

from sangar.core import Fault, Message
from sangar.files.document import key_path
from sangar.games.over_the_top.rules.charge import CHARGE
from sangar.games.over_the_top.rules.deployment import STRIP
from sangar.games.over_the_top.rules.fall_back import FALL_BACK
from sangar.games.over_the_top.rules.measuring import RADIUS, BoundingBox
from sangar.games.over_the_top.rules.movement import MOVE, TAKING_GROUND
from sangar.games.over_the_top.rules.scenario import Scenario

FARTHEST_IN_A_TURN = MOVE + CHARGE + TAKING_GROUND + FALL_BACK


def victory_faults(scenario: Scenario) -> list[Fault]:
    return [*_objective_faults(scenario)] or [*_score_faults(scenario)]


def _objective_faults(scenario: Scenario) -> Iterator[Fault]:
    standing_room = BoundingBox(0, 0, *scenario.table).grown(-RADIUS)
    starts = [box for side in scenario.sides for box in _starts(scenario, side)]
    for n, objective in enumerate(scenario.objectives):
        box, place = objective.outline.box, key_path(["objectives", n, "outline"])
        if not objective.points:
            continue
        if not box.meets(standing_room):
            yield Fault(place, Message("unmet.objective-at-edge"))
        elif not any(map(box.grown(scenario.turns * FARTHEST_IN_A_TURN).meets, starts)):
            yield Fault(place, Message("unmet.objective-too-far", {"turns": scenario.turns}))


def _score_faults(scenario: Scenario) -> Iterator[Fault]:
    """With no objective, a starting score only says who wins if both armies survive."""
    at_stake = sum(objective.points for objective in scenario.objectives)
    for side in scenario.sides.values():
        enemy = scenario.sides[scenario.enemy_of(side.id)]
        if at_stake and side.score > enemy.score + at_stake:
            facts = {"side": enemy.id, "most": enemy.score + at_stake, "score": side.score}
            yield Fault(f"sides.{side.id}.score", Message("unmet.starting-score", facts))


def _starts(scenario: Scenario, id: str) -> Iterator[BoundingBox]:
    """Where the side's units may begin."""
    side, (width, depth) = scenario.sides[id], scenario.table
    units = [unit for unit in scenario.units if unit.side == id]
    yield from (BoundingBox.around(unit.figures) for unit in units if unit.figures)
    if any(unit.waiting for unit in units):
        north, south = BoundingBox(0, 0, width, STRIP), BoundingBox(0, depth - STRIP, width, depth)
        strips = {"north": [north], "south": [south], None: [north, south]}[side.edge]
        # A zone that is full is deepened.
        yield from (box.grown(STRIP) for box in ([side.zone.box] if side.zone else strips))
