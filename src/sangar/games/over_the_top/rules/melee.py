"""The fight that follows a charge."""

from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from sangar.core import Message, Modifier, OrderContext, odds, total_of
from sangar.games.over_the_top.rules import victory
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.casualties import KILLS_ON, take_losses
from sangar.games.over_the_top.rules.cover import cover_for, is_solid
from sangar.games.over_the_top.rules.fall_back import FALL_BACK, shifted
from sangar.games.over_the_top.rules.measuring import Vector, scaled
from sangar.games.over_the_top.rules.shooting import emit_losses, roll_to_kill
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.type_list import UnitType

HITS_ON = 4
FALL_BACK_ON_A_TIE = 50
MOUNTED_DICE = 2
"""For each figure, when it rides down a unit in the open."""

Result: TypeAlias = Literal["won", "even", "lost"]


class Attacks(NamedTuple):
    """The dice that one unit rolls in a melee."""

    dice: int
    modifiers: tuple[Modifier, ...]
    stopped: int = 0
    """The hits that the enemy's armour cancels."""
    rides_down: bool = False

    @property
    def need(self) -> int:
        # A 1 always misses and a 6 always hits.
        return min(max(HITS_ON - total_of(self.modifiers), 2), 6)


class Melee(NamedTuple):
    """A melee between two units, as they stood before the charge."""

    charger: Unit
    defender: Unit
    charger_attacks: Attacks
    defender_attacks: Attacks
    hits_kill: bool

    def charger_losses(self) -> odds.Counts:
        return _loss_odds(self.defender_attacks, self.hits_kill, self.charger.strength)

    def defender_losses(self) -> odds.Counts:
        return _loss_odds(self.charger_attacks, self.hits_kill, self.defender.strength)

    def result(self, taken: int, dealt: int) -> Result:
        """The result for the charger. A destroyed unit's opponent never falls back."""
        if taken == self.charger.strength:
            return "lost"
        if dealt == self.defender.strength or dealt > taken:
            return "won"
        return "even" if dealt == taken else "lost"

    def notes(self) -> list[Message]:
        notes = []
        for unit, attacks in self._sides():
            params = {"unit": unit.id, "dice": attacks.dice, "need": attacks.need}
            notes.append(Message("ott.note.attacks", params, "melee"))
            notes += [modifier.message("melee") for modifier in attacks.modifiers]
            if attacks.rides_down:
                notes.append(Message("ott.note.rides-down", {"dice": MOUNTED_DICE}, "traits"))
            if attacks.stopped:
                notes.append(Message("ott.note.armour", {"lost": attacks.stopped}, "traits"))
        if self.hits_kill:
            return [*notes, Message("ott.note.hits-kill", {}, "house-rules")]
        return [*notes, Message("ott.note.kills-on", {"need": KILLS_ON}, "melee")]

    def fight(self, state: State, context: OrderContext, line: Vector) -> None:
        """Fight it out, once the charger has come along `line` into contact."""
        charger, defender = state.units[self.charger.id], self.defender
        hits = []
        for (unit, attacks), enemy in zip(self._sides(), (defender, charger), strict=True):
            roll = context.roll(
                attacks.dice,
                "ott.roll.attack",
                attacks.need,
                attacks.modifiers,
                side=unit.side,
                pieces=[unit.id],
            )
            context.emit("melee", "ott.event.strikes", unit=unit.id, hits=roll.successes)
            if stopped := min(roll.successes, attacks.stopped):
                context.emit("traits", "ott.event.armour", unit=enemy.id, lost=stopped)
            hits.append(roll.successes - stopped)
        dealt = self._kill(context, hits[0], charger, defender, self.defender_losses())
        taken = self._kill(context, hits[1], defender, charger, self.charger_losses())
        take_losses(state, context, defender, dealt, charger.figures)
        take_losses(state, context, charger, taken, defender.figures)
        if not victory.end_if_destroyed(state, context):
            self._part(state, context, line, self.result(taken, dealt))

    def _sides(self) -> tuple[tuple[Unit, Attacks], ...]:
        return (self.charger, self.charger_attacks), (self.defender, self.defender_attacks)

    def _kill(
        self, context: OrderContext, hits: int, striker: Unit, victim: Unit, chances: odds.Counts
    ) -> int:
        kills = hits if self.hits_kill else roll_to_kill(context, striker, hits)
        emit_losses(context, "melee", victim, kills, chances)
        return min(kills, victim.strength)

    def _part(self, state: State, context: OrderContext, line: Vector, result: Result) -> None:
        charger, defender = state.units[self.charger.id], state.units[self.defender.id]
        if not charger.figures:
            return
        if result != "won":
            distance = FALL_BACK if result == "lost" else FALL_BACK_ON_A_TIE
            state.put(shifted(state, charger, scaled(line, -distance)))
            code = "ott.event.falls-back" if result == "lost" else "ott.event.melee-tied"
            context.emit("melee", code, unit=charger.id)
            return
        if defender.figures:
            state.put(shifted(state, defender, scaled(line, FALL_BACK)))
            context.emit("melee", "ott.event.falls-back", unit=defender.id)
        state.may_take_ground = charger.id


def melee_of(state: State, charger: Unit, defender: Unit) -> Melee:
    charging = [Modifier("ott.modifier.charging", 1)]
    cover = cover_for(state.scenario.terrain, defender, charger.figures)
    if is_solid(cover):
        charging.append(Modifier("ott.modifier.enemy-in-cover", -1))
    hits_kill = state.scenario.rules.melee_hits_kill
    riding = rides_down(charger.bought.type, defender.bought.type, in_cover=bool(cover))
    attacks = _attacks(charger, defender, charging, riding), _attacks(defender, charger, [])
    return Melee(charger, defender, *attacks, hits_kill)


def rides_down(charger: UnitType, defender: UnitType, *, in_cover: bool) -> bool:
    return charger.mounted and not in_cover and not defender.armour


def _attacks(unit: Unit, enemy: Unit, modifiers: list[Modifier], riding: bool = False) -> Attacks:
    if unit.bought.type.veteran:
        modifiers.append(Modifier("ott.modifier.veterans", 1))
    if unit.broken:
        modifiers.append(Modifier("ott.modifier.broken", -1))
    dice = unit.strength * (MOUNTED_DICE if riding else 1) + unit.leader
    return Attacks(dice, tuple(modifiers), enemy.bought.type.armour, riding)


@lru_cache(maxsize=4096)
def _loss_odds(attacks: Attacks, hits_kill: bool, strength: int) -> odds.Counts:
    return odds.capped(kills_of(attacks.dice, attacks.need, attacks.stopped, hits_kill), strength)


def kills_of(dice: int, need: int, stopped: int, hits_kill: bool) -> odds.Counts:
    """The chance of each number of kills, when so many hits are cancelled."""
    kills = Fraction(1) if hits_kill else odds.chance_of(KILLS_ON)
    if not stopped:
        return odds.successes(dice, odds.chance_of(need) * kills)
    return odds.confirmed(odds.reduced(odds.successes(dice, odds.chance_of(need)), stopped), kills)
