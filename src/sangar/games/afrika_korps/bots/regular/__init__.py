"""The second opponent: a script that weighs every shot and every hex, without looking ahead."""

from collections import deque
from collections.abc import Iterator
from random import Random

from sangar.core import Match, Order
from sangar.games.afrika_korps.bots.deployment import next_placing
from sangar.games.afrika_korps.bots.groups import groups_to_activate, trial_of
from sangar.games.afrika_korps.bots.regular.actions import next_action
from sangar.games.afrika_korps.bots.regular.field import Field
from sangar.games.afrika_korps.bots.regular.shots import best_answer, best_barrage
from sangar.games.afrika_korps.bots.regular.stance import STEADY, Stance
from sangar.games.afrika_korps.bots.worth import Choice
from sangar.games.afrika_korps.rules.command import Activation
from sangar.games.afrika_korps.rules.orders import END, PASS, ActivateOrder, DemandOrder
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.state import NO_GROUP, Group, State
from sangar.games.afrika_korps.rules.surrender import demands

_WHIM = 0.15
"""By how much chance may raise a group's urgency, so that games differ."""
_MARCHING = 0.03
_RALLYING = 0.08
_SHELLING = 0.02
"""For each point of a gun's strength."""


def regular(match: Match[State], random: Random) -> Order[State]:
    return choose(match.state, random)


def choose(state: State, random: Random, stance: Stance = STEADY) -> Order[State]:
    if state.phase == "setup":
        return next_placing(state)
    if state.phase == "opportunity":
        return best_answer(state, Field(state, state.scenario.enemy_of[state.side], stance))
    if demand := next(iter(demands(state)), None):
        return DemandOrder(demand.hex)
    if state.phase == "segment":
        return next(segments(state, random, stance), PASS)
    if state.group.acted:
        found = next_action(state, Field(state, state.side, stance))
    else:
        found = _opening(state, stance).first_action(state)
    return found.order if found else END


def segments(state: State, random: Random, stance: Stance = STEADY) -> Iterator[Order[State]]:
    """The orders that would make use of a segment, the most urgent first."""
    opening = _opening(state, stance)
    field = opening.field
    ranked = [
        (sum(_urgency(field, p) for p in group.active) * (1 + _WHIM * random.random()), group)
        for group in groups_to_activate(state)
    ]
    ranked.sort(key=lambda pair: -pair[0] - 0.01 * len(pair[1].led))
    barrage, weighed = best_barrage(state, field), set[str]()
    for urgency, group in ranked:
        if barrage and barrage.worth > urgency:
            yield barrage.order
            barrage = None
        if not weighed.issuperset(ids(group.active)):
            weighed.update(group.led)
            if opening.is_busy(group):
                yield ActivateOrder(group.piece.id)
    if barrage:
        yield barrage.order


class _Opening:
    """The start of a segment. What is weighed in choosing a group serves for its first order."""

    def __init__(self, state: State, stance: Stance) -> None:
        self.field = Field(state, state.side, stance)
        self._first: dict[Group, Choice | None] = {}

    def is_busy(self, group: Activation) -> bool:
        return self.first_action(trial_of(self.field.state, group)) is not None

    def first_action(self, state: State) -> Choice | None:
        if state.group not in self._first:
            self._first[state.group] = next_action(state, self.field)
        return self._first[state.group]


_last: deque[_Opening] = deque(maxlen=1)


def _opening(state: State, stance: Stance) -> _Opening:
    start = state.draft()
    start.phase, start.group = "segment", NO_GROUP
    for opening in _last.copy():  # another thread may be adding to it
        if opening.field.stance == stance and opening.field.state == start:
            return opening
    _last.append(opening := _Opening(start, stance))
    return opening


def _urgency(field: Field, piece: Piece) -> float:
    """Those who can fire go first, before they are hit; those who march wait for the enemy."""
    if not piece.type.is_unit or piece.aboard:
        return 0
    if piece.state != "good":
        return _RALLYING
    if field.state.is_engaged(piece):
        return 10 * _MARCHING
    return max(field.offence(piece), _SHELLING * piece.type.bombard.full, _MARCHING)
