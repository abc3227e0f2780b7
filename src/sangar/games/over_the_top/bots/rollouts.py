"""Plays every copy of a forecast onward, by simplified rules and with both sides using `Tactics`.

It leaves out bombardments and events, and a unit never splits its fire.
"""

from collections.abc import Callable, Collection
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from sangar.games.over_the_top.bots.charging import Charges
from sangar.games.over_the_top.bots.evaluation import values_of
from sangar.games.over_the_top.bots.forecast import Forecast
from sangar.games.over_the_top.bots.ground import LINES, PARTLY, SIGHTS, UNIT_RADIUS, Array
from sangar.games.over_the_top.bots.situation import Situation
from sangar.games.over_the_top.bots.tactics import CONTACT, REACHES, Tactics, hidden_from
from sangar.games.over_the_top.rules.fall_back import FALL_BACK
from sangar.games.over_the_top.rules.melee import FALL_BACK_ON_A_TIE
from sangar.games.over_the_top.rules.state import Phase

AMBUSH_KILLS = 0.035
"""For each of its figures, the mean kills for which a concealed unit gives itself away."""

_INITIATIVE, _VOLLEY, _CHARGER, _DEFENDER, _MORALE, _RALLY = range(6)
"""What dice are rolled for."""
_MEANS_PER_KILL, _MOST_KILLS, _QUANTILES = 16, 20, 64
_KILLS_PER_DIE = 0.2

Play = Callable[[Forecast, int, Array], None]
"""In place of `play_sequence`, for tuning. It is told which copies it has been given."""


class Aims(NamedTuple):
    """What the rules allow one side now, by its unit and by enemy. NaN leaves it to the tables."""

    kills: Array
    """The mean of a volley."""
    charges: Array


def finish_turn(
    forecast: Forecast,
    side: int,
    phase: Phase,
    done: Collection[int] = (),
    aims: Aims | None = None,
) -> None:
    """Plays on from a phase of the side's sequence, in which the `done` units have acted.

    All copies must agree on whether that sequence is the second.
    """
    play_sequence(forecast, side, phase, done, aims=aims)
    if not forecast.second[0]:
        forecast.second[:] = True
        play_sequence(forecast, 1 - side)
    _end_turn(forecast)


def play_turns(forecast: Forecast, last: int, play: Play | None = None) -> None:
    """Plays whole turns, up to and with turn `last`."""
    while forecast.turn <= last and np.isnan(forecast.result).any():
        play_turn(forecast, forecast.chances(_INITIATIVE, 1)[0] < 0.5, play)


def play_turn(forecast: Forecast, side_0_first: Array, play: Play | None = None) -> None:
    for side, plays, second in (
        (0, side_0_first, ~side_0_first),
        (1, np.ones_like(side_0_first), side_0_first),
        (0, ~side_0_first, ~side_0_first),
    ):
        forecast.second[:] = second
        if len(copies := (plays & np.isnan(forecast.result)).nonzero()[0]):
            part = forecast.take(copies)
            if play:
                play(part, side, copies)
            else:
                play_sequence(part, side)
            forecast.put(copies, part)
    _end_turn(forecast)


def play_sequence(
    forecast: Forecast,
    side: int,
    phase: Phase = "movement",
    done: Collection[int] = (),
    *,
    situation: Situation | None = None,
    aims: Aims | None = None,
) -> None:
    """Give the `situation` if it has been worked out already."""
    battle = forecast.battle
    able = forecast.fit().max(1)
    units = [unit for unit in battle.units_of(side) if able[unit]]
    free = [unit for unit in units if forecast.released[unit] <= forecast.turn]
    if phase == "movement":
        forecast.unseen[battle.armies[side]] = False
        forecast.still[[unit for unit in units if unit not in done]] = True
        _move(forecast, side, [unit for unit in free if unit not in done], situation)
        phase, done = "shooting", ()
    if phase == "shooting":
        _shoot(forecast, side, [unit for unit in units if unit not in done], aims)
        done = ()
    _charge(forecast, side, [unit for unit in free if unit not in done], aims)
    _test_morale(forecast, side)
    _end_if_destroyed(forecast)


def _move(forecast: Forecast, side: int, units: list[int], situation: Situation | None) -> None:
    if not units:
        return
    tactics = Tactics(situation or Situation(forecast, side))
    fit, copies = forecast.fit() > 0, np.arange(forecast.copies)
    may_exit = forecast.battle.goals.is_exit.any()
    for unit in units:
        if may_exit:
            leave(forecast, unit, fit[unit] & tactics.exits(unit))
        options = tactics.options(unit)
        decision = tactics.decision(unit, options)
        best = forecast.choose(decision)
        if (must_enter := fit[unit] & tactics.must_enter(unit)).any():
            _enter(tactics, unit, options, decision.barred[-1], best, must_enter)
            best *= ~must_enter
        tactics.move(unit, options[best, copies], fit[unit] & (best > 0))


def _enter(
    tactics: Tactics, unit: int, options: Array, is_barred: Array, best: Array, must: Array
) -> None:
    """Ends the unit's move in its goal, if only by one figure. The last option leads there."""
    forecast, goal = tactics.forecast, tactics.goal(unit)
    copies, posts = np.arange(forecast.copies), forecast.battle.goals.posts
    arrives = (best > 0) & posts[goal, options[best, copies]]
    edges_in = must & ~arrives & ~forecast.inside[goal, unit, copies]
    tactics.move(unit, options[np.where(arrives, best, -1), copies], must & (arrives | edges_in))
    forecast.cover[unit] *= ~(edges_in & is_barred)
    forecast.inside[goal, unit, copies] |= edges_in


def leave(forecast: Forecast, unit: int, leaves: Array) -> None:
    forecast.exited[unit] += forecast.strength[unit] * leaves
    forecast.strength[unit] *= ~leaves


def _shoot(forecast: Forecast, side: int, units: list[int], aims: Aims | None) -> None:
    battle, copies = forecast.battle, np.arange(forecast.copies)
    ours, theirs = battle.armies[side], battle.armies[1 - side]
    on_table = forecast.on_table()
    lines = _lines(forecast, side)
    spotted = ((lines % SIGHTS >= PARTLY) & (on_table[ours, None] > 0)).any(0)
    rows = (battle.first_row + forecast.fit())[ours] * battle.defences
    means = battle.volley.take((rows[:, None] + forecast.defence()[theirs]) * LINES + lines)
    means *= spotted & (on_table[theirs] > 0)
    if aims:
        means = np.where(np.isnan(aims.kills), means, aims.kills)
    if fog := battle.rules.fog_of_war:
        means *= ~hidden_from(forecast, side)
        in_ambush = hidden_from(forecast, 1 - side) & (forecast.turns_left > 1)
    values, chances = values_of(forecast, side), forecast.chances(_VOLLEY, len(on_table))
    for unit in units:
        if not (mean := means[unit - ours.start]).any():
            continue
        strength = forecast.strength[theirs]
        above = strength - battle.shaken_at[theirs]
        test = values.morale_test[theirs] * ((above > 0) | ~forecast.bloodied[theirs])
        value = values.figure[theirs] + test / np.maximum(above, 1) ** 2
        target = (np.minimum(mean, 0.8 * strength) * value).argmax(0)
        mean = mean[target, copies] * (strength[target, copies] > 0)
        if fog:
            least = AMBUSH_KILLS * forecast.strength[unit]
            mean *= ~in_ambush[unit - ours.start] | (mean >= least)
            forecast.still[unit] &= mean == 0
        kills = _rolled(mean, chances[unit])
        forecast.luck += (mean - kills) if side else (kills - mean)
        inflict(forecast, target + theirs.start, kills)


def inflict(forecast: Forecast, units: Array | int, kills: Array) -> Array:
    """Takes the kills off one unit in each copy, and returns the figures that fell."""
    index = units, np.arange(forecast.copies)
    fallen = np.minimum(kills, forecast.strength[index])
    forecast.strength[index] -= fallen
    forecast.bloodied[index] |= fallen > 0
    return np.asarray(fallen)


def _charge(forecast: Forecast, side: int, units: list[int], aims: Aims | None) -> None:
    battle, ground, copies = forecast.battle, forecast.battle.ground, np.arange(forecast.copies)
    ours, theirs = battle.armies[side], battle.armies[1 - side]
    near = _lines(forecast, side) < ground.line_at(battle.move[ours] + REACHES)[..., None]
    if aims:
        near = np.where(np.isnan(aims.charges), near, aims.charges > 0)
    near &= (forecast.on_table()[theirs] > 0) & (forecast.fit()[ours, None] > 0)
    if not (units := [unit for unit in units if near[unit - ours.start].any()]):
        return
    choices, stood = Charges(forecast, side), forecast.post[theirs].copy()
    dice = [forecast.chances(purpose, len(battle.units)) for purpose in (_CHARGER, _DEFENDER)]
    for unit in units:
        lines = battle.lines.take(forecast.post[unit] * ground.size + forecast.post[theirs])
        slowed = battle.routes[unit].slowing(forecast.post[unit], forecast.post[theirs])
        able = lines < ground.line_at(battle.move[unit] - slowed + REACHES)
        able &= lines % SIGHTS >= PARTLY
        if aims:
            able |= (aims.charges[unit - ours.start] > 0) & (forecast.post[theirs] == stood)
        able &= near[unit - ours.start] & (forecast.strength[theirs] > 0)
        if not able.any():
            continue
        target = forecast.choose(choices.decision(unit, able)) - 1
        if not (charges := target >= 0).any():
            continue
        dealt, taken = (mean[target, copies] * charges for mean in choices.melees(unit))
        kills, losses = _rolled(dealt, dice[0][unit]), _rolled(taken, dice[1][unit])
        forecast.luck += (kills - dealt - losses + taken) * (-1 if side else 1)
        fight(forecast, unit, np.maximum(target, 0) + theirs.start, kills, losses, charges)


def fight(
    forecast: Forecast, unit: int, target: Array, kills: Array, losses: Array, charges: Array
) -> None:
    """Applies a melee's losses in the copies where the unit `charges`, and parts the two units."""
    ground = forecast.battle.ground
    index = target, np.arange(forecast.copies)
    kills, losses = inflict(forecast, target, kills), inflict(forecast, unit, losses)
    won = charges & ((kills > losses) | (forecast.strength[index] == 0))
    start, aim = forecast.post[unit], forecast.post[index]
    dx, dy = ground.x[aim] - ground.x[start], ground.y[aim] - ground.y[start]
    whole = np.maximum(np.hypot(dx, dy), 1)

    def beyond(far: Array | int) -> Array:
        return ground.posts_at(ground.x[aim] + dx * far / whole, ground.y[aim] + dy * far / whole)

    repulsed = beyond(-CONTACT - np.where(kills == losses, FALL_BACK_ON_A_TIE, FALL_BACK))
    forecast.place(unit, np.where(won, aim, repulsed), charges)
    forecast.still[unit] &= ~charges
    forecast.still[index] &= ~charges
    beaten, posts = (target[won], won.nonzero()[0]), beyond(FALL_BACK)[won]
    _shift(forecast, beaten, posts)


def _shift(forecast: Forecast, index: tuple[Array, ...], posts: Array) -> None:
    battle, (units, copies) = forecast.battle, index
    forecast.post[index] = posts
    forecast.cover[index] = battle.ground.cover[posts] * battle.takes_cover[units, 0]
    forecast.inside[:, units, copies] = battle.goals.posts[:, posts]


def _test_morale(forecast: Forecast, side: int) -> None:
    battle, ground, broken = forecast.battle, forecast.battle.ground, forecast.broken
    tests = forecast.bloodied & (forecast.strength <= battle.shaken_at) & ~broken
    tests[battle.armies[side]] |= broken[battle.armies[side]]
    tests &= forecast.strength > 0
    forecast.bloodied[:] = False
    if not tests.any():
        return
    passes = np.where(forecast.cover >= 2, battle.morale_in_cover, battle.morale)
    fails = tests & (forecast.chances(_RALLY if side else _MORALE, len(tests)) >= passes)
    index = units, _ = fails.nonzero()
    away = np.array(forecast.forward)[(units >= battle.armies[1].start).astype(np.intp)].T
    x, y = (
        along[forecast.post[index]] - FALL_BACK * step
        for along, step in zip((ground.x, ground.y), away, strict=True)
    )
    width, depth = battle.scenario.table
    off = np.minimum(np.minimum(x, width - x), np.minimum(y, depth - y)) < UNIT_RADIUS
    forecast.strength[index] *= ~(off & broken[index])
    _shift(forecast, index, ground.posts_at(x, y))
    np.copyto(broken, fails, where=tests)


def _end_if_destroyed(forecast: Forecast) -> None:
    battle, standing, left_by_an_edge = forecast.battle, [], np.zeros(forecast.copies, bool)
    for army in battle.armies:
        left, exited = forecast.strength[army].sum(0), forecast.exited[army].sum(0)
        breaks_at = battle.size[army].sum() // 4 * battle.scenario.rules.army_breaks
        standing.append((left > 0) & (left + exited > breaks_at))
        left_by_an_edge |= ~standing[-1] & (exited > 0)
    first, second = standing
    if (ends := ~(first & second) & np.isnan(forecast.result)).any():
        points = np.where(left_by_an_edge, _points(forecast), (1.0 + first - second) / 2)
        np.copyto(forecast.result, points, "same_kind", ends)


def _end_turn(forecast: Forecast) -> None:
    scenario = forecast.battle.scenario
    if forecast.turns_left == 1:
        np.copyto(forecast.result, _points(forecast), "same_kind", np.isnan(forecast.result))
    elif any(condition.is_timed for condition in scenario.conditions):
        tally = forecast.tally()
        for n, condition in enumerate(scenario.conditions):
            if forecast.turn in condition.turns(scenario.turns):
                forecast.earned[n] = forecast.scored(n, tally, 1)
    forecast.turn += 1
    forecast.second[:] = False


def _points(forecast: Forecast) -> Array:
    """Side 0's, if the game ended now."""
    return np.asarray((1 + np.sign(forecast.lead(forecast.tally()))) / 2)


def _lines(forecast: Forecast, side: int) -> Array:
    """By each of the side's units, and by enemy."""
    battle = forecast.battle
    ours, theirs = (forecast.post[battle.armies[each]] for each in (side, 1 - side))
    return np.asarray(battle.lines.take(ours[:, None] * battle.ground.size + theirs))


def _rolled(mean: Array, chances: Array) -> Array:
    """Kills with this mean, and about the spread that dice give them."""
    rows = (np.minimum(mean, _MOST_KILLS) * _MEANS_PER_KILL + 0.5).astype(np.intp)
    return np.asarray(_kills_by_quantile()[rows, (chances * _QUANTILES).astype(np.intp)])


@lru_cache(maxsize=1)
def _kills_by_quantile() -> Array:
    table = np.zeros((_MOST_KILLS * _MEANS_PER_KILL + 1, _QUANTILES), np.intp)
    quantiles = (np.arange(_QUANTILES) + 0.5) / _QUANTILES
    for row in range(1, len(table)):
        mean = row / _MEANS_PER_KILL
        dice = ceil(mean / _KILLS_PER_DIE)
        p, kills = mean / dice, np.arange(dice)
        ratios = (dice - kills) / (kills + 1) * p / (1 - p)
        binomial = np.cumprod([(1 - p) ** dice, *ratios])
        table[row] = binomial.cumsum().searchsorted(quantiles)
    return table
