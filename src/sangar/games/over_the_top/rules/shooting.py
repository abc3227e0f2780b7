"""A volley: one unit's fire at one enemy unit."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple, TypeAlias

from sangar.core import Message, OrderContext, Plan, Refusal, odds
from sangar.games.over_the_top.rules import victory
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.casualties import KILLS_ON, take_losses
from sangar.games.over_the_top.rules.cover import cover_for, hits_lost
from sangar.games.over_the_top.rules.measuring import BASE, Point, distance2, gap, nearest, within
from sangar.games.over_the_top.rules.scenario import HouseRules
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.rules.state import (
    Fired,
    State,
    require_enemy,
    require_fit,
    require_phase,
)
from sangar.games.over_the_top.rules.terrain import Piece
from sangar.games.over_the_top.rules.type_list import UnitType, Weapon


class Shot(NamedTuple):
    """A weapon, and the numbers of the figures whose fire it takes. The first one aims."""

    weapon: Weapon
    figures: Sequence[int]


class Firers:
    """One unit taking aim at another. It does not ask whose turn it is."""

    def __init__(self, state: State, unit: Unit, target: Unit) -> None:
        self._state = state
        self._unit = unit
        self._target = target
        self._sight = Sight(state.ground, unit.figures + target.figures)
        self._spent = {n for fired in state.fired if fired.unit == unit.id for n in fired.figures}

    def shots(self, named: Sequence[Weapon] = ()) -> list[Shot]:
        """What fires when these kinds are named, or when none are."""
        shots, crewing = [], set[int]()
        for weapon, crew in self._unit.crews():
            if named and weapon not in named:
                continue
            shot = Shot(weapon, crew)
            if able := self._can_fire(shot):
                shots.append(shot)
            if able or named:
                crewing.update(crew)
        if not named or self._unit.weapon in named:
            own = self._unit.weapon
            rifles = (Shot(own, (n,)) for n in range(self._unit.strength) if n not in crewing)
            shots += filter(self._can_fire, rifles)
        return shots

    def refusal(self, weapon: Weapon | None, named: Sequence[Weapon]) -> Refusal:
        """Why no weapon of this kind can fire; with None, why nothing at all can."""
        unit, crews = self._unit, self._unit.crews()
        busy = {n for kind, crew in crews if kind in named for n in crew}
        held = [Shot(kind, crew) for kind, crew in crews]
        held += [Shot(unit.weapon, (n,)) for n in range(unit.strength) if n not in busy]
        if weapon is not None:
            held = [shot for shot in held if shot.weapon == weapon]
            if not held:
                return Refusal("shooting", "ott.refusal.no-weapon", unit=unit.id, weapon=weapon.id)
        if all(shot.weapon.id in unit.used for shot in held):
            return Refusal("traits", "ott.refusal.used-up", unit=unit.id, weapon=held[0].weapon.id)
        unfired = [shot for shot in held if self._is_ready(shot)]
        if not unfired:
            code = "ott.refusal.weapon-fired" if weapon else "ott.refusal.all-fired"
            return Refusal("shooting", code, unit=unit.id, weapon=weapon and weapon.id)
        best = max(unfired, key=self._promise).weapon
        aimers = [unit.figures[shot.figures[0]] for shot in unfired if shot.weapon == best]
        return self._cannot_reach(best, aimers)

    def _promise(self, shot: Shot) -> tuple[bool, int]:
        """Ranks weapons by how nearly they can fire. Highest is one that lacks only sight."""
        weapon, figure = shot.weapon, self._unit.figures[shot.figures[0]]
        if weapon.range is None:
            return self._far_enough(weapon, figure), 0
        return within(figure, nearest(figure, self._target.figures), weapon.range), weapon.range

    def _cannot_reach(self, weapon: Weapon, aimers: list[Point]) -> Refusal:
        target = self._target
        gaps = [gap(figure, nearest(figure, target.figures)) for figure in aimers]
        params = {"target": target.id, "weapon": weapon.id}
        clear = [figure for figure in aimers if self._far_enough(weapon, figure)]
        if not clear:
            least = {"gap": floor(max(gaps)), "least": weapon.least_range}
            return Refusal("artillery", "ott.refusal.too-close", **params, **least)
        if any(self._near_enough(weapon, figure) for figure in clear):
            if weapon.indirect:
                return Refusal("artillery", "ott.refusal.unspotted", **params)
            return self._sight.refusal(clear, target.figures, target.id)
        most = {"gap": ceil(min(gaps)), "range": weapon.range}
        if min(gap(a, b) for a in self._unit.figures for b in target.figures) < min(gaps):
            return Refusal("shooting", "ott.refusal.firer-out-of-range", **params, **most)
        return Refusal("shooting", "ott.refusal.out-of-range", **params, **most)

    def _can_fire(self, shot: Shot) -> bool:
        if not self._is_ready(shot):
            return False
        weapon, figure = shot.weapon, self._unit.figures[shot.figures[0]]
        if weapon.least_range and not self._far_enough(weapon, figure):
            return False
        if weapon.indirect:
            return self._near_enough(weapon, figure) and self._spotted()
        return self._sight.sees_any(figure, self._target.figures, weapon.range)

    def _is_ready(self, shot: Shot) -> bool:
        return self._spent.isdisjoint(shot.figures) and shot.weapon.id not in self._unit.used

    def _far_enough(self, weapon: Weapon, figure: Point) -> bool:
        closest = nearest(figure, self._target.figures)
        return distance2(figure, closest) >= (weapon.least_range + BASE) ** 2

    def _near_enough(self, weapon: Weapon, figure: Point) -> bool:
        reach = weapon.range
        return reach is None or within(figure, nearest(figure, self._target.figures), reach)

    def _spotted(self) -> bool:
        targets = self._target.figures
        friends = self._state.army(self._unit.side)
        # The nearest is the likeliest to see it.
        for friend in sorted(friends, key=lambda friend: distance2(friend.figures[0], targets[0])):
            sight = Sight(self._state.ground, friend.figures + targets)
            if any(sight.sees_any(figure, targets) for figure in friend.figures):
                return True
        return False


Pool: TypeAlias = tuple[tuple[Weapon, int], ...]
"""How many dice each kind of weapon rolls, in rolling order.

Armour counts as the target's cover, so here the weapons that pierce it are those that ignore cover.
"""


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
        notes += self._trait_notes()
        return [*notes, Message("ott.note.kills-on", {"need": KILLS_ON}, "shooting")]

    def _trait_notes(self) -> list[Message]:
        armoured, weapons = self.target.bought.type.armour, [weapon for weapon, _ in self.pool]
        unhindered = [weapon.id for weapon in weapons if weapon.ignores_cover]
        listed = {
            "ott.note.pierces": unhindered if armoured else [],
            "ott.note.ignores-cover": unhindered if self.cover else [],
            "ott.note.one-use": [weapon.id for weapon in weapons if weapon.one_use],
        }
        return [Message(code, {"weapons": ids}, "traits") for code, ids in listed.items() if ids]

    def _cover_note(self) -> Message:
        if self.target.bought.type.armour:
            return Message("ott.note.armour", {"lost": self.hits_lost}, "traits")
        if self.cover is None:
            return Message("ott.note.no-cover", {}, "cover")
        code = "ott.note.cover-dice" if self.dice_lost else "ott.note.cover-hits"
        params = {"kind": self.cover.kind.id, "class": self.cover.grade.id}
        return Message(code, params | {"lost": self.dice_lost or self.hits_lost}, "cover")

    def execute(self, state: State, context: OrderContext) -> None:
        unit, target = self.unit, self.target
        state.fired += (Fired(unit.id, target.id, self.figures),)
        state.expose(unit)
        if used := {shot.weapon.id: None for shot in self.shots if shot.weapon.one_use}:
            state.put(unit._replace(used=(*unit.used, *used)))
        scored = [
            context.roll(
                dice, f"ott.roll.{weapon.id}", weapon.hits_on, side=unit.side, pieces=[unit.id]
            ).successes
            for weapon, dice in self.pool
        ]
        hits = sum(scored)
        sure = sum(n for n, (arm, _) in zip(scored, self.pool, strict=True) if arm.ignores_cover)
        who = {"unit": unit.id, "target": target.id}
        context.emit("shooting", "ott.event.shoots", **who, hits=hits, figures=list(self.figures))
        stopped = min(hits - sure, self.hits_lost)
        if stopped and target.bought.type.armour:
            context.emit("traits", "ott.event.armour", unit=target.id, lost=stopped)
        elif self.cover and (stopped or self.dice_lost):
            code = "ott.event.cover-dice" if self.dice_lost else "ott.event.cover-hits"
            context.emit("cover", code, kind=self.cover.kind.id, lost=stopped or self.dice_lost)
        kills = roll_to_kill(context, unit, hits - stopped)
        emit_losses(context, "shooting", target, kills, self.odds())
        take_losses(state, context, target, kills, unit.figures)
        victory.end_if_destroyed(state, context)


def roll_to_kill(context: OrderContext, unit: Unit, hits: int) -> int:
    return context.roll(hits, "ott.roll.kill", KILLS_ON, side=unit.side, pieces=[unit.id]).successes


def emit_losses(
    context: OrderContext, rule: str, unit: Unit, kills: int, chances: odds.Counts
) -> None:
    """The event keeps what was to be expected, in hundredths, to reckon each side's luck."""
    code = "ott.event.loses" if kills else "ott.event.unharmed"
    expected = _hundredths(tuple((n, p.numerator, p.denominator) for n, p in chances.items()))
    context.emit(rule, code, unit=unit.id, lost=min(kills, unit.strength), expected=expected)


@lru_cache(maxsize=8192)
def _hundredths(chances: tuple[tuple[int, int, int], ...]) -> int:
    """The mean of the odds, in hundredths. They come as integers, which hash quickly."""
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
    cover = cover_for(state.scenario.terrain, target, unit.figures)
    return volley_of(state, unit, target, shots, cover)


def volley_of(
    state: State, unit: Unit, target: Unit, shots: Sequence[Shot], cover: Piece | None
) -> Volley:
    weapons = tuple([shot.weapon for shot in shots])
    pool, lost_hits, lost_dice = dice_against(
        weapons, hits_lost(cover), state.scenario.rules, target.bought.type
    )
    return Volley(unit, target, tuple(shots), cover, pool, lost_hits, lost_dice)


@lru_cache(maxsize=4096)
def dice_against(
    weapons: tuple[Weapon, ...], cover: int, rules: HouseRules, target: UnitType
) -> tuple[Pool, int, int]:
    """The dice to roll, the hits that cover will take off, and the dice that it took off."""
    if target.armour:
        weapons = tuple(replace(arm, ignores_cover=arm.pierces_armour) for arm in weapons)
    if not target.takes_cover:
        cover = target.armour
    dice = dict.fromkeys(sorted(weapons, key=lambda weapon: weapon.place), 0)
    for weapon in weapons:
        dice[weapon] += weapon.dice
    lost_dice = 0
    if rules.cover_removes == "shots" and not target.armour:
        for weapon in sorted(dice, key=lambda weapon: -weapon.hits_on):
            lost = 0 if weapon.ignores_cover else min(cover - lost_dice, dice[weapon])
            dice[weapon] -= lost
            lost_dice += lost
        cover = 0
    return tuple((weapon, count) for weapon, count in dice.items() if count), cover, lost_dice


@lru_cache(maxsize=8192)
def kill_odds(pool: Pool, lost_hits: int, strength: int) -> odds.Counts:
    return odds.capped(_kills(pool, lost_hits), strength)


@lru_cache(maxsize=2048)
def _kills(pool: Pool, lost_hits: int) -> odds.Counts:
    def with_hits(hits: odds.Counts, *, sure: bool) -> odds.Counts:
        for weapon, dice in pool:
            if weapon.ignores_cover == sure:
                hits = odds.added(hits, odds.successes(dice, odds.chance_of(weapon.hits_on)))
        return hits

    left = odds.reduced(with_hits(odds.NONE, sure=False), lost_hits)
    return odds.confirmed(with_hits(left, sure=True), odds.chance_of(KILLS_ON))
