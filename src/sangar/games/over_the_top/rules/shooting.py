"""A volley: one unit's fire at one enemy unit."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from sangar.core import Message, OrderContext, Plan, Refusal, odds
from sangar.games.over_the_top.rules import victory
from sangar.games.over_the_top.rules.army import (
    ARTILLERY,
    MACHINE_GUN,
    RIFLE,
    SNIPER,
    WEAPONS,
    Unit,
    Weapon,
)
from sangar.games.over_the_top.rules.casualties import KILLS_ON, take_losses
from sangar.games.over_the_top.rules.cover import hits_lost, unit_cover
from sangar.games.over_the_top.rules.firers import Firers, Shot
from sangar.games.over_the_top.rules.scenario import HouseRules
from sangar.games.over_the_top.rules.state import (
    Fired,
    State,
    require_enemy,
    require_fit,
    require_phase,
)
from sangar.games.over_the_top.rules.terrain import Piece

WORST_FIRST = (ARTILLERY, RIFLE, MACHINE_GUN, SNIPER)

Pool: TypeAlias = tuple[tuple[Weapon, int], ...]
"""How many dice each kind of weapon rolls, in rolling order."""


@dataclass(frozen=True, slots=True)
class Volley(Plan[State]):
    unit: Unit
    target: Unit
    shots: tuple[Shot, ...]
    cover: Piece | None
    pool: Pool
    hits_lost: int
    dice_lost: int

    @property
    def figures(self) -> tuple[int, ...]:
        """The numbers of the figures that fire."""
        return tuple(sorted(n for shot in self.shots for n in shot.figures))

    def odds(self) -> odds.Counts:
        return kill_odds(self.pool, self.hits_lost, self.target.strength)

    def effect(self) -> Fraction:
        return Fraction(1) - self.odds().get(0, 0)

    def outcome(self, key: Hashable) -> Message:
        return Message("ott.outcome.kills", {"kills": key})

    def notes(self) -> list[Message]:
        firing = {"firing": len(self.figures), "strength": self.unit.strength}
        notes = [Message("ott.note.firing", firing, "shooting")]
        for weapon, dice in self.pool:
            params = {"weapon": weapon.id, "dice": dice, "need": weapon.hits_on}
            notes.append(Message("ott.note.weapon", params, "army"))
        notes.append(self._cover_note())
        return [*notes, Message("ott.note.kills-on", {"need": KILLS_ON}, "shooting")]

    def _cover_note(self) -> Message:
        if self.cover is None:
            return Message("ott.note.no-cover", {}, "cover")
        code = "ott.note.cover-dice" if self.dice_lost else "ott.note.cover-hits"
        params = {"kind": self.cover.kind.id, "class": self.cover.grade.id}
        return Message(code, params | {"lost": self.dice_lost or self.hits_lost}, "cover")

    def execute(self, state: State, context: OrderContext) -> None:
        unit, target = self.unit, self.target
        state.fired += (Fired(unit.id, target.id, self.figures),)
        state.expose(unit)
        hits = sum(
            context.roll(
                dice, f"ott.roll.{weapon.id}", weapon.hits_on, side=unit.side, pieces=[unit.id]
            ).successes
            for weapon, dice in self.pool
        )
        who = {"unit": unit.id, "target": target.id}
        context.emit("shooting", "ott.event.shoots", **who, hits=hits, figures=list(self.figures))
        stopped = min(hits, self.hits_lost)
        if self.cover and (stopped or self.dice_lost):
            code = "ott.event.cover-dice" if self.dice_lost else "ott.event.cover-hits"
            context.emit("cover", code, kind=self.cover.kind.id, lost=stopped or self.dice_lost)
        kills = roll_to_kill(context, unit, hits - stopped)
        tell_losses(context, "shooting", target, kills, self.odds())
        take_losses(state, context, target, kills, unit.figures)
        victory.end_if_destroyed(state, context)


def roll_to_kill(context: OrderContext, unit: Unit, hits: int) -> int:
    return context.roll(hits, "ott.roll.kill", KILLS_ON, side=unit.side, pieces=[unit.id]).successes


def tell_losses(
    context: OrderContext, rule: str, unit: Unit, kills: int, chances: odds.Counts
) -> None:
    """The event keeps what was to be expected, in hundredths, to reckon each side's luck."""
    code = "ott.event.loses" if kills else "ott.event.unharmed"
    expected = _hundredths(tuple((n, p.numerator, p.denominator) for n, p in chances.items()))
    context.emit(rule, code, unit=unit.id, lost=min(kills, unit.strength), expected=expected)


@lru_cache(maxsize=8192)
def _hundredths(chances: tuple[tuple[int, int, int], ...]) -> int:
    """Fractions are slow both to add and to hash, so they come taken apart."""
    return round(100 * odds.mean({n: Fraction(p, q) for n, p, q in chances}))


def plan_volley(state: State, unit: Unit, target: Unit, named: Sequence[Weapon] = ()) -> Volley:
    require_phase(state, "shooting")
    require_fit(state, unit)
    require_enemy(unit, target, "shooting")
    if any(fired.unit == unit.id and fired.target == target.id for fired in state.fired):
        raise Refusal("shooting", "ott.refusal.second-volley", unit=unit.id, target=target.id)
    firers = Firers(state, unit, target)
    shots = firers.shots(named)
    for weapon in named:
        if all(shot.weapon != weapon for shot in shots):
            raise firers.refusal(weapon, named)
    if not shots:
        raise firers.refusal(None, named)
    cover = unit_cover(state.scenario.terrain, target.figures, unit.figures)
    return volley_of(state, unit, target, shots, cover)


def volley_of(
    state: State, unit: Unit, target: Unit, shots: Sequence[Shot], cover: Piece | None
) -> Volley:
    weapons = tuple([shot.weapon for shot in shots])
    pool, lost_hits, lost_dice = dice_against(weapons, hits_lost(cover), state.scenario.rules)
    return Volley(unit, target, tuple(shots), cover, pool, lost_hits, lost_dice)


@lru_cache(maxsize=4096)
def dice_against(
    weapons: tuple[Weapon, ...], cover: int, rules: HouseRules
) -> tuple[Pool, int, int]:
    """The dice to roll, the hits that cover will take off, and the dice that it took off."""
    dice = dict.fromkeys(WEAPONS.values(), 0)
    for weapon in weapons:
        dice[weapon] += weapon.dice
    lost_dice = 0
    if rules.cover_removes == "shots":
        for weapon in WORST_FIRST:
            lost = min(cover - lost_dice, dice[weapon])
            dice[weapon] -= lost
            lost_dice += lost
        cover = 0
    return tuple((weapon, count) for weapon, count in dice.items() if count), cover, lost_dice


@lru_cache(maxsize=8192)
def kill_odds(pool: Pool, lost_hits: int, strength: int) -> odds.Counts:
    return odds.capped(_kills(pool, lost_hits), strength)


@lru_cache(maxsize=2048)
def _kills(pool: Pool, lost_hits: int) -> odds.Counts:
    hits = odds.NONE
    for weapon, dice in pool:
        hits = odds.added(hits, odds.successes(dice, odds.chance_of(weapon.hits_on)))
    return odds.confirmed(odds.reduced(hits, lost_hits), odds.chance_of(KILLS_ON))
