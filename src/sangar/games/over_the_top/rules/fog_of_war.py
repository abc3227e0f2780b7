"""Fog of war: which units each side sees, and where it saw the others last."""

from functools import lru_cache, partial

from sangar.core import OrderContext
from sangar.core.fog import SPECTATOR, Viewer, spotting
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.cover import unit_cover
from sangar.games.over_the_top.rules.measuring import BASE, Point, bounds, within
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.state import Intelligence, Post, Sighting, State

CLOSE_BY = 150
"""A concealed unit is seen only within this gap."""
HEARD_WITHIN = 60
"""Any unit is found within this gap, with or without sight."""


def opening_intelligence(scenario: Scenario) -> dict[Viewer, Intelligence]:
    return {viewer: Intelligence({}, {}) for viewer in (*scenario.sides, SPECTATOR)}


def is_concealed(state: State, unit: Unit) -> bool:
    still = unit.id not in state.fog.exposed
    return still and unit.bought.type.takes_cover and _is_in_cover(state.scenario, unit.figures)


def post_of(state: State, unit: Unit) -> Post:
    return unit.figures, is_concealed(state, unit)


def spots(scenario: Scenario, watcher: Post, target: Post) -> bool:
    (figures, _), (targets, concealed) = watcher, target
    # Sight is mutual, so both directions share one cached answer.
    first, second = sorted((figures, targets))
    return _spots(scenario, first, second, CLOSE_BY if concealed else None)


def observe(state: State) -> None:
    fog = state.fog
    if not fog.intelligence or state.is_setting_up:
        return
    if fog.observed == (state.units, fog.exposed):
        return
    posts = {
        side: {unit.id: post_of(state, unit) for unit in state.army(side)}
        for side in state.scenario.sides
    }
    found = spotting(posts, partial(spots, state.ground), fog.spotting)
    intelligence = {
        viewer: _with_units(state, known, {id: state.units[id] for _, id in found.seen_by(viewer)})
        for viewer, known in fog.intelligence.items()
    }
    observed = dict(state.units), fog.exposed
    state.fog = fog._replace(intelligence=intelligence, spotting=found, observed=observed)


def announce(before: State, after: State, context: OrderContext) -> None:
    for side in after.scenario.sides:
        old, new = before.fog.intelligence[side], after.fog.intelligence[side]
        found = [id for id in after.units if id in new.spotted and id not in old.spotted]
        if side != before.side:  # one that hid as its sequence began, and now acts, is no news
            found = [id for id in found if not is_on_a_fresh_mark(before, side, id)]
        if found:
            context.emit("fog-of-war", "ott.event.spots", side=side, units=found)


def is_on_a_fresh_mark(state: State, viewer: Viewer, id: str) -> bool:
    """Whether the viewer lost sight of the unit in this turn, and it has not moved since."""
    last = state.fog.intelligence[viewer].lost.get(id)
    if last is None or last.turn != state.turn:
        return False
    return last.unit.figures == state.units[id].figures


def _with_units(state: State, known: Intelligence, spotted: dict[str, Unit]) -> Intelligence:
    if spotted == known.spotted:
        return known
    lost = {id: seen for id, seen in known.lost.items() if id not in spotted}
    for id, unit in known.spotted.items():
        if id not in spotted:  # one that is destroyed in sight is known to be
            lost[id] = Sighting(unit if state.units[id].figures else state.units[id], state.turn)
    return Intelligence(spotted, lost)


@lru_cache(maxsize=1024)
def _is_in_cover(scenario: Scenario, figures: tuple[Point, ...]) -> bool:
    return unit_cover(scenario.terrain, figures) is not None


@lru_cache(maxsize=4096)
def _spots(
    scenario: Scenario, figures: tuple[Point, ...], targets: tuple[Point, ...], reach: int | None
) -> bool:
    limits = [limit for limit in (reach, scenario.rules.visibility) if limit is not None]
    ours, theirs = bounds(figures), bounds(targets)
    if limits and not ours.grown(max(min(limits), HEARD_WITHIN) + BASE).meets(theirs):
        return False
    sight = Sight(scenario, figures + targets)
    if any(sight.sees_any(figure, targets, reach) for figure in figures):
        return True
    near = ours.grown(HEARD_WITHIN + BASE).select(targets)
    return any(within(figure, target, HEARD_WITHIN) for target in near for figure in figures)
