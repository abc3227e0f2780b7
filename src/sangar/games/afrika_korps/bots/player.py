"""Plays one side: plans each turn, picks the group to act, and gives each piece its best option."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import copy
from random import Random

from sangar.bots import Advice
from sangar.core import Refusal
from sangar.games.afrika_korps.bots import fire
from sangar.games.afrika_korps.bots.activations import (
    activated,
    after_activating,
    circumstances,
    still_to_act,
    urgencies,
)
from sangar.games.afrika_korps.bots.belief import Belief, ambush_order
from sangar.games.afrika_korps.bots.deployment import next_entry, set_up
from sangar.games.afrika_korps.bots.evaluation import Evaluation, Option, because
from sangar.games.afrika_korps.bots.forces import Forces
from sangar.games.afrika_korps.bots.missions import Mission, TurnPlan
from sangar.games.afrika_korps.bots.options import piece_options, tasks
from sangar.games.afrika_korps.bots.planner import Planner
from sangar.games.afrika_korps.bots.weights import Weights
from sangar.games.afrika_korps.rules.command import Activation, plan_activation
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.orders import (
    END,
    HOLD,
    PASS,
    DemandOrder,
    MoveOrder,
    PlaceOrder,
)
from sangar.games.afrika_korps.rules.pieces import Piece, ids
from sangar.games.afrika_korps.rules.state import State
from sangar.games.afrika_korps.rules.surrender import demands

_NOISE = 0.1
"""The most that chance adds to a group's urgency, as a share, so that games differ."""
_LAST = 100
"""Taken from the urgency of a group that is to wait."""
_SUPPORT, _ENTRY = "off-map support", "reinforcements"


class Player:
    """A bot's memory between orders. It pickles without its `Evaluation`, which is only a cache."""

    def __init__(self, side: str, weights: Weights) -> None:
        self.side, self.weights = side, weights
        self.plan: TurnPlan | None = None
        self.resting = 0
        """A turn in which it will only pass."""
        self._evaluation: Evaluation | None = None
        self._pending: tuple[Advice, ...] = ()
        """The rest of the option that it chose."""
        self._arriving: tuple[str, Hex] | None = None
        self._declined: tuple[tuple[str, ...], frozenset[str]] = (), frozenset()
        """The active pieces, and those of them that found nothing to do."""
        self._idle: Mapping[str, object] = {}
        """The same for the turn, each with what would have to change."""
        self._waiting: frozenset[str] = frozenset()
        """Those that will act last in this turn."""
        self._enemies_spent: Mapping[int, int] = {}
        """By turn, at its latest segment."""

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_evaluation": None}

    def advise(self, state: State, random: Random) -> Advice:
        return self.routine(state) or self.take(next(self.options(state, random)))

    def routine(self, state: State) -> Advice | None:
        """An order that needs no choice between options."""
        if state.phase == "opportunity":
            return None
        if state.phase != "setup":
            if ambush := ambush_order(state):
                return because(ambush, "ambush")
            if demand := next(iter(demands(state)), None):
                facts = {"hex": name(demand.hex), "chance": float(demand.effect())}
                return because(DemandOrder(demand.hex), "demand", **facts)
        pending, self._pending = self._pending, ()
        if pending and state.phase != "segment" and self._has_arrived(state):
            with suppress(Refusal, KeyError):
                pending[0].order.plan(state)
                return self.take(Option(0, pending))
        return None

    def take(self, option: Option) -> Advice:
        """The option's first order. The rest follow, unless something gets in the way."""
        advice, self._pending = option.steps[0], option.steps[1:]
        if isinstance(order := advice.order, MoveOrder):
            self._arriving = order.piece, order.waypoints[-1]
        elif isinstance(order, PlaceOrder):
            self._arriving = order.piece, order.hex
        else:
            self._arriving = None
        return advice

    def options(self, state: State, random: Random) -> Iterator[Option]:
        """What it could do now, the best first."""
        if state.phase == "setup":
            yield set_up(state, random)
            return
        evaluation = self.look_at(state)
        if state.phase == "opportunity":
            hold = Option.of(0, HOLD, "hold-fire")
            yield from sorted([hold, *fire.answers(evaluation)], key=lambda option: -option.value)
        elif state.phase == "segment":
            yield from self._segments(evaluation, random) if self.resting != state.turn else ()
            yield Option.of(0, PASS, "pass")
        else:
            yield from self._actions(evaluation, may_wait=False)
            yield next_entry(evaluation) or Option.of(0, END, "end")

    def replan(self, state: State) -> TurnPlan:
        forces = Forces(state, self.side, self.weights, Belief(state, self.side))
        self.plan = Planner(forces, self.plan.missions if self.plan else {}).plan()
        self._evaluation, self._idle, self._waiting = None, {}, frozenset()
        return self.plan

    def with_missions(self, missions: Mapping[str, Mission]) -> "Player":
        """A copy. If any mission changes, its posts lapse."""
        twin = copy(self)
        if self.plan and missions:
            twin.plan = self.plan._replace(missions={**self.plan.missions, **missions}, posts={})
            twin._declined, twin._idle = ((), frozenset()), {}
        return twin

    def take_posts(self, state: State, posts: Mapping[str, Hex]) -> None:
        evaluation = self.look_at(state)
        self.plan = evaluation.plan = evaluation.plan._replace(posts=posts)
        self._declined, self._idle = ((), frozenset()), {}

    def look_at(self, state: State) -> Evaluation:
        plan = self.plan if self.plan and self.plan.turn == state.turn else self.replan(state)
        if self._evaluation:
            self._evaluation.look_at(state)
        else:
            self._evaluation = Evaluation(state, self.side, self.weights, plan)
        return self._evaluation

    def _has_arrived(self, state: State) -> bool:
        id, hex = self._arriving or ("", 0)
        return not id or (id in state.pieces and state.pieces[id].at == hex)

    def _segments(self, evaluation: Evaluation, random: Random) -> Iterator[Option]:
        """Each use of the segment, the most urgent first. A group's action is found when needed."""
        state, w = evaluation.state, self.weights
        frozen = state.frozen()
        fresh = [p for p in state.army(self.side) if not p.spent and p.id not in frozen]
        now = {piece.id: circumstances(evaluation, piece) for piece in fresh}
        noticed = self._noticed(fresh, state.turn, random)
        waking = [piece for piece in noticed if self._idle.get(piece.id) != now[piece.id]]
        queue: list[tuple[float, Piece | str]] = [
            (urgency * (1 + _NOISE * random.random()) - (piece.id in self._waiting) * _LAST, piece)
            for piece, urgency in urgencies(evaluation, fresh, waking)
        ]
        queue += [
            (w.urgent_support - (_SUPPORT in self._waiting) * _LAST, _SUPPORT),
            (w.urgent_entry, _ENTRY),
        ]
        queue.sort(key=lambda each: -each[0])
        spent = sum(contact.piece.spent for contact in evaluation.contacts)
        self._enemies_spent = {**self._enemies_spent, state.turn: spent}
        weighed: set[str] = set()
        put_off: list[Option] = []
        for urgency, who in queue:
            if isinstance(who, str):
                yield from self._from_off_the_map(evaluation, who)
                continue
            group = plan_activation(state, who)
            if weighed.issuperset(active := ids(group.active)):
                continue
            weighed.update(group.led)
            if not (option := self._activation(evaluation, group)):
                self._idle = {**self._idle, **{id: now[id] for id in active}}
            elif option.exposure <= w.patience:
                yield option
            else:
                self._waiting |= set(active)
                put_off.append(option)
                if urgency < 0:  # only those that are already waiting remain
                    yield from self._after_waiting(evaluation, put_off)
                    put_off = []
        yield from self._after_waiting(evaluation, put_off)

    def _noticed(self, fresh: list[Piece], turn: int, random: Random) -> list[Piece]:
        """Those that it will think of activating."""
        return fresh

    def _after_waiting(self, evaluation: Evaluation, put_off: list[Option]) -> Iterator[Option]:
        is_ahead = evaluation.plan.is_ahead and evaluation.turns_left > 1
        if put_off and is_ahead and self._enemy_has_more_to_do(evaluation.state):
            yield Option.of(0, PASS, "wait")
        yield from sorted(put_off, key=lambda option: option.exposure)

    def _enemy_has_more_to_do(self, state: State) -> bool:
        """Judging by the last turn. If so, a pass is unlikely to end this one."""
        now, before = (self._enemies_spent.get(state.turn - n, 0) for n in (0, 1))
        return not state.this_turn.passed and now < before * min(self.weights.enemy_pace, 1)

    def _from_off_the_map(self, evaluation: Evaluation, what: str) -> Iterator[Option]:
        if what == _ENTRY:
            yield from filter(None, [next_entry(evaluation)])
        elif found := [option for option in fire.support(evaluation) if option.value > 0]:
            yield max(found, key=lambda option: option.value)
        else:
            self._waiting |= {_SUPPORT}

    def _activation(self, evaluation: Evaluation, group: Activation) -> Option | None:
        """With the group's first action, if it has any."""
        with evaluation.supposing(trial := activated(evaluation.state, group)):
            self._declined = trial.group.active, frozenset()
            first = next(self._actions(evaluation, may_wait=True), None)
        return first and after_activating(group, first)

    def _actions(self, evaluation: Evaluation, *, may_wait: bool) -> Iterator[Option]:
        """The options of the next piece that has anything to gain."""
        active, declined = self._declined
        if active != evaluation.state.group.active:
            active, declined = evaluation.state.group.active, frozenset()
        for piece in still_to_act(evaluation.state):
            if piece.id in declined:
                continue
            found = self._options_of(evaluation, piece, may_wait=may_wait)
            found.sort(key=lambda option: -round(option.value, 9))
            if found and found[0].value > self._reserve(evaluation, piece):
                yield from found
                return
            self._declined = active, (declined := declined | {piece.id})

    def _options_of(self, evaluation: Evaluation, piece: Piece, *, may_wait: bool) -> list[Option]:
        """A mover that has arrived thinks of going on only from marsh or an objective."""
        has_arrived = self._arriving == (piece.id, piece.at) and piece.spent
        may_go_on = (
            piece.at in evaluation.state.scenario.ground.marsh or piece.at in evaluation.plan.stakes
        )
        if has_arrived and not may_go_on:
            return list(tasks(evaluation, piece))
        return piece_options(evaluation, piece, 1, may_wait=may_wait)

    def _reserve(self, evaluation: Evaluation, piece: Piece) -> float:
        """What an action must gain, for the piece to give up its opportunity fire."""
        state = evaluation.state
        if piece.spent or piece.aboard or not piece.type.is_combat or state.this_turn.passed:
            return 0
        can_wait = evaluation.plan.is_ahead or self._enemy_has_more_to_do(state)
        return evaluation.prospects(piece).reserve * can_wait
