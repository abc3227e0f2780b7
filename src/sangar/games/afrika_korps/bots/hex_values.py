"""Weighs every hex in which a piece could stop: its march, its fire, its danger and its company."""

from collections.abc import Container

import numpy as np

from sangar.bots import Advice
from sangar.core import Order
from sangar.games.afrika_korps.bots.evaluation import Contact, Evaluation, because
from sangar.games.afrika_korps.bots.firepower import chance_over
from sangar.games.afrika_korps.bots.maps import Pathfinder, Reach, Values
from sangar.games.afrika_korps.bots.missions import Mission
from sangar.games.afrika_korps.rules.charts import POINT
from sangar.games.afrika_korps.rules.command import may_command
from sangar.games.afrika_korps.rules.fieldworks import is_entrenched, mine_dice
from sangar.games.afrika_korps.rules.hexes import Hex, name
from sangar.games.afrika_korps.rules.morale import own_morale
from sangar.games.afrika_korps.rules.pieces import Piece
from sangar.games.afrika_korps.rules.salt_marsh import chance_of_wreck, must_test
from sangar.games.afrika_korps.rules.state import State

AT_ITS_POST = 20.0
"""More than all the other terms."""
_MINE = 0.25
"""The steps that each die for mines takes, shaken morale included."""
_STRAIGHT = 0.01
_BLOCKING = 0.4
"""What a truck is worth as a guard, beside a combat unit."""
_ON_THE_WAY_OUT = 0.2
"""What fire is worth to a unit that is leaving the map or breaching."""


class HexValues:
    """What each hex of a reach is worth to one piece, term by term."""

    def __init__(self, evaluation: Evaluation, piece: Piece, reach: Reach) -> None:
        state = evaluation.state
        self.state, self.evaluation, self.piece, self.reach = state, evaluation, piece, reach
        self._weights = evaluation.weights
        self.mission = evaluation.mission(piece)
        self.terms: dict[str, Values] = {}
        self._culprits: dict[str, list[tuple[Contact, Values]]] = {}
        self._fresh_fire: Values | None = None
        self._ahead = min(self._weights.horizon, evaluation.turns_left - 1)
        self._profile = evaluation.profile(piece)
        self._step = evaluation.step_worth(piece)
        if post := evaluation.plan.posts.get(piece.id):
            apart = evaluation.map.distances(post).take(reach.indexes)
            # The next hex will do if the post is barred, but staying will not.
            self.terms["post"] = AT_ITS_POST * (apart == 0) + AT_ITS_POST / 4 * (apart == 1)
            self.terms["post"][0] *= post == piece.at

    def total(self) -> Values:
        total: Values = sum(self.terms.values(), np.zeros(len(self.reach.hexes)))
        return total

    def weigh_all(self) -> "HexValues":
        if self.mission.goal:
            self.weigh_march(self.turns_to_go(self.piece, self.mission))
        self.weigh_fire()
        self.weigh_objectives()
        self.weigh_company()
        if self._profile.surrender == "demands":
            self._weigh_demands()
        return self

    def turns_to_go(self, mover: Piece, mission: Mission) -> Values:
        pathfinder = self.evaluation.pathfinders.of(mover.type)
        costs = costs_to(pathfinder, mission).take(self.reach.indexes)
        if mission.radius:
            costs = np.maximum(costs - mission.radius * pathfinder.clear_cost, 0)
        if len(mission.goal) == 1:  # of equal ways, take the straightest
            costs += _STRAIGHT * pathfinder.map.straight(mission.goal[0]).take(self.reach.indexes)
        return costs / ((mover.type.move or 1) * POINT)

    def weigh_march(self, turns: Values) -> None:
        speed = max(self.piece.type.move / 3, 1) ** self._weights.speed_exponent
        self.terms["march"] = turns * (-self.mission.rate * speed)

    def weigh_fire(self) -> None:
        """The fire that the unit could give from each hex, and that it would draw there."""
        evaluation, piece, indexes = self.evaluation, self.piece, self.reach.indexes
        profile, apart = self._profile, evaluation.map.distances(piece.at).item
        stride = evaluation.map.distances(piece.at).take(indexes).max()
        targets, threats, movers = [], [], []
        looks_ahead = piece.type.is_transport
        for contact in evaluation.near(piece.at, stride):
            gap = apart(contact.hex_index) - stride
            ours, theirs = profile[contact.profile], contact.profile[profile]
            aims = ours and self._ahead and gap <= ours.range
            fears = theirs and gap <= theirs.range + contact.profile.stride * looks_ahead
            if not aims and not fears:
                continue
            lines = contact.lines.take(indexes)
            if ours and aims:
                table = ours.from_close_hex if contact.is_concealed else ours.from_hex
                targets.append((contact, table.take(lines)))
            if theirs and gap <= theirs.range:
                threats.append((contact, theirs.at_hex.take(lines)))
            if theirs and contact.profile.stride and self._ahead and looks_ahead:
                movers.append((contact, theirs.after_move.take(lines)))
        self._weigh_targets(targets)
        self._weigh_threats(threats, movers)

    def _weigh_targets(self, targets: list[tuple[Contact, Values]]) -> None:
        if targets:
            w, busy = self._weights, self.mission.kind in ("exit", "breach")
            weight = w.armour_fire if self.piece.type.is_vehicle else w.troop_fire
            self._culprits["fire"] = targets = [(c, fire * self._prize(c)) for c, fire in targets]
            best = np.maximum.reduce([fire for _, fire in targets])
            self.terms["fire"] = best * (weight * self._ahead * (_ON_THE_WAY_OUT if busy else 1))

    def _prize(self, target: Contact) -> float:
        enemy, w = target.piece, self._weights
        if target.profile.stride < 2 or target.is_concealed or enemy.digging:
            return target.prize
        return target.prize * (w.vehicle_stays if enemy.type.is_vehicle else w.foot_stays)

    def _weigh_threats(
        self, threats: list[tuple[Contact, Values]], movers: list[tuple[Contact, Values]]
    ) -> None:
        if not threats and not movers:
            return
        w, kind, piece = self._weights, self.piece.type, self.piece
        weight = w.armour_danger if kind.is_closed else w.troop_danger
        weight = (w.truck_danger if kind.is_transport else weight) * self.evaluation.caution
        weight *= self._step * self.mission.caution
        # A loaded carrier is too good a target to be passed over.
        weight /= 1 if kind.is_transport else 1 + w.comrades * self._comrades()
        if threats:
            fire = np.array([steps for _, steps in threats])
            now = [weight * c.threat * (not c.piece.spent) for c, _ in threats]
            later = [weight * c.threat * self._ahead for c, _ in threats]
            self._fresh_fire = np.dot(now, fire)
            danger = np.dot(later, fire) + w.fresh_danger * self._fresh_fire
            self.terms["danger"], self._culprits["danger"] = -self._protected(danger), threats
        if movers:
            weight *= w.truck_approach_danger
            each = [weight * c.threat * (1 - c.piece.spent / 2) for c, _ in movers]
            danger = np.dot(each, [steps for _, steps in movers])
            self.terms["approach"], self._culprits["approach"] = -self._protected(danger), movers
        if piece.at and threats and self.state.is_engaged(piece):
            self.terms["danger"][0] *= w.engaged
        elif piece.at and threats and self.evaluation.is_unspotted(piece.at):
            self.terms["danger"][0] *= w.concealment

    def _comrades(self) -> int:
        piece, pieces = self.piece, self.state.pieces
        return sum(
            mate.type.is_combat and mate.type.is_closed == piece.type.is_closed
            for id in self.state.group.active
            if id != piece.id and (mate := pieces[id]).at and not mate.aboard
        )

    def _protected(self, danger: Values) -> Values:
        piece, place = self.piece, self.reach.place
        if piece.type.is_troops:
            for hex in (place.keys() & self.state.entrenchments) | {self.reach.hexes[0]}:
                danger[place[hex]] *= self.evaluation.protection(piece, hex)
        return danger

    def _weigh_demands(self) -> None:
        """A tank may demand a surrender as soon as it is next to the hex."""
        evaluation, asked, found = self.evaluation, self.state.this_turn.asked, []
        for contact in evaluation.contacts:
            enemy = contact.piece
            if contact.profile.surrender == "yields" and enemy.id not in asked:
                beside = evaluation.map.distances(enemy.at).take(self.reach.indexes) <= 1
                prize = evaluation.step_worth(enemy) * enemy.steps * contact.confidence
                found.append((contact, beside * prize * chance_over(own_morale(enemy) + 1)))
        if found:
            self.terms["surrender"] = np.sum([prizes for _, prizes in found], axis=0)
            self._culprits["surrender"] = found

    def weigh_objectives(self) -> None:
        gains = None
        for hex in self.evaluation.plan.stakes:
            if hex in self.reach.place and (gain := standing_on(self.evaluation, self.piece, hex)):
                gains = np.zeros(len(self.reach.hexes)) if gains is None else gains
                gains[self.reach.place[hex]] = gain
        if gains is not None:
            self.terms["objective"] = gains

    def weigh_company(self) -> None:
        """Cover, keeping with the team, and not crowding a hex."""
        state, piece, w, reach = self.state, self.piece, self._weights, self.reach
        map, active = self.evaluation.map, state.group.active
        self.terms["cover"] = cover = map.covered.take(reach.indexes) * w.cover
        if self._ahead and piece.type.is_troops and not piece.aboard:
            dug = 2 if piece.at in state.entrenchments else piece.digging
            shells = 1 + w.digging_under_shells * self.evaluation.plan.shelling
            cover[0] += w.digging_lost * dug * shells
        team = state.survivors(self.evaluation.plan.teams.get(piece.id, ()))
        goal, mission = self.mission.goal, self.evaluation.mission
        settled = {
            mate.at
            for mate in team
            if mate.spent and mate.id != piece.id and mate.type.is_unit and mate.id in active
            if mate.state == "good" and mission(mate).goal == goal
        }
        if settled and self._ahead:
            apart = np.maximum.reduce([map.distances(hex).take(reach.indexes) for hex in settled])
            weight = w.armour_cohesion if piece.type.is_vehicle else w.cohesion
            self.terms["team"] = np.maximum(apart - 1, 0) * -weight
        elif piece.id not in state.group.led and self._ahead and self.mission.kind != "hold":
            leaders = [p.at for p in team if p.id != piece.id and may_command(state, p, piece)]
            if leaders:
                apart = map.distances(leaders[0]).take(reach.indexes)
                self.terms["leader"] = np.maximum(apart - 1, 0) * -w.leaderless
        if piece.type.is_combat or piece.type.is_soft:
            self._weigh_crowding()

    def _weigh_crowding(self) -> None:
        piece = self.piece
        w, danger, place = self._weights, self.terms.get("danger"), self.reach.place
        shelling = w.crowding + w.crowding_under_shells * self.evaluation.plan.shelling
        self.terms["crowding"] = crowding = np.zeros(len(place))
        for hex in place.keys() & self.state.stacks.keys():
            others = spoilt = 0
            for other in self.state.stacks[hex]:
                if other.type.is_combat and other.id != piece.id and not other.aboard:
                    others += other.type.is_soft and piece.type.is_soft
                    spoilt += other.dug_in or is_entrenched(self.state, other)
            # One unit without cover costs all those in its hex theirs.
            is_covered = piece.type.is_troops and (
                hex == piece.at or hex in self.state.entrenchments
            )
            under_fire = 0 if danger is None else w.crowding_under_fire * danger.item(place[hex])
            cost = others * (shelling * others * self._step - under_fire)
            crowding[place[hex]] = -cost - (0 if is_covered else spoilt * w.digging_lost)

    def cost_of(self, path: tuple[Hex, ...]) -> float:
        """The opportunity fire, mines and marsh on a path."""
        state, piece, w = self.state, self.piece, self._weights
        cost, place = 0.0, self.reach.place
        if self._fresh_fire is not None:
            fire = self._fresh_fire.item
            weight = w.armour_passing if piece.type.is_vehicle else w.troop_passing
            weight = w.truck_passing if piece.type.is_transport else weight
            cost += weight * max([fire(place[hex]) for hex in path if hex in place], default=0)
        penalties = self.evaluation.pathfinders.of(piece.type).penalties
        for hex in path:
            if hex in penalties:
                cost += w.hazard * self._step * hazard(state, piece, hex)
        return cost

    def exposure(self, place: int) -> float:
        """What a move to a hex would gain by waiting until the enemy is spent."""
        w, fire = self._weights, self._fresh_fire
        gain = 0 if fire is None else fire.item(place) - fire.item(0) / 2
        index = self.reach.indexes.item(place)
        coming = leaving = 0.0
        for enemy in self.evaluation.near(self.reach.hexes[place]):
            if not enemy.piece.spent and enemy.profile.stride > 2 and not enemy.piece.digging:
                line = enemy.lines.item(index)
                if table := enemy.profile[self._profile]:
                    coming = max(coming, table.after_move.item(line) * enemy.threat)
                if table := self._profile[enemy.profile]:
                    leaving = max(leaving, table.from_hex.item(line) * enemy.prize)
        return gain + w.waiting_for_movers * coming * self._step + w.waiting_for_targets * leaving

    def chief_enemy(self, term: str, place: int) -> str | None:
        """The known enemy that adds most to a term in a hex, if any does."""
        known = [
            each for each in self._culprits.get(term, ()) if each[0].piece.id in self.state.pieces
        ]
        contact, steps = max(known, key=lambda each: each[1][place], default=(None, None))
        return contact.piece.id if contact and steps is not None and steps[place] else None

    def reason(self, order: Order[State], place: int) -> Advice:
        """From the term that gains most on staying."""
        piece, mission, hex = self.piece, self.mission, self.reach.hexes[place]
        gains = {key: each.item(place) - each.item(0) for key, each in self.terms.items()}
        gains["post"] = 0  # what the hex offers says more than that a search chose it
        term = max(gains, key=gains.__getitem__)
        facts: dict[str, object] = {"piece": piece.id, "hex": name(hex)}
        if gains[term] <= 0:
            term = "tested"
        elif term == "march":
            term = mission.kind
            facts |= {"goal": name(mission.goal[0]), "enemy": mission.quarry}
        elif term == "objective":
            term = "guard" if is_ours(self.evaluation, hex) else "capture"
        elif term in self._culprits:
            sign = -1 if term in ("danger", "approach") else 1
            contact, _ = max(
                self._culprits[term], key=lambda c: sign * (c[1].item(place) - c[1].item(0))
            )
            facts["enemy"] = contact.piece.id
        if facts.get("enemy") and facts["enemy"] not in self.state.pieces:
            term = "unseen" if term in ("danger", "approach") else "search"
        return because(order, term, **facts)


def costs_to(pathfinder: Pathfinder, mission: Mission) -> Values:
    """From each hex. A hunt's goal changes every turn, so open ground is measured straight."""
    if mission.kind in ("hunt", "search") and not pathfinder.barred:
        return np.asarray(pathfinder.map.distances(mission.goal[0]) * pathfinder.clear_cost, float)
    return pathfinder.paths_to(mission.goal, mission.avoiding).costs


def hazard(state: State, unit: Piece, hex: Hex) -> float:
    """The steps that mines and marsh in the hex are likely to take."""
    wreck = float(chance_of_wreck(state, hex)) if must_test(state, unit, hex) else 0
    return _MINE * mine_dice(state, unit, hex) + wreck * unit.steps


def is_ours(evaluation: Evaluation, hex: Hex) -> bool:
    state = evaluation.state
    return evaluation.plan.stakes[hex].is_guarded or state.control.get(hex) == evaluation.side


def standing_on(
    evaluation: Evaluation, unit: Piece, hex: Hex, leaving: Container[str] = ()
) -> float:
    """What it gains by standing on a hex that scores and that needs it."""
    state = evaluation.state
    w, stake = evaluation.weights, evaluation.plan.stakes.get(hex)
    if stake is None:
        return 0
    others = [u for u in state.units(hex, unit.side) if u.id != unit.id and not u.demoralised]
    others = [other for other in others if other.id not in leaving]
    guard = stake.value * stake.threat * w.guard * (1 if unit.type.is_combat else _BLOCKING)
    if any(other.type.is_combat >= unit.type.is_combat for other in others):
        if state.enemies_in(hex, unit.side):
            return guard / len(others) / 2
        is_weak = all(other.steps == 1 or other.state != "good" for other in others)
        return guard * w.second_guard * is_weak
    if is_ours(evaluation, hex):
        return guard
    return stake.value * w.capture * unit.type.is_combat
