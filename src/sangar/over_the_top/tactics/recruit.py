"""The first opponent. It plays for the win, but one unit at a time and without looking ahead."""

from collections.abc import Iterator
from random import Random

from sangar.core import Match
from sangar.over_the_top import notation
from sangar.over_the_top.rules.army import RIFLE, Unit
from sangar.over_the_top.rules.measuring import moved, vector, within
from sangar.over_the_top.rules.movement import MOVE, Move
from sangar.over_the_top.rules.state import State
from sangar.over_the_top.tactics.charges import best_charge
from sangar.over_the_top.tactics.deployment import best_deployment, best_edge
from sangar.over_the_top.tactics.fire import best_fire
from sangar.over_the_top.tactics.missions import missions
from sangar.over_the_top.tactics.movement import best_move


def recruit(match: Match[State], random: Random) -> str:
    state = match.state
    match state.phase:
        case "edge":
            return best_edge(state, random)
        case "deployment":
            deploy = best_deployment(state, random)
            return notation.deploy_at(deploy.unit, deploy.figures)
        case "initiative":
            return "first" if _goes_first(state) else "second"
        case "movement":
            return next(_moves(state, _still_to_act(state, state.acted)), "next")
        case "shooting":
            return next(_volleys(state), "next")
        case _:
            return next(_combat(state), "next")


def _goes_first(state: State) -> bool:
    """Shoot first if there is anything to shoot at, but have the last word on objectives."""
    if state.scenario.objectives and state.turn == state.scenario.turns:
        return False
    return bool(state.scenario.objectives) or any(
        within(unit.figures[0], enemy.figures[0], (RIFLE.range or 0) + MOVE)
        for unit in state.army(state.side)
        for enemy in state.enemies(state.side)
    )


def _still_to_act(state: State, done: tuple[str, ...]) -> list[Unit]:
    """Units go in the order listed, so any before the last that acted chose to do nothing."""
    ids = list(state.units)
    start = max((ids.index(unit) + 1 for unit in done), default=0)
    return [unit for unit in state.army(state.side) if not unit.broken and unit.id in ids[start:]]


def _moves(state: State, units: list[Unit]) -> Iterator[str]:
    given = missions(state)
    for unit in units:
        if move := best_move(state, unit, given[unit.id]):
            yield _written(move)


def _written(move: Move) -> str:
    unit, by = move.unit, vector(move.unit.figures[0], move.figures[0])
    if move.figures == tuple(moved(figure, by) for figure in unit.figures):
        return notation.move_by(unit, by)
    return notation.move_to(unit, move.figures)


def _volleys(state: State) -> Iterator[str]:
    # The unit that fired last may have kept some weapons for a second target.
    last = [fired.unit for fired in state.fired[-1:]]
    for unit in [*map(state.units.__getitem__, last), *_still_to_act(state, tuple(last))]:
        if fire := best_fire(state, unit):
            yield notation.shoot(unit, fire.target, fire.weapons)


def _combat(state: State) -> Iterator[str]:
    if state.may_take_ground:
        yield from _moves(state, [state.units[state.may_take_ground]])
    if charge := best_charge(state):
        yield notation.charge(charge.melee.charger, charge.melee.defender)
