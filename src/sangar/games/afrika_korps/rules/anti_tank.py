"""Anti-tank fire, and the efficiency of tanks."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction

from sangar.core import Message, Modifier, OrderContext, Refusal, total_of
from sangar.games.afrika_korps.rules import fire, morale
from sangar.games.afrika_korps.rules.actions import (
    Action,
    require_active,
    require_actor,
    take_action,
)
from sangar.games.afrika_korps.rules.casualties import eliminate, lose_steps
from sangar.games.afrika_korps.rules.charts import at_most
from sangar.games.afrika_korps.rules.hexes import Offset, dot, name
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.state import State


@dataclass(frozen=True, slots=True)
class AntiTankFire(Action):
    firer: Piece
    target: Piece
    modifiers: tuple[Modifier, ...]
    """All that is added to the dice, from the firer's strength and the target's armour on."""
    step_on: int
    destroys_on: int
    second: bool
    """The second shot of an efficient tank."""

    def odds(self) -> dict[str, Fraction]:
        added = total_of(self.modifiers)
        miss, survives = (at_most(need - added - 1) for need in (self.step_on, self.destroys_on))
        chances = {"miss": miss, "step": survives - miss, "destroyed": 1 - survives}
        return {outcome: chance for outcome, chance in chances.items() if chance}

    def effect(self) -> Fraction:
        return 1 - at_most(self.step_on - total_of(self.modifiers) - 1)

    def outcome(self, key: Hashable) -> Message:
        return Message(f"ak.outcome.{key}", rule="anti-tank")

    def notes(self) -> list[Message]:
        firer, needs = self.firer, {"step": self.step_on, "destroyed": self.destroys_on}
        return [
            *fire.firer_notes([firer], [firer.strength(firer.type.anti_tank)], "anti-tank"),
            *(modifier.message("anti-tank") for modifier in self.modifiers),
            Message("ak.note.anti-tank", needs | {"added": total_of(self.modifiers)}, "anti-tank"),
        ]

    def act(self, state: State, context: OrderContext) -> None:
        take_action(state, self.firer)
        if not self.second and is_efficient(state, self.firer):
            state.group = state.group._replace(second_shot=self.firer.id)
        self.shoot(state, context, "anti-tank")

    def shoot(self, state: State, context: OrderContext, rule: str) -> None:
        firer, target = self.firer, self.target
        if self.second:
            context.emit("efficiency", "ak.event.second-shot", piece=firer.id)
        bearing = target.id, firer.id, state.scenario.grid.offset(target.at, firer.at)
        state.this_turn = state.this_turn._replace(bearings=(*state.this_turn.bearings, bearing))
        roll = context.roll(
            2, "ak.roll.anti-tank", modifiers=self.modifiers, side=firer.side, pieces=[firer.id]
        )
        total = roll.total + total_of(self.modifiers)
        result = self._result(total)
        who = {"side": firer.side, "piece": firer.id, "target": target.id, "hex": name(target.at)}
        context.emit(rule, "ak.event.anti-tank", **who, total=total, result=result)
        if result == "destroyed":
            eliminate(state, context, target, "anti-tank")
        elif result == "step":
            _hit(state, context, target)
        fire.after_firing(state, context, [firer])

    def _result(self, total: int) -> str:
        if total >= self.destroys_on:
            return "destroyed"
        return "step" if total >= self.step_on else "miss"


def plan_anti_tank(state: State, target: Piece, firer: Piece) -> AntiTankFire:
    second = state.group.second_shot == firer.id
    if second:
        require_active(state, firer)
    elif firer.spent and _is_denied_a_second_shot(state, firer):
        raise Refusal("command", "ak.refusal.not-efficient", piece=firer.id)
    else:
        require_actor(state, firer)
    require_bearing(state, firer, target)
    return aim(state, target, firer, second=second)


def is_efficient(state: State, piece: Piece) -> bool:
    efficient = piece.nation.counts_as in state.scenario.rules.efficient
    return efficient and piece.type.kind == "tank" and piece.steps == 2


def _is_denied_a_second_shot(state: State, tank: Piece) -> bool:
    """Whether the tank has fired once, and would be efficient but for the scenario."""
    nation = tank.nation.counts_as
    return (
        nation not in state.scenario.rules.efficient
        and state.scenario.nations[nation].efficient
        and (tank.type.kind, tank.steps) == ("tank", 2)
        and tank.id in state.group.active
        and any(firer == tank.id for _, firer, _ in state.this_turn.bearings)
    )


def require_bearing(state: State, firer: Piece, target: Piece) -> None:
    """Refuse a unit whose anti-tank fire cannot be brought on the target."""
    if target.side == firer.side or not target.at or target.aboard or target.type.armour is None:
        raise Refusal("anti-tank", "ak.refusal.not-armour", target=target.id)
    fire.require_target(state, target.at, firer.side, "anti-tank")
    gun = firer.type.anti_tank
    fire.require_range(state, firer, target.at, firer.strength(gun), gun.range, "anti-tank")
    fire.require_spotted(state, firer, target.at)


def aim(state: State, target: Piece, firer: Piece, *, second: bool) -> AntiTankFire:
    """Work out a shot that is known to be legal."""
    charts = state.scenario.charts
    distance = state.scenario.grid.distance(firer.at, target.at)
    reasons = {
        "adjacent": distance <= 1,
        "far": distance > charts.values["anti-tank-far-beyond"],
        "opportunity": state.phase == "opportunity",
        **fire.ground_advantage(state, target.at, [firer]),
        "night": state.night,
        "sandstorm": state.weather.sandstorm,
        "crossfire": _is_crossfire(state, target, firer),
    }
    strength = fire.total_strength([firer], [firer.strength(firer.type.anti_tank)])
    modifiers = (
        Modifier("ak.modifier.strength", strength),
        Modifier("ak.modifier.armour", -(target.type.armour or 0)),
        *charts.modifiers("anti-tank", reasons),
    )
    needs = charts.values["anti-tank-step-on"], charts.values["anti-tank-destroys-on"]
    return AntiTankFire(firer, target, modifiers, *needs, second)


def _is_crossfire(state: State, target: Piece, firer: Piece) -> bool:
    bearing = state.scenario.grid.offset(target.at, firer.at)
    return any(
        shot_at == target.id and by != firer.id and far_apart(bearing, earlier)
        for shot_at, by, earlier in state.this_turn.bearings
    )


def far_apart(first: Offset, second: Offset) -> bool:
    """Whether two bearings differ by 120 degrees or more: the cosine is -1/2 or less."""
    product = dot(first, second)
    return product < 0 and 4 * product**2 >= dot(first, first) * dot(second, second)


def _hit(state: State, context: OrderContext, target: Piece) -> None:
    lose_steps(state, context, target, "anti-tank")
    for survivor in state.survivors([target.id]):
        morale.check(state, context, survivor, 2)
    if (survivor := state.pieces[target.id]).at and survivor.state == "good":
        state.put(survivor._replace(state="disrupted"))
        context.emit("anti-tank", "ak.event.shaken-by-hit", piece=target.id)
