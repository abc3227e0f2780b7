"""The fire fight as one side sees it: who bears on whom, and what each target is worth."""

from functools import cached_property
from typing import NamedTuple

from sangar.games.afrika_korps.bots.appraisal import Appraisal
from sangar.games.afrika_korps.bots.missions import points_at_stake
from sangar.games.afrika_korps.bots.regular.gunnery import Arc, Duel, Form, arc, circle, forms
from sangar.games.afrika_korps.bots.regular.stance import Stance
from sangar.games.afrika_korps.bots.worth import Victim, own_worth, step_worth, victim
from sangar.games.afrika_korps.rules.fire import is_contested
from sangar.games.afrika_korps.rules.hexes import Hex, Offset
from sangar.games.afrika_korps.rules.morale import morale
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.positions import is_entrenched
from sangar.games.afrika_korps.rules.state import State

COVER = 0.62
"""Roughly what is left of fire after one shift, or one off the dice."""
_EMPTY_TRUCK = 0.25
_STACKMATE = 0.45
"""What each other soft unit in its hex adds to the worth of direct fire on one."""
_CLEARING = 0.5
_LEADER = 0.7
_PROWL = 7
"""The most hexes that armour is expected to come in one move."""


def with_crossfire(worth: float) -> float:
    """Roughly, for anti-tank fire: it trebles a poor chance, and adds less to a good one."""
    return worth and worth + min(2 * worth, 1.6)


class Contact(NamedTuple):
    """An enemy unit that one of ours could hurt, or be hurt by."""

    enemy: Piece
    arc: Arc
    level: int
    """The enemy's height."""
    duel: Duel
    weight: float


class Field:
    """It holds good for any draft of the position in which no piece has changed."""

    def __init__(self, state: State, side: str, stance: Stance) -> None:
        scenario = state.scenario
        self.state, self.side, self.ground = state, side, scenario.ground
        self.stance = stance
        self.turns_left = scenario.turns - state.turn + 1
        self.form = forms(scenario).of
        self.sight = scenario.visibility(state.turn)
        self._victims: dict[Hex, tuple[Victim, ...]] = {}
        self._offence: dict[str, float] = {}
        self._weights: dict[str, tuple[float, bool]] = {}
        self._attention: dict[str, float] = {}

    @cached_property
    def view(self) -> Appraisal:
        return Appraisal(self.state, self.side)

    @cached_property
    def enemies(self) -> list[tuple[Piece, Form]]:
        return self._units(self.state.scenario.enemy_of[self.side])

    @cached_property
    def friends(self) -> list[tuple[Piece, Form]]:
        return self._units(self.side)

    @cached_property
    def hexes(self) -> list[Hex]:
        """Those with enemy units that can be fired on."""
        held = dict.fromkeys(enemy.at for enemy, _ in self.enemies)
        ours = {friend.at for friend, _ in self.friends}
        return [hex for hex in held if hex not in ours]

    def victims(self, hex: Hex) -> tuple[Victim, ...]:
        if hex not in self._victims:
            state = self.state
            self._victims[hex] = tuple(
                victim(piece, self.step_worth(piece), morale(state, piece))
                for piece in state.enemies_in(hex, self.side)
            )
        return self._victims[hex]

    def step_worth(self, piece: Piece) -> float:
        if not piece.type.is_unit:
            return _LEADER
        if piece.type.kind == "truck" and not self.state.passengers(piece):
            return _EMPTY_TRUCK * step_worth(self.state, piece)
        return step_worth(self.state, piece)

    def load(self, unit: Piece) -> float:
        """By how much a carrier's passengers multiply the duels against it."""
        if not unit.type.is_transport:
            return 1
        return self.step_worth(unit) / own_worth(unit)

    def stake(self, hex: Hex) -> float:
        """By how much harm done in a hex counts for more, since it clears a hex that scores."""
        points = points_at_stake(self.state.scenario).get(hex, 0)
        return 1 + _CLEARING * points / (1 + self.turns_left)

    def targets(self, unit: Piece, stride: int) -> list[Contact]:
        """The enemies that it could fire on from within `stride` hexes of where it is."""
        form, ground, found = self.form(unit), self.ground, []
        reach, distance = min(form.reach, self.sight), ground.grid.distance
        first, last = unit.at - 101 * (reach + stride), unit.at + 101 * (reach + stride)
        for enemy, other in self.enemies if reach else ():
            if not first <= enemy.at <= last:
                continue
            if (duel := form[other]) and distance(unit.at, enemy.at) <= reach + stride:
                weight, hidden = self._weight(enemy)
                close = self.state.scenario.charts.values["spotting-concealed"]
                seen_from = arc(ground, enemy.at, min(reach, close) if hidden else reach)
                if weight:
                    found.append(Contact(enemy, seen_from, ground.level(enemy.at), duel, weight))
        return found

    def threats(self, unit: Piece, stride: int) -> list[Contact]:
        """The enemies that could fire on it within `stride` hexes of where it is."""
        form, ground, load, found = self.form(unit), self.ground, self.load(unit), []
        for enemy, other in self.enemies:
            reach = min(other.reach, self.sight)
            if (duel := other[form]) and ground.grid.distance(unit.at, enemy.at) <= reach + stride:
                weight = load * (0.3 if is_contested(self.state, enemy.at) else 1)
                bears = arc(ground, enemy.at, reach)
                found.append(Contact(enemy, bears, ground.level(enemy.at), duel, weight))
        return found

    def prowlers(self, unit: Piece, stride: int) -> list[Contact]:
        """The armour that has yet to move, and would have the better of it if it came up."""
        form, ground, found = self.form(unit), self.ground, []
        for enemy, other in self.enemies:
            if enemy.type.is_closed and not enemy.spent and enemy.state == "good":
                edge = max(other[form], default=0) - max(form[other], default=0) / 2
                reach = other.reach + min(enemy.type.move, _PROWL) - 1
                if edge > 0 and ground.grid.distance(enemy.at, unit.at) <= reach + stride:
                    near = circle(ground, enemy.at, reach)
                    found.append(Contact(enemy, near, 0, (0, edge), self.load(unit)))
        return found

    def bearings(self, enemy: Piece, but: Piece) -> list[Offset]:
        """Where our other anti-tank guns that bear on an enemy stand, as seen from it."""
        return [
            self.ground.grid.offset(enemy.at, friend.at)
            for friend, _ in self.friends
            if friend.type.anti_tank.range and friend.state == "good" and friend.id != but.id
            if arc(self.ground, enemy.at, friend.type.anti_tank.range)[friend.at]
        ]

    def offence(self, unit: Piece) -> float:
        """Roughly what its best shot is worth, from where it stands."""
        if unit.id not in self._offence:
            self._offence[unit.id] = self.best_target(self.targets(unit, 0), unit.at)
        return self._offence[unit.id]

    def best_target(self, targets: list[Contact], hex: Hex) -> float:
        level, most = self.ground.levels.get(hex, 0), 0.0
        for _, bears, height, duel, weight in targets:
            worth = duel[bears[hex]] * weight
            if worth > most:
                most = max(most, worth * COVER) if height > level else worth
        return most

    def attention(self, threat: Contact) -> float:
        """The worth of all the targets that an enemy has now."""
        enemy = threat.enemy
        if enemy.id not in self._attention:
            form, bears = self.form(enemy), threat.arc
            self._attention[enemy.id] = sum(
                duel[apart]
                for friend, other in self.friends
                if (apart := bears[friend.at]) and (duel := form[other])
            )
        return self._attention[enemy.id]

    def works(self, unit: Piece) -> float:
        """What its diggings or its entrenchment leave of the fire on it."""
        if is_entrenched(self.state, unit):
            return COVER**2
        return COVER if unit.dug_in else 1

    def _units(self, side: str) -> list[tuple[Piece, Form]]:
        army, form = self.state.army(side), self.form
        return [(piece, form(piece)) for piece in army if piece.type.is_unit and not piece.aboard]

    def _weight(self, enemy: Piece) -> tuple[float, bool]:
        """What its place makes of the duels against it, and whether it lies hidden."""
        if enemy.id not in self._weights:
            stack, works = self.state.stacks[enemy.at], self.works(enemy)
            wadi = enemy.at in self.ground.wadi
            weight = self.load(enemy) * works * (COVER if wadi else 1)
            if enemy.type.armour is None:
                weight *= 1 + _STACKMATE * (sum(p.type.is_soft for p in stack) - 1)
            if enemy.at in self.state.scenario.scoring_hexes:
                weight *= 1 + 2 / (1 + self.turns_left)
            if is_contested(self.state, enemy.at):
                weight *= 0.3
            hidden = (wadi or works < 1) and not any(piece.exposed for piece in stack)
            self._weights[enemy.id] = weight, hidden
        return self._weights[enemy.id]
