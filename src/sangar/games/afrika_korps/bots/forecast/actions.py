"""What each unit of a forecast does when it is activated: it recovers, assaults, moves or fires."""

import numpy as np

from sangar.games.afrika_korps.bots.forecast.copies import (
    CHOICE,
    NO_POST,
    RECOVERY,
    SECOND_SHOT,
    SHOT,
    Copies,
)
from sangar.games.afrika_korps.bots.forecast.hexes import RANGES, Array
from sangar.games.afrika_korps.bots.forecast.odds import COVERS, GOOD_ORDER, IS_DEMORALISED, LINES
from sangar.games.afrika_korps.rules.charts import at_most

_MARCH, _FOR_POINTS, _WHEN_LATE, _TO_HUNT, _TO_EXIT = 0.24, 0.065, 0.57, 0.16, 0.9
"""What a turn's march is worth. Like the weights below, these are in the steps of `Weights`."""
_ARRIVING, _STAYING, _DUG_IN = 0.5, 0.035, 0.1
_TROOP_FIRE, _ARMOUR_FIRE = 0.65, 0.88
_TROOP_DANGER, _ARMOUR_DANGER, _RIDER_DANGER = 0.25, 1.05, 0.7
_ASSAULT_RISK, _ASSAULT_FOR_GROUND = 0.58, 0.32
_RECOVERING = 0.19
_UNDER = np.array([float(at_most(total - 1)) for total in range(14)])
_LEAST_SHOT = 0.02
_GOOD_SHOT = 0.9
_TURNS_TO_FIGHT = 2
_MOST_AT_STAKE = 4
_NEAR_ENOUGH = 2
"""For a unit whose goal already has a guard."""
_CONTACT = 12
"""Further than this from any enemy, a unit marches without weighing its hexes."""
_ALIGHTING = 6
_STAY, _ADVANCES = 0, slice(1, 4)
"""A mover's places: to stay, a whole and a half march, an attack, and a retreat."""
_BARRED = 100


class Activation:
    """Some units of one side, each in one copy. Every array here is by actor, or ends in that."""

    def __init__(self, copies: Copies, side: int, chosen: Array | None = None) -> None:
        c, b, army = copies, copies.battle, copies.battle.armies[side]
        self.c, self.b, self.side = c, b, side
        is_fresh = ~c.is_spent[army] & (c.variant[army] > 0)
        self.actors = np.flatnonzero(is_fresh if chosen is None else is_fresh & chosen)
        self.actors += army.start * c.count
        self.units, self.copy = np.divmod(self.actors, c.count)
        self.variant, self.at = c.variant.take(self.actors), c.at.take(self.actors)
        self._friends, self._foes = c.occupants(side), c.occupants(1 - side)
        self._row = self.copy * b.size
        self.is_engaged = self._foes.take(self._row + self.at) > 0
        self.enemies = e = c.enemies(side, self._friends)
        self._enemy_at, self._targets = e.at.take(self.copy, 1), e.as_target.take(self.copy, 1)
        self._pairs = self._enemy_at + self.at * b.size
        self._shots = self._targets + c.as_firer(self.variant * ~self.is_engaged)
        self._shots += c.lines.to.take(self._pairs)
        self._values = c.odds.worth.take(self._shots) * e.worth
        self.shot = self._values.max(0, initial=0)
        self._is_free = np.ones(len(self.actors), bool)

    def act(self) -> None:
        c, b = self.c, self.b
        self._post: Array = np.full(len(self.actors), NO_POST)
        if c.turn == b.state.turn:
            self._post = c.plans.post.take(self.actors)
        self._goal = c.goal.take(self.actors)
        self._hex = c.hex_of(self._goal, self.units, self.at)
        self._boldness = np.exp2(c.plans.boldness.take(self.actors))
        self._apart = c.lines.apart.take(self._pairs)
        self._nearest = self._apart.min(0)
        self._set_haste()
        self._go_to_posts()
        self._recover()
        self._assault()
        self._march()
        self.fire()

    def fire(self, *, at_movers: bool = False) -> None:
        """Direct fire at a unit that has moved is opportunity fire, which has two shots."""
        c, odds = self.c, self.c.odds
        firers = np.flatnonzero(self._is_free & (self.shot > _LEAST_SHOT))
        best = self._values.take(firers, 1).argmax(0)
        attacks = odds.shots.take(self._shots[best, firers]).astype(np.intp)
        targets = (best + self.b.armies[1 - self.side].start) * c.count + self.copy[firers]
        actors, is_anti_tank = self.actors[firers], attacks >= odds.anti_tank
        again = c.variants.shoots_twice.take(self.variant[firers]) & is_anti_tank
        if at_movers:
            again |= ~is_anti_tank & c.has_moved.take(targets)
        dice = np.append(c.dice(SHOT, actors), c.dice(SECOND_SHOT, actors[again]))
        c.strike(np.append(targets, targets[again]), np.append(attacks, attacks[again]), dice)
        c.is_spent.put(actors, True)
        c.is_exposed.put(actors, True)

    def _take(self, wanted: Array) -> Array:
        """The places of those that are wanted and have yet to act. They now have."""
        places = np.flatnonzero(wanted & self._is_free)
        self._is_free[places] = False
        return places

    def _set_haste(self) -> None:
        """What a turn's march is worth to each, and how near its goal is near enough."""
        c, b, goal = self.c, self.b, self._goal
        self._pace = b.pace.take(self.variant)
        turns = b.turns_between(self._pace, self.at, self._hex)
        stakes = np.append(np.minimum(b.stake, _MOST_AT_STAKE), [0, 0, 0])
        last = np.append(b.last_turn, [0, 0, 0]).take(goal)
        is_leaving, guard = goal == b.exit, self._friends.take(self._row + self._hex)
        last = np.where(is_leaving, b.exit_turn.take(self.units), last)
        spare = last - c.turn + 1 - turns
        exits = b.exit_worth.take(self.units) * c.variants.steps.take(self.variant)
        self._stake = np.where(is_leaving, _TO_EXIT * exits, stakes.take(goal)) * (spare >= 0)
        self._is_held = self._foes.take(self._row + self._hex) > 0
        spare = np.maximum(spare - _TURNS_TO_FIGHT * self._is_held, 0)
        rate = _MARCH + self._stake * (_FOR_POINTS + _WHEN_LATE / (1 + spare))
        self._rate = np.where(goal == b.hunt, _TO_HUNT, rate * (goal != b.wait)) * self._boldness
        self._is_manned = (guard > 0) & (guard != self.units + 1) & ~self._is_held & ~is_leaving
        stand_off = b.stand_off.take(self.units) * (self._is_held | self._is_manned)
        self._radius = np.maximum(stand_off, _NEAR_ENOUGH * self._is_manned)

    def _go_to_posts(self) -> None:
        c = self.c
        has_post = self._post != NO_POST
        if not has_post.any():
            return
        going = self._take(has_post & (self._post != self.at))
        starts, ends = self.at[going], self._post[going]
        storms = (self._foes.take(self._row[going] + ends) > 0) & (c.lines.apart[starts, ends] == 1)
        c.is_assaulting.put(self.actors[going], storms)
        self._arrive(going, np.where(storms, ends, self._short_of_enemies(going, ends)))
        is_riding = c.variants.is_riding.take(c.variant.take(self.actors))
        alighting = np.flatnonzero(has_post & is_riding & ~c.plans.stays_aboard.take(self.actors))
        self._alight(alighting)
        self._is_free &= ~(has_post & is_riding)

    def _alight(self, places: Array) -> None:
        actors = self.actors[places]
        self.c.variant.put(actors, self.b.afoot.take(self.units[places]))
        self.c.is_spent.put(actors, True)

    def _recover(self) -> None:
        c, b, v = self.c, self.b, self.c.variants
        state = v.state.take(self.variant)
        self._alight(self._take((state > GOOD_ORDER) & v.is_riding.take(self.variant)))
        shaken = self._take((state > GOOD_ORDER) & (self.shot < _RECOVERING))
        actors, variant, at = self.actors[shaken], self.variant[shaken], self.at[shaken]
        is_entrenched = b.is_entrenched.take(at) & ~v.is_vehicle.take(variant)
        chance = _UNDER.take(v.morale.take(variant) + is_entrenched, mode="clip")
        rallies = c.dice(RECOVERY, actors) < chance
        c.variant.put(actors, variant - rallies)
        c.is_spent.put(actors, True)
        gain = (v.health.take(variant - 1) - v.health.take(variant)) * (rallies - chance)
        worth = (b.worth * b.sign).take(self.units[shaken])
        c.luck += np.bincount(self.copy[shaken], gain * worth, c.count)
        broken = shaken[~rallies & ~is_entrenched & (state[shaken] == IS_DEMORALISED)]
        lines = c.lines.back.take(self._pairs[:, broken]) + self.variant[broken] * LINES
        fire = c.odds.worth.take(self.enemies.as_firer[:, self.copy[broken]] + lines)
        fleeing = broken[fire.any(0) | self.is_engaged[broken]]
        rear = b.rear.take(self.units[fleeing])
        ends = b.end_of_move(self._pace[fleeing], self.at[fleeing], rear, 0).astype(np.intp)
        c.move(self.actors[fleeing], self._short_of_enemies(fleeing, ends))
        c.remove(self.actors[fleeing[v.is_gun.take(self.variant[fleeing])]])

    def _assault(self) -> None:
        """Into the next hex, or on the enemies in its own."""
        c, b, v, e = self.c, self.b, self.c.variants, self.enemies
        can_enter = v.can_assault.take(self.variant) & (self._post == NO_POST)
        can_enter &= ~((self.at == self._hex) & (self._goal < b.hunt) & ~self._is_manned)
        is_able = np.where(self.is_engaged, v.is_fit.take(self.variant), can_enter)
        near = np.flatnonzero(self._is_free & is_able & (self._nearest <= 1))
        variant, hexes = self.variant[near], self._enemy_at[:, near]
        defenders = e.variant[:, self.copy[near]]
        cover = self._targets[:, near] // RANGES % COVERS
        risk = _ASSAULT_RISK * b.worth.take(self.units[near]) / np.sqrt(self._boldness[near])
        gains = c.odds.given[variant, defenders] * e.worth / (1 + cover / 2)
        gains -= c.odds.taken[variant, defenders] * risk
        gains += _ASSAULT_FOR_GROUND * self._rate[near] * (hexes == self._hex[near])
        gains -= _BARRED * (self._apart[:, near] != self._nearest[near])
        best, each = gains.argmax(0), np.arange(len(near))
        attacks = c.odds.shots.take(self._shots[best, near])
        shot = c.odds.harm[attacks, defenders[best, each]] * e.worth[best, 0]
        rest = np.where(self._apart[self._values[:, near].argmax(0), near] > 1, self.shot[near], 0)
        goes = gains[best, each] > np.maximum(shot * (1 + v.shoots_twice.take(variant)), rest)
        going, ends = near[goes], hexes[best, each][goes]
        self._is_free[going] = False
        c.is_assaulting.put(self.actors[going], True)
        c.is_spent.put(self.actors[going], True)
        enters = ends != self.at[going]
        c.move(self.actors[going[enters]], ends[enters])

    def _short_of_enemies(self, places: Array, ends: Array) -> Array:
        """A move that would end on the enemy, or in a ditch, stops a hex short or is not made."""
        c, b, starts, rows = self.c, self.b, self.at[places], self._row[places]
        blocked = np.nonzero(self._foes.take(rows + ends))
        before = np.broadcast_to(starts, ends.shape)[blocked]
        ends[blocked] = b.step_towards(ends[blocked], before)
        if b.has_ditches:
            is_vehicle = c.variants.is_vehicle.take(self.variant[places])
            ends = np.where(is_vehicle & (b.opens[self.side].take(ends) > c.turn), starts, ends)
        return np.where(self._foes.take(rows + ends), starts, ends)

    def _march(self) -> None:
        c, b, v = self.c, self.b, self.c.variants
        is_able = v.is_fit.take(self.variant) & b.can_move.take(self.variant) & ~self.is_engaged
        is_able &= (self._post == NO_POST) & (self.shot < _GOOD_SHOT * self._boldness)
        movers = np.flatnonzero(self._is_free & is_able)
        places, hexes = self._places(movers)
        is_there = c.lines.apart.take(places * b.size + hexes) <= self._radius[movers]
        turns = b.turns_between(self._pace[movers], places, hexes) * ~is_there
        arriving = _ARRIVING * self._stake[movers] * ~self._is_manned[movers]
        values = (places == hexes) * arriving - turns * self._rate[movers]
        cover = c.cover(self.variant[movers], self.at[movers], c.digging.take(self.actors[movers]))
        values[_STAY] += self.shot[movers] + _STAYING + _DUG_IN * cover
        close = np.flatnonzero(self._nearest[movers] <= _CONTACT)
        values[:, close] += self._exchanges(movers[close], places[:, close])
        best = values.argmax(0), np.arange(len(movers))
        goes = places[best] != self.at[movers]
        self._is_free[movers[goes]] = False
        self._arrive(movers[goes], places[best][goes])
        self._alight_if_due(movers, is_there[best])

    def _places(self, movers: Array) -> tuple[Array, Array]:
        """The five hexes that each weighs, and the hex that it is making for from each."""
        c, b, e, units = self.c, self.b, self.enemies, self.units[movers]
        at, pace, goal = self.at[movers], self._pace[movers], self._goal[movers]
        pairs = e.variant.take(self.copy[movers], 1) + self.variant[movers] * len(c.variants.steps)
        lure = c.odds.edge.take(pairs) * e.worth / (self._apart.take(movers, 1) + np.float32(4))
        quarry = np.where(lure.any(0), self._enemy_at[lure.argmax(0), movers], at)
        hexes, is_leaving = np.where(goal == b.hunt, quarry, self._hex[movers]), goal == b.exit
        is_short = (c.dice(CHOICE, self.actors[movers]) < 0.5) & ~is_leaving
        ends = [at, *(b.end_of_move(pace, at, hexes, part) for part in (0, 1))]
        # One that is leaving neither attacks nor retreats, but tries to go round by either flank.
        for other, corner in zip((quarry, b.rear.take(units)), b.corners, strict=True):
            end = np.where(is_leaving, corner.take(units), other)
            ends.append(b.end_of_move(pace, at, end, is_short))
        places = self._short_of_enemies(movers, np.array(ends))
        return places, np.where(is_leaving, b.nearest_exit(units, places), hexes)

    def _alight_if_due(self, movers: Array, is_there: Array) -> None:
        """Riders get down if they have not moved. Foot also do at their goal, or near the enemy."""
        c, b, v = self.c, self.b, self.c.variants
        rides = v.is_riding.take(c.variant.take(self.actors[movers]))
        rides &= self._goal[movers] != b.exit
        riders = movers[rides]
        at = c.at.take(self.actors[riders])
        nearest = c.lines.apart.take(self._enemy_at[:, riders] + at * b.size).min(0)
        is_foot = ~v.is_gun.take(b.afoot.take(self.units[riders]))
        has_arrived = is_foot & (is_there[rides] | (nearest <= _ALIGHTING))
        self._alight(riders[has_arrived | (at == self.at[riders])])

    def _exchanges(self, movers: Array, places: Array) -> Array:
        """The fire that each could give from each place in the next turn, less what it draws."""
        c, b, v, e = self.c, self.b, self.c.variants, self.enemies
        variant, actors = self.variant[movers], self.actors[movers]
        stays = places == self.at[movers]
        digging, is_exposed = c.digging.take(actors) * stays, c.is_exposed.take(actors) & stays
        pairs = self._enemy_at.take(movers, 1)[:, None] + places * b.size
        shots = (self._targets.take(movers, 1) + c.as_firer(variant))[:, None]
        fire = c.odds.worth.take(shots + c.lines.to.take(pairs))
        fire = (fire * e.worth[:, None]).max(0)
        shots = e.as_firer.take(self.copy[movers], 1)[:, None] + c.lines.back.take(pairs)
        shots += c.as_target(variant, places, digging, is_exposed)
        danger = c.odds.worth.take(shots).sum(0)
        is_closed, is_last = v.is_closed.take(variant), c.turn == b.state.scenario.turns
        caution = np.where(is_closed, _ARMOUR_DANGER, _TROOP_DANGER)
        caution = np.where(v.is_riding.take(variant), _RIDER_DANGER, caution)
        caution *= b.worth.take(self.units[movers]) / self._boldness[movers] / (1 + is_last)
        values = fire * np.where(is_closed, _ARMOUR_FIRE, _TROOP_FIRE) * (not is_last)
        values -= danger * caution
        values[_ADVANCES] -= _BARRED * ((danger[_ADVANCES] > 0) & ~v.is_led.take(variant))
        return np.asarray(values)

    def _arrive(self, places: Array, ends: Array) -> None:
        c, b, units = self.c, self.b, self.units[places]
        actors = self.actors[places]
        c.move(actors, ends)
        leaves = (self._goal[places] == b.exit) & (ends == b.nearest_exit(units, ends))
        actors = actors[leaves & (b.exit_turn.take(units) >= c.turn)]
        c.exited.put(actors, c.variants.steps.take(c.variant.take(actors)))
        c.remove(actors)
