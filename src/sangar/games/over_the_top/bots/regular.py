"""The `regular` level, which plays by the networks and does not look ahead, and `recruit`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TypeVar, cast

import numpy as np

from sangar.bots import Advice, Memory
from sangar.core import Match, Message
from sangar.games.over_the_top.bots import reasons
from sangar.games.over_the_top.bots.attacks import Fire, Gunnery, ranked_charges
from sangar.games.over_the_top.bots.battle import battle_of
from sangar.games.over_the_top.bots.bombardments import best_call
from sangar.games.over_the_top.bots.forecast import Forecast, forecast_of, posts_in
from sangar.games.over_the_top.bots.ground import Array
from sangar.games.over_the_top.bots.intents import Choices, Intent, choices_for, fitted, intent_for
from sangar.games.over_the_top.bots.moves import (
    dash,
    deploy_at,
    move_into,
    order_for,
    way_into,
)
from sangar.games.over_the_top.bots.networks import Networks, trained
from sangar.games.over_the_top.bots.outlook import by_first_side
from sangar.games.over_the_top.bots.situation import Situation
from sangar.games.over_the_top.bots.tactics import Tactics
from sangar.games.over_the_top.legal_orders import charges, exit_for, may_move
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.bombardment import callable_kinds
from sangar.games.over_the_top.rules.charge import Charge
from sangar.games.over_the_top.rules.deployment import Deploy, own_zone
from sangar.games.over_the_top.rules.edges import OPPOSITE, Edge
from sangar.games.over_the_top.rules.measuring import centre
from sangar.games.over_the_top.rules.orders import (
    FIRST,
    NEXT,
    SECOND,
    BareOrder,
    CallOrder,
    ChargeOrder,
    DeployOrder,
    ExitOrder,
    ShootOrder,
)
from sangar.games.over_the_top.rules.state import State

_Kept = TypeVar("_Kept")

_DEPLOYMENT_NOISE, _NOISE_UNDER_FOG = 0.1, 0.5
"""So that no two games open alike, and an unseen army cannot be guessed."""
_MOST_PLACES = 200


@dataclass
class MovementPlan:
    intents: dict[str, Intent | None] = field(default_factory=dict)
    due: dict[str, int] = field(default_factory=dict)
    """By unit: the goal that it must enter with this move, if it can."""
    late: dict[str, int] = field(default_factory=dict)
    """By unit: the goal that it can reach in time only by losing no ground on the way."""
    exits: list[str] = field(default_factory=list)


class Regular:
    """Makes one decision."""

    networks: Callable[[], Networks | None] = staticmethod(trained)
    noise = 0.0
    """The greatest share that chance takes off the score of a move."""

    def __init__(self, match: Match[State], random: Random, memory: Memory) -> None:
        self.state, self.random, self.memory = match.state, random, memory
        self.side = list(self.state.scenario.sides).index(self.state.side)

    @classmethod
    def policy(cls, match: Match[State], random: Random, memory: Memory) -> Advice:
        bot = cls(match, random, memory)
        return {
            "edge": bot.edge,
            "deployment": bot.deployment,
            "initiative": bot.initiative,
            "movement": bot.movement,
            "shooting": bot.shooting,
            "combat": bot.combat,
        }[match.state.phase]()

    @cached_property
    def forecast(self) -> Forecast:
        return forecast_of(self.state, self.networks())

    def copy_of_forecast(self) -> Forecast:
        return self.forecast.take(np.zeros(1, np.intp))

    def recall(self, name: str, facts: object, make: Callable[[], _Kept]) -> _Kept:
        """What was made earlier in this phase, unless the facts that it rests on have changed."""
        state = self.state
        key = state.turn, state.side, state.second_sequence, state.phase, [*state.units], facts
        if self.memory.get(name, [None])[0] != key:
            self.memory[name] = key, make()
        return cast("_Kept", self.memory[name][1])

    def edge(self) -> Advice:
        def value(edge: Edge) -> float:
            state = self.state.draft()
            state.edges = {state.side: edge, state.scenario.enemy_of(state.side): OPPOSITE[edge]}
            forecast = forecast_of(state, None)  # only plain scores compare across positions
            tactics = Tactics(Situation(forecast, self.side), deploying=True)
            units = state.waiting(state.side)[:3]
            return sum(float(self.places(state, tactics, unit)[1].max()) for unit in units)

        edge = max(self.state.scenario.edges, key=value)
        return Advice(BareOrder(edge), Message("ott.reason.edge", {"edge": edge}))

    def deployment(self) -> Advice:
        """Units that crush wire deploy first, to be in front."""
        state, battle = self.state, self.forecast.battle
        unit = max(state.waiting(state.side), key=lambda unit: unit.bought.type.crushes_wire)
        tactics = Tactics(Situation(self.forecast, self.side), deploying=state.is_setting_up)
        deploy = self.deploy(unit, *self.places(state, tactics, unit))
        in_cover = battle.ground.cover[battle.ground.post_of(centre(deploy.figures))] > 0
        in_cover = bool(in_cover and unit.bought.type.takes_cover)
        reason = reasons.for_deployment(tactics, battle.number[unit.id], in_cover=in_cover)
        return Advice(DeployOrder(unit.id, deploy.figures), reason)

    def deploy(self, unit: Unit, posts: Array, scores: Array) -> Deploy:
        return deploy_at(self.state, self.forecast.battle, unit, int(posts[scores.argmax()]))

    def places(self, state: State, tactics: Tactics, unit: Unit) -> tuple[Array, Array]:
        """Posts in the unit's zone, and their scores."""
        battle = tactics.forecast.battle
        posts = posts_in(battle.ground, own_zone(state, unit)).nonzero()[0]
        if len(posts) > _MOST_PLACES:
            posts = posts[
                (-battle.ground.cover[posts] + self.chances(len(posts))).argsort()[:_MOST_PLACES]
            ]
        options = np.concatenate([posts[:1], posts])[:, None]
        scores = tactics.decision(battle.number[unit.id], options).scores()
        noise = _NOISE_UNDER_FOG if state.scenario.rules.fog_of_war else _DEPLOYMENT_NOISE
        return posts, scores[1:, 0] + noise * self.chances(len(posts))

    def chances(self, count: int) -> Array:
        return np.frombuffer(self.random.randbytes(count), np.uint8) / 256

    def initiative(self) -> Advice:
        has_last_word = (
            self.forecast.turns_left == 1 and self.forecast.stakes(self.side).worth.any()
        )
        if self.goes_first(bool(has_last_word)):
            return Advice(FIRST, Message("ott.reason.first"))
        return Advice(
            SECOND, Message("ott.reason.last-word" if has_last_word else "ott.reason.second")
        )

    def goes_first(self, has_last_word: bool) -> bool:
        if not (networks := self.forecast.networks[self.side]):
            return not has_last_word
        outlooks = by_first_side(self.forecast, networks)
        # Side 0 wants to go first just when side 1 does.
        return bool(outlooks[0].value() >= outlooks[1].value())

    def movement(self) -> Advice:
        """Units that crush wire go first, so that the rest can use their gaps."""
        state = self.state
        if not state.acted and any(callable_kinds(state)):
            call = best_call(state, Tactics(Situation(self.forecast, self.side)), self.side)
            if call:
                return Advice(
                    CallOrder(call.template.kind, call.template.at), reasons.for_call(call)
                )
        units = [unit for unit in state.army(state.side) if unit.id not in state.acted]
        units = [unit for unit in units if may_move(state, unit)]
        units.sort(key=lambda unit: not unit.bought.type.crushes_wire)
        advice = next(self.moves(units), None) if units else None
        return advice or Advice(NEXT, reasons.for_ending(state, units))

    def moves(self, units: list[Unit]) -> Iterator[Advice]:
        state = self.state
        facts = [enemy.figures for enemy in state.enemies(state.side)], state.markers
        plan = self.recall("moves", facts, lambda: self.movement_plan(units))
        if any(unit.id not in plan.intents for unit in units):  # a move was taken back
            del self.memory["moves"]
            plan = self.recall("moves", facts, lambda: self.movement_plan(units))
        for unit in units:
            if unit.id in plan.exits and exit_for(state, unit):
                yield Advice(ExitOrder(unit.id), Message("ott.reason.exits", {"unit": unit.id}))
            if unit.id in plan.late and (advice := self.hurry(unit, plan.late.pop(unit.id))):
                yield advice
            yield from self.carry_out(unit, plan.intents[unit.id], plan.due.get(unit.id))
            plan.intents[unit.id] = None
            plan.due.pop(unit.id, None)

    def movement_plan(self, units: list[Unit]) -> MovementPlan:
        tactics, plan = Tactics(Situation(self.copy_of_forecast(), self.side)), MovementPlan()
        battle = tactics.forecast.battle
        for unit in units:
            number = battle.number[unit.id]
            goal, choices = tactics.goal(number).item(), self.choices(tactics, unit)
            best = int(choices.scores.argmax())
            intent = intent_for(self.state, tactics, unit, choices, best) if best else None
            plan.intents[unit.id] = intent
            if battle.goals.is_exit[goal] and tactics.exits(number)[0]:
                plan.exits.append(unit.id)
            elif tactics.is_due(number)[0]:
                plan.due[unit.id] = goal
            if (
                intent
                and intent.onward
                and not battle.ground.cover[intent.post]
                and tactics.is_late(number, intent.post)
            ):
                plan.late[unit.id] = goal
            if best:
                tactics.move(number, choices.posts[best, None], np.ones(1, bool))
        return plan

    def choices(self, tactics: Tactics, unit: Unit) -> Choices:
        choices = choices_for(self.state, tactics, unit)
        if self.noise:
            choices.scores[:] *= 1 - self.noise * self.chances(len(choices.scores))
        return choices

    def carry_out(self, unit: Unit, intent: Intent | None, due: int | None) -> Iterator[Advice]:
        if not intent and due is None:
            return
        battle, move = battle_of(self.state), fitted(self.state, unit, intent)
        if due is not None and not battle.goals.all[due].has(
            move.figures if move else unit.figures
        ):
            if battle.goals.all[due].has(unit.figures):
                return
            if entry := move_into(self.state, unit, battle.goals.all[due]):
                params = {"unit": unit.id, "place": reasons.place_name(battle, due)}
                yield Advice(order_for(entry), Message("ott.reason.enters", params))
        if move and intent:
            yield Advice(order_for(move), intent.reason)

    def hurry(self, unit: Unit, goal: int) -> Advice | None:
        """A dash for the goal, if the way is open."""
        battle = battle_of(self.state)
        move = dash(self.state, unit, [way_into(battle.goals.all[goal], unit)])
        if not move or move.distance < move.limit - 2 or move.slowed_by:
            return None
        return Advice(order_for(move), reasons.for_hurrying(battle, unit, goal))

    def shooting(self) -> Advice:
        state, army = self.state, self.state.army(self.state.side)
        gunnery, passed = self.recall(
            "fire",
            [unit.figures for unit in army],
            lambda: (Gunnery(self.forecast, self.side), set[str]()),
        )
        spent = dict.fromkeys(state.units, 0)
        for fired in state.fired:
            spent[fired.unit] += len(fired.figures)
        ready = [unit for unit in army if spent[unit.id] < unit.strength and not unit.broken]
        for unit in (unit for unit in ready if unit.id not in passed):
            if fire := self.fire(gunnery, unit):
                target = fire.volley.target
                reason = reasons.for_volley(fire, gunnery.target(target))
                return Advice(ShootOrder(unit.id, target.id, fire.weapons), reason)
            passed.add(unit.id)
        return Advice(NEXT, reasons.for_ending(state, [u for u in ready if not spent[u.id]]))

    def fire(self, gunnery: Gunnery, unit: Unit) -> Fire | None:
        return gunnery.quick_fire(self.state, unit)

    def combat(self) -> Advice:
        state = self.state
        if state.may_take_ground and (
            advice := self.take_ground(state.units[state.may_take_ground])
        ):
            return advice
        possible = [charge for unit in state.army(state.side) for charge in charges(state, unit)]
        if possible and (charge := self.charge(ranked_charges(self.forecast, self.side, possible))):
            order = ChargeOrder(charge.melee.charger.id, charge.melee.defender.id)
            return Advice(order, reasons.for_charge(self.forecast.battle, charge))
        idle = {charge.melee.charger.id: charge.melee.charger for charge in possible}
        return Advice(NEXT, reasons.for_ending(state, [*idle.values()]))

    def take_ground(self, unit: Unit) -> Advice | None:
        """A goal within reach comes before all else, since the unit has just won it."""
        tactics = Tactics(Situation(self.forecast, self.side))
        choices, number = self.choices(tactics, unit), self.forecast.battle.number[unit.id]
        best = int(choices.scores.argmax())
        intent = intent_for(self.state, tactics, unit, choices, best) if best else None
        due = tactics.goal(number).item() if tactics.is_within_a_move(number)[0] else None
        return next(self.carry_out(unit, intent, due), None)

    def charge(self, ranked: list[tuple[float, Charge]]) -> Charge | None:
        gain, charge = ranked[0]
        return charge if gain > 0 else None


class Recruit(Regular):
    """It has only the plain weights, and it is careless about where it moves."""

    networks = staticmethod(lambda: None)
    noise = 0.8
