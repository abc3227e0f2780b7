"""The first opponent. It plays for the win, but one piece at a time and without looking ahead."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from sangar.core import Match, Order
from sangar.games.afrika_korps.bots.appraisal import Appraisal
from sangar.games.afrika_korps.bots.bands import fights
from sangar.games.afrika_korps.bots.deployment import next_placing
from sangar.games.afrika_korps.bots.fire import best_answer, best_assault, best_barrage, best_shot
from sangar.games.afrika_korps.bots.groups import groups_to_activate, still_to_act, trial_of
from sangar.games.afrika_korps.bots.movement import best_move, best_post, best_refuge
from sangar.games.afrika_korps.bots.tasks import best_task
from sangar.games.afrika_korps.bots.transport import deliver, pick_up
from sangar.games.afrika_korps.bots.worth import Choice, best
from sangar.games.afrika_korps.rules.command import Activation
from sangar.games.afrika_korps.rules.orders import END, PASS, ActivateOrder, DemandOrder
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.surrender import demands

_GROUPS_WEIGHED = 3
_GOOD_SHOT = 0.15
"""A hunter with a shot worth this much has come near enough."""
_WHIM = 0.3
"""By how much chance may raise a group's worth, so that games differ."""


def recruit(match: Match[State], random: Random) -> Order[State]:
    state = match.state
    if state.phase == "setup":
        return next_placing(state)
    if state.phase == "opportunity":
        return best_answer(state)
    if demand := next(iter(demands(state)), None):
        return DemandOrder(demand.hex)
    view = Appraisal(state, state.side)
    if state.phase == "segment":
        found = best([best_barrage(state), *islice(activations(view, random), _GROUPS_WEIGHED)])
        return found.order if found else PASS
    found = next(actions(state, view), None)
    return found.order if found else END


def activations(view: Appraisal, random: Random) -> Iterator[Choice]:
    """Each group that would do something, the likeliest first."""
    state = view.state
    groups = groups_to_activate(state)
    groups.sort(key=lambda group: -_promise(view, group) * (1 + _WHIM * random.random()))
    weighed: set[str] = set()
    for group in groups:
        if weighed.issuperset(ids(group.active)):
            continue
        trial = trial_of(state, group)
        weighed.update(group.led)
        if worth := sum(choice.worth for choice in actions(trial, view)):
            whim = 1 + _WHIM * random.random()
            yield Choice(worth * whim, ActivateOrder(group.piece.id))


def actions(state: State, view: Appraisal) -> Iterator[Choice]:
    """What each active piece would do now, in the order that they should do it."""
    return filter(None, (best_action(state, view, piece) for piece in still_to_act(state)))


def best_action(state: State, view: Appraisal, piece: Piece) -> Choice | None:
    task = best_task(state, view, piece)
    if piece.demoralised or piece.aboard:
        return task
    if not piece.type.is_unit:
        return task or best_post(state, view, piece)
    if piece.type.is_transport:
        if state.passengers(piece):
            return best([task, deliver(state, view, piece)])
        if lift := pick_up(state, view, piece):
            return lift
        if not fights(state, piece):
            return best([task, best_refuge(state, view, piece)])
    attack = best([best_shot(state, piece), best_assault(state, view, piece)])
    in_range = attack and attack.worth >= _GOOD_SHOT and view.mission(piece).kind == "hunt"
    if in_range or state.is_engaged(piece):
        return best([attack, task])
    return best([attack, task, best_move(state, view, piece)])


def _promise(view: Appraisal, group: Activation) -> float:
    """A quick guess: big groups before small, and those in the fight before the rest."""
    fighting = view.danger.is_near(group.active[-1], group.piece.at, 1)
    return (len(group.active) + len(group.led)) * (2 if fighting else 1)
