"""How a unit picks its goal, its move and its charge: by a weighted sum of each option's features.

The plain weights here are set by hand, and `recruit` plays by them alone. Each is a sum over facts
of the `Situation`. The other levels add what `networks.py` makes of all the facts.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from sangar.games.over_the_top.bots.ground import Array

Kind: TypeAlias = Literal["goals", "moves", "charges"]

BARRED = 1e4
"""Taken off the score of an option that the unit cannot take."""

PLAIN: Mapping[Kind, Mapping[str, Mapping[str, float]]] = {
    "goals": {
        "gain": {"always": 0.6},
        "near": {},
        "there": {},
        "worth": {},
        "cover": {},
        "empty": {},
        "outnumbered": {},
        "overmanned": {"always": -0.5},
        "friends": {},
        "enemies": {},
        "enemy_there": {},
        "enemy_far": {},
        "time_to_spare": {},
    },
    "moves": {
        "fire": {"always": 0.6},
        "fire_from_cover": {},
        "fire_to_come": {"always": 0.1},
        "charge": {"always": 0.3},
        "charge_holder": {"ending": 0.3},
        "danger": {"always": 0.2},
        "exposure": {"always": 0.1},
        "in_sight": {},
        "charged": {"always": 0.1},
        "cover": {"always": 0.3, "deploying": 0.5},
        "progress": {"always": 0.15, "needed": 0.4, "hurried": 0.25},
        "in_time": {"needed": 0.7},
        "not_too_late": {"needed": 0.2},
        "within_a_move": {},
        "holds": {"needed": 0.25, "ending": 0.25},
        "contests": {"ending": 0.3},
        "cover_ahead": {},
        "watches": {},
        "closes": {"always": 0.6, "has_goals": -0.35, "ahead": -0.25},
        "close_quarters": {},
        "together": {},
        "stays": {"always": 0.1},
    },
    "charges": {
        "charges": {"always": -0.15, "cover": -0.2, "stake": -0.3, "ahead_now": -0.1},
        "kills": {"always": 0.4},
        "losses": {"always": -0.35},
        "wins": {},
        "destroys": {},
        "takes_cover": {"always": 0.2},
        "takes_goal": {"ending": 3},
    },
}
FEATURES = tuple(PLAIN["moves"])


class Decision(NamedTuple):
    """One unit's options. The last axis of each array is the copy of the forecast."""

    kind: Kind
    facts: Array
    weights: Array
    """By feature."""
    features: Array
    """By feature and option."""
    barred: Array
    """By option."""
    able: Array
    """Whether the unit is there to decide."""

    def scores(self) -> Array:
        weighed = np.einsum("foc,fc->oc", self.features, self.weights)
        return np.asarray(weighed - np.float32(BARRED) * self.barred)

    def best(self) -> Array:
        return np.asarray(self.scores().argmax(0))


class Weights(NamedTuple):
    """For one kind of decision, by each of a side's units."""

    kind: Kind
    facts: Array
    weights: Array

    def decision(self, n: int, features: Array, barred: Array, able: Array) -> Decision:
        """`n` counts from the side's first unit."""
        return Decision(self.kind, self.facts[:, n], self.weights[:, n], features, barred, able)


def laid_out(kind: Kind, features: Mapping[str, Array | float], shape: tuple[int, ...]) -> Array:
    """In the order of the weights. A feature that is left out is 0."""
    found = np.zeros((len(PLAIN[kind]), *shape), np.float32)
    for n, name in enumerate(PLAIN[kind]):
        if name in features:
            found[n] = features[name]
    return found
