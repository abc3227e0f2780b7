"""Two bots on the public API, each built to exploit one weakness.

python benchmarks/ladder.py veteran benchmarks.sparring.over_the_top:Swarm crater-field
"""

from math import dist, inf

import sangar


class Swarm:
    """Keeps its army together, so that it meets a spread-out enemy one part at a time."""

    CHARGE_GAIN = 0.3
    """The least by which a charge's mean kills must pass its mean losses."""

    def choose(self, match: sangar.Match) -> str:
        position = sangar.position(match)
        if position.phase == "movement":
            return next(filter(None, self.moves(position)), "next")
        if position.phase == "initiative":
            return "second" if position.turn == position.turns else "first"
        orders = match.suggestions()
        if position.phase == "deployment":
            return self.deployment(position, orders)
        if position.phase == "edge":
            return orders[0]
        attacks = [(self.gain(match, position, order), order) for order in orders[:-1]]
        gain, attack = max(attacks, default=(0, "next"))
        return attack if gain > 0 else "next"

    def gain(self, match: sangar.Match, position, order: str) -> float:
        verb, *words = order.split()
        if verb == "shoot" and "with" not in words:
            kills = sum(kills * p for kills, p in match.preview(order).odds.items())
            return float(kills) * (1 + 3 / position.units[words[2]].count)
        if verb == "charge":
            odds = match.preview(order).odds.items()
            return float(sum((dealt - taken) * p for (taken, dealt), p in odds)) - self.CHARGE_GAIN
        return 0

    def deployment(self, position, orders: list[str]) -> str:
        def distance(order: str) -> float:
            x, y = order.split()[-1].split(",")
            return dist((float(x), float(y)), self.prize(position))

        return min(orders, key=distance)

    def prize(self, position) -> tuple[float, float]:
        middle = position.table[0] / 2, position.table[1] / 2
        best = max(
            position.objectives,
            key=lambda goal: (goal.points, -dist(goal.centre, middle)),
            default=None,
        )
        return best.centre if best else middle

    def moves(self, position):
        ours = [u for u in position.units.values() if u.side == position.to_act and u.figures]
        goals = self.share_out(position, ours)
        for unit in ours:
            goal = goals.get(unit.id) or self.meanwhile(position, unit)
            if goal and dist(goal, unit.centre) > 3:
                yield position.move_towards(unit.id, goal)

    def share_out(self, position, ours) -> dict[str, tuple[float, float]]:
        """The nearest unit to each objective, once it has no time to spare."""
        goals, free = {}, [unit for unit in ours if not unit.broken]
        for goal in sorted(position.objectives, key=lambda goal: -goal.points)[: len(free)]:
            unit = min(free, key=lambda unit: dist(unit.centre, goal.centre))
            free.remove(unit)
            if (
                dist(unit.centre, goal.centre) / (0.65 * unit.move)
                >= position.turns - position.turn
            ):
                goals[unit.id] = goal.centre
        return goals

    def meanwhile(self, position, unit) -> tuple[float, float] | None:
        gap, enemy = nearest_enemy(position, unit)
        if gap < 0.8 * reach_of(unit):
            return nearest_cover(position, unit)
        return enemy.centre if enemy and not position.objectives else self.prize(position)


class Lurker(Swarm):
    """Shoots from cover, or from beyond a rifle's range, and makes for the objectives only late."""

    CHARGE_GAIN = 1

    def meanwhile(self, position, unit) -> tuple[float, float] | None:
        gap, enemy = nearest_enemy(position, unit)
        if enemy and gap < reach_of(enemy) + 5 < reach_of(unit) - 5:
            return tuple(2 * a - b for a, b in zip(unit.centre, enemy.centre, strict=True))
        if gap > reach_of(unit) + unit.move:
            return self.prize(position)
        return nearest_cover(position, unit)


def reach_of(unit) -> float:
    return max(min(weapon.range or 90, 90) for weapon in unit.weapons)


def nearest_enemy(position, unit):
    enemies = [u for u in position.units.values() if u.side != unit.side and u.figures]
    gaps = ((dist(enemy.centre, unit.centre), enemy) for enemy in enemies)
    return min(gaps, key=lambda each: each[0], default=(inf, None))


def nearest_cover(position, unit) -> tuple[float, float] | None:
    """The best within a move."""
    places = []
    for piece in (piece for piece in position.terrain if piece.cover):
        middle = tuple(sum(along) / len(along) for along in zip(*piece.corners, strict=True))
        for place in piece.corners if piece.width else [middle]:
            if (far := dist(place, unit.centre)) < unit.move:
                places.append((-piece.cover, far, place))
    return min(places)[2] if places else None
