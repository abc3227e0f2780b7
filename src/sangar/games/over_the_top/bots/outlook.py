"""What it is worth to a unit to stand somewhere, with both armies taken into account.

Values are in figures, as in `might`.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from heapq import nsmallest
from math import dist
from typing import NamedTuple

from sangar.games.over_the_top.bots.ground import Eye, cover_of, same_ground, slowing_between
from sangar.games.over_the_top.bots.might import Might, clash, fire_worth, might_of
from sangar.games.over_the_top.bots.posts import LOBS_FROM, Post, closest, outline_of
from sangar.games.over_the_top.bots.weights import Temper
from sangar.games.over_the_top.bots.worth import enemy_edge, turns_left
from sangar.games.over_the_top.rules.army import Unit
from sangar.games.over_the_top.rules.charge import CHARGE
from sangar.games.over_the_top.rules.measuring import BASE, Point, centre, moved, nearest
from sangar.games.over_the_top.rules.movement import MOVE
from sangar.games.over_the_top.rules.scenario import Scenario
from sangar.games.over_the_top.rules.state import State
from sangar.games.over_the_top.rules.terrain import MEDIUM

_WATCHED = 8
"""Only so many of the nearest units of each side are reckoned with, however large the armies."""
_MOST_CARE = 1.2
_IF_IT_CHARGES = 0.7
_STEP = 120
_SPREAD = 160
"""How much nearer than their middles two units' nearest men may be."""
_LOBS = LOBS_FROM + _SPREAD / 4


class Foe(NamedTuple):
    unit: Unit
    might: Might
    post: Post
    eyes: tuple[Eye, Eye]
    moved: list[Eye]
    """Where it could look from after a move."""
    pace: int
    threats: dict[tuple[Might, Post, float], float]


@lru_cache(maxsize=64)
def _foe(ground: Scenario, unit: Unit, might: Might, post: Post, edge: str, _turn: int) -> Foe:
    """It stands still while our units move one by one, so its threats are kept for the turn."""
    pace = MOVE - slowing_between(ground, post.at, post.at)
    step = _STEP * pace // MOVE
    ahead = step if edge == "north" else -step
    moves = [Eye(ground, moved(post.at, by)) for by in ((0, ahead), (step, 0), (-step, 0))]
    eyes = Eye(ground, post.left), Eye(ground, post.right)
    return Foe(unit, might, post, eyes, moves, pace, {})


class Outlook:
    """The battle as the side to act sees it."""

    def __init__(self, state: State, temper: Temper) -> None:
        self.state = state
        self.temper = temper
        self.ground = same_ground(state.scenario)
        self._foes: dict[str, Foe] = {}
        self._posts: dict[str, Post] = {}
        self._middles = {u.id: outline_of(u.figures)[0] for u in state.units.values() if u.figures}

    @cached_property
    def care(self) -> float:
        """How much the enemy's next blow counts. The stronger side can afford an even exchange."""
        state, temper = self.state, self.temper
        if state.second_sequence and turns_left(state) == 1:
            return 0
        ours, theirs = (
            sum(might_of(state, unit).losses[-1] for unit in army)
            for army in (state.army(state.side), state.enemies(state.side))
        )
        nerve = min(max(theirs / ours, 0.3), _MOST_CARE)
        return (temper.care_second if state.second_sequence else temper.care_first) * nerve

    def nearest(self, to: Unit, units: Sequence[Unit], count: int = _WATCHED) -> list[Unit]:
        at = self._middles[to.id]
        return nsmallest(count, units, key=lambda unit: dist(at, self._middles[unit.id]))

    def middle(self, unit: Unit) -> Point:
        return self._middles[unit.id]

    def post(self, unit: Unit) -> Post:
        if unit.id not in self._posts:
            enemies = self.nearest(unit, self.state.enemies(unit.side), 1)
            firer = self.middle(enemies[0]) if enemies else enemy_edge(self.state, unit.side)
            cover = cover_of(self.ground, unit.figures, firer)
            self._posts[unit.id] = Post(*outline_of(unit.figures), cover)
        return self._posts[unit.id]

    def foe(self, unit: Unit) -> Foe:
        if unit.id not in self._foes:
            state, post = self.state, self.post(unit)
            might, edge = might_of(state, unit), state.edges[unit.side]
            self._foes[unit.id] = _foe(self.ground, unit, might, post, edge, state.turn)
        return self._foes[unit.id]

    def threat(self, foe: Foe, friend: Unit) -> float:
        might, post = might_of(self.state, friend), self.post(friend)
        key = might, post, self.temper.if_it_moves
        if (threat := foe.threats.get(key)) is None:
            threat = foe.threats[key] = self.exchange(might, post, foe)[2]
        return threat

    def exchange(
        self, might: Might, post: Post, foe: Foe, unit: Unit | None = None
    ) -> tuple[float, float, float]:
        """What a volley and a charge from here would gain, and what the foe could do next."""
        _, theirs, where, _, moves, pace, _ = foe
        fire, threat, cover = self.volleys(might, post, foe, unit)
        apart = dist(post.at, where.at)
        charge = charged = 0.0
        if apart <= pace + CHARGE + BASE + _SPREAD:
            gap, start, aim = closest(post, where[:3])
            if gap <= pace + CHARGE:
                slows = slowing_between(self.ground, start, aim)
                if gap <= CHARGE - slows and fire:
                    dealt, taken, *_ = clash(might, theirs, where.cover)
                    charge = max(dealt - taken, 0)
                if gap <= pace + CHARGE - slows:
                    dealt, taken, *_ = clash(theirs, might, cover)
                    charged = _IF_IT_CHARGES * max(dealt - taken, 0)
        if theirs.broken:
            return fire, charge, 0
        lobs = apart >= _LOBS
        if threat < (after := fire_worth(theirs, (0, 0), lobs, cover, might)):
            ahead, east, west = moves
            if band := ahead.band(post.at):
                band = min(band, east.band(post.at), west.band(post.at))
                after = fire_worth(theirs, (band, band), lobs, cover, might)
            if after > threat:
                threat += self.temper.if_it_moves * (after - threat)
        return fire, charge, threat + charged

    def volleys(
        self, might: Might, post: Post, foe: Foe, unit: Unit | None
    ) -> tuple[float, float, int]:
        """Ours, the foe's from where it stands, and our cover from it; judged by the ends alone."""
        at, left, right, cover = post
        _, theirs, where, (one, other), _, _, _ = foe
        # The nearest band cannot be bettered, so two of them spare the other two looks.
        a, d = one.band(left), other.band(right)
        b, c = (one.band(right), other.band(left)) if a or d else (0, 0)
        lobs = dist(at, where.at) >= _LOBS
        return (
            fire_worth(might, (a if a < c else c, b if b < d else d), lobs, where.cover, theirs),
            fire_worth(theirs, (a if a < b else b, c if c < d else d), lobs, cover, might),
            cover,
        )


class Prospects:
    """One unit's view of the places that it might go to."""

    def __init__(self, outlook: Outlook, unit: Unit) -> None:
        state = outlook.state
        self._outlook = outlook
        self._might = might_of(state, unit)
        friends = outlook.nearest(unit, [u for u in state.army(unit.side) if u.id != unit.id])
        foes = map(outlook.foe, outlook.nearest(unit, state.enemies(unit.side)))
        focus = outlook.temper.focus
        self._foes = [
            (foe, sum(outlook.threat(foe, friend) ** focus for friend in friends)) for foe in foes
        ]
        self._enemies = [foe.post.at for foe, _ in self._foes] or [enemy_edge(state, unit.side)]
        self._main_body = centre([*map(outlook.middle, friends or [unit])])
        self._care = outlook.care
        self._attacks = state.phase == "movement"

    def cover(self, figures: Sequence[Point]) -> int:
        return cover_of(self._outlook.ground, figures, nearest(figures[0], self._enemies))

    def post(self, figures: tuple[Point, ...]) -> Post:
        return Post(*outline_of(figures), self.cover(figures))

    def worth(self, post: Post, unit: Unit | None = None) -> float:
        """With the unit as it would stand there, the outlook may take a closer look."""
        might, exchange, temper = self._might, self._outlook.exchange, self._outlook.temper
        focus, own_skin = temper.focus, temper.own_skin
        best_fire = best_charge = danger = 0.0
        for foe, other_targets in self._foes:
            fire, charge, threat = exchange(might, post, foe, unit)
            if fire > best_fire:
                best_fire = fire
            if charge > best_charge:
                best_charge = charge
            danger += (other_targets + threat**focus) ** (1 / focus) + own_skin * threat
        shelter = (temper.firing_cover if best_fire else temper.cover) * post.cover * might.strength
        best_fire *= 1 + temper.fire_from_cover * (post.cover - MEDIUM.hits_lost)
        attack = best_fire + temper.charge * best_charge if self._attacks else best_fire / 2
        astray = temper.together * might.strength * dist(post.at, self._main_body) / MOVE
        return attack + shelter - self._care * danger - astray
