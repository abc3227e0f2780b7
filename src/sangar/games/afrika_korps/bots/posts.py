"""Tests in the forecast where each fresh unit should end the turn, for `veteran`."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

import numpy as np

from sangar.games.afrika_korps.bots import fire, transport
from sangar.games.afrika_korps.bots.activations import activated, largest_groups, still_to_act
from sangar.games.afrika_korps.bots.assaults import assaults
from sangar.games.afrika_korps.bots.belief import Belief
from sangar.games.afrika_korps.bots.evaluation import Evaluation, Option
from sangar.games.afrika_korps.bots.forces import Forces
from sangar.games.afrika_korps.bots.forecast.battle import Battle, can_forecast
from sangar.games.afrika_korps.bots.forecast.copies import Plans
from sangar.games.afrika_korps.bots.forecast.hexes import Array
from sangar.games.afrika_korps.bots.forecast.intentions import Intentions
from sangar.games.afrika_korps.bots.forecast.search import Candidate, estimates
from sangar.games.afrika_korps.bots.movement import Moves
from sangar.games.afrika_korps.bots.options import tasks
from sangar.games.afrika_korps.rules.hexes import Hex
from sangar.games.afrika_korps.rules.orders import AttackOrder, MoveOrder, TransportOrder
from sangar.games.afrika_korps.rules.pieces import Piece

_TEMPERS: Mapping[str, Mapping[str, float]] = {
    "usual": {},
    "bold": {"danger": 0.2},
    "hurried": {"danger": 0.2, "march": 4, "objective": 4},
    "wary": {"danger": 5, "march": 0.3},
    "fighting": {"fire": 3, "surrender": 3, "march": 0.1},
    "closing": {"fire": 4, "surrender": 4, "danger": 0.3, "march": 0.1},
    "sniping": {"fire": 4, "danger": 4, "march": 0.05},
}
"""What each multiplies the terms of `HexValues` by. A unit tries the best hex for each."""
_RIDERS_CAUTION = {"usual": 1, "bold": 0.15, "wary": 8}
_OTHER_CAUTION = -0.3
"""`Player`'s value for a ride that it would choose only if it were bolder or warier."""
_ANY_GAIN = -1000
_PRIOR, _MOST_PRIOR, _SPREAD = 0.1, 0.05, 0.12
"""Where the search begins: a share of `Player`'s preference, its limit, and the doubt."""
_FORECAST, _VEHICLE, _TROOPS, _VEHICLE_FIRE = 0.45, 0.06, 0.22, 0.25
"""The share that comes true in the real rules: of the forecast's gain, and of `Player`'s."""
_MOST_FORECAST, _MOST_USUAL = 1, 3
"""Neither is believed beyond so many steps."""
_LEAST_GAIN = 0.04


class Post(NamedTuple):
    hex: Hex
    value: float
    """As `Player` sees it."""
    labels: tuple[str, ...]
    stays_aboard: bool = False
    fire: float = 0
    """The part of the value that is a better shot in the next turn."""


def best_posts(evaluation: Evaluation, random: Random) -> dict[str, Hex]:
    """For `TurnPlan.posts`. A unit that should do as `Player` would is left to it."""
    state, side = evaluation.state, evaluation.side
    forces = Forces(state, side, evaluation.weights, Belief(state, side))
    tried = dict(_posts(evaluation)) if can_forecast(forces) else {}
    if not any(posts[1:] for posts in tried.values()):
        return {}
    usual = Intentions(Battle(forces), evaluation.plan.missions)
    values = _forecast(tried, usual, np.random.default_rng(random.getrandbits(64)))
    found = {}
    for (id, posts), each in zip(tried.items(), values, strict=True):
        unit = state.pieces[id]
        if (best := _best(unit, posts, each)) is not posts[0]:
            found[unit.aboard if unit.aboard and best.stays_aboard else id] = best.hex
    return found


def _forecast(
    tried: Mapping[str, list[Post]], usual: Intentions, random: np.random.Generator
) -> list[Array]:
    b, choices = usual.battle, []
    for id, posts in tried.items():
        worth, team = b.worth[n := b.number[id]] * b.units[n].steps, b.team[n]
        priors = [max(_PRIOR * (p.value - posts[0].value), -_MOST_PRIOR * worth) for p in posts]
        pairs = zip(priors, posts, strict=True)
        choices.append([Candidate(prior, _SPREAD * worth, team, p.labels) for prior, p in pairs])

    def plans_for(picks: Array) -> Plans:
        plans = usual.plans(picks.shape[1], random)
        for (id, posts), picked in zip(tried.items(), picks, strict=True):
            plans.post[b.number[id]] = np.take([b.map.index[post.hex] for post in posts], picked)
            plans.stays_aboard[b.number[id]] = np.take([p.stays_aboard for p in posts], picked)
        return plans

    return estimates(b, choices, plans_for, random)


def _best(unit: Piece, posts: list[Post], forecast: Array) -> Post:
    usual, fire = np.array([(post.value, post.fire) for post in posts]).T
    usual, fire = (np.clip(each - each[0], -_MOST_USUAL, _MOST_USUAL) for each in (usual, fire))
    gains = _FORECAST * np.clip(forecast - forecast[0], -_MOST_FORECAST, _MOST_FORECAST)
    gains += _VEHICLE * usual + _VEHICLE_FIRE * fire if unit.type.is_vehicle else _TROOPS * usual
    gains[0] += _LEAST_GAIN
    return posts[int(gains.round(6).argmax())]


def _posts(evaluation: Evaluation) -> Iterator[tuple[str, list[Post]]]:
    """By unit, `Player`'s own choice first. Each allows for that choice of the units before it."""
    state = evaluation.state
    for group, pieces in largest_groups(state):
        with evaluation.supposing(trial := activated(state, group)):
            for piece in (each for each in still_to_act(trial) if each in pieces):
                if not _is_free(evaluation, piece):
                    continue
                if riders := [p for p in trial.passengers(piece) if p.type.is_unit]:
                    yield riders[0].id, _merged(_rides(evaluation, piece))
                elif piece.type.is_combat:
                    yield piece.id, (posts := _merged(_moves(evaluation, piece)))
                    if posts[0].hex != piece.at and not trial.enemies_in(posts[0].hex, piece.side):
                        trial.put(piece.moved(posts[0].hex, 0).with_spent(True))


def _is_free(evaluation: Evaluation, piece: Piece) -> bool:
    """The forecast knows nothing of work on obstacles, or of the last step off the map."""
    if not (piece.type.is_unit and piece.type.move) or piece.aboard or piece.demoralised:
        return False
    verbs = [task.steps[0].order.verb for task in tasks(evaluation, piece)]
    return evaluation.mission(piece).kind != "breach" and "exit" not in verbs


def _moves(evaluation: Evaluation, unit: Piece) -> Iterator[Post]:
    actions = [*tasks(evaluation, unit), *fire.shots(evaluation, unit)]
    yield Post(unit.at, max((option.value for option in actions), default=0), ("stay",))
    for option in assaults(evaluation, unit):
        if isinstance(order := option.steps[0].order, AttackOrder):
            yield Post(order.hex, option.value, (f"assault {order.hex}",))
    moves = Moves(evaluation, unit)
    values = moves.values_for(unit).weigh_all()
    usual = values.total()
    usual -= usual[0] + evaluation.weights.least_gain
    for temper, factors in _TEMPERS.items():
        total = sum((factors.get(term, 1) * each for term, each in values.terms.items()), 0 * usual)
        least = _ANY_GAIN if temper == "usual" else 0
        for gain, place, route in moves.best(values, total - total[0], 1, least):
            cost = total[place] - total[0] - gain
            shots = values.terms.get("fire")
            gained = 0 if shots is None else shots[place] - shots[0]
            yield Post(route.path[-1], usual[place] - cost, (temper,), fire=gained)


def _rides(evaluation: Evaluation, carrier: Piece) -> Iterator[Post]:
    yield Post(carrier.at, 0, ("stay",), stays_aboard=True)
    plan, party = evaluation.plan, [carrier, *evaluation.state.passengers(carrier)]
    missions = {piece.id: evaluation.mission(piece) for piece in party}
    for temper, factor in _RIDERS_CAUTION.items():
        changed = {
            id: each._replace(caution=factor * each.caution) for id, each in missions.items()
        }
        evaluation.plan = plan._replace(missions={**plan.missions, **changed})
        options = transport.deliveries(evaluation, carrier, 1, _ANY_GAIN)
        evaluation.plan = plan
        yield from (_ride(carrier, option, temper) for option in options)


def _ride(carrier: Piece, option: Option, temper: str) -> Post:
    first, last = option.steps[0].order, option.steps[-1].order
    hex = first.waypoints[-1] if isinstance(first, MoveOrder) else carrier.at
    stays, value = not isinstance(last, TransportOrder), option.value
    label = f"{temper} {'ride' if stays else 'unload' if hex == carrier.at else 'deliver'}"
    return Post(hex, value if temper == "usual" else _OTHER_CAUTION, (label,), stays)


def _merged(posts: Iterator[Post]) -> list[Post]:
    """One for each hex, the best first."""
    found: dict[object, Post] = {}
    for post in sorted(posts, key=lambda post: -round(post.value, 9)):
        known = found.setdefault((post.hex, post.stays_aboard), post._replace(labels=()))
        found[post.hex, post.stays_aboard] = known._replace(labels=known.labels + post.labels)
    return list(found.values())
