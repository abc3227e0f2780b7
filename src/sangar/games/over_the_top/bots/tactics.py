"""Where each unit moves: the post with the best weighted sum of its features.

Every level chooses its moves by this, and so do both sides in a rollout.
"""

import numpy as np

from sangar.games.over_the_top.bots.assignments import assign
from sangar.games.over_the_top.bots.decisions import FEATURES, Decision, laid_out
from sangar.games.over_the_top.bots.evaluation import values_of
from sangar.games.over_the_top.bots.forecast import Forecast
from sangar.games.over_the_top.bots.ground import LINES, SIGHTS, UNIT_RADIUS, Array
from sangar.games.over_the_top.bots.situation import Situation
from sangar.games.over_the_top.rules.measuring import BASE
from sangar.games.over_the_top.rules.movement import ENEMY_ZONE, MOVE

CONTACT = BASE + 2 * UNIT_RADIUS
"""Between the middles of two units that touch."""
REACHES = BASE + UNIT_RADIUS * 3 // 2
"""What a charge is counted on to add to a move. Units are seldom at full strength."""

_NOWHERE = LINES - SIGHTS
"""The line to a unit that is not on the table."""
_UNSEEN_TARGET, _UNSEEN_THREAT = 0.3, 0.7
_ENEMY_MOVES = 0.55
"""How much of the fire counts that an enemy could bring to bear only by moving."""
_SPARE_MOVES = 1.4
"""How early a unit wants to reach its goal."""
_ONLY_JUST = 0.4
"""In moves."""
_MOVE_AND_CHARGE = 1.7
"""In moves, after terrain."""
_NUMBER = {name: n for n, name in enumerate(FEATURES)}
_THREATS = slice(_NUMBER["danger"], _NUMBER["cover"] + 1)
"""The features that mean nothing once the enemy has had its last sequence."""
_OF_THE_GOAL = slice(_NUMBER["progress"], _NUMBER["holds"] + 1)
"""The features that measure the way to the unit's own goal."""


def hidden_from(forecast: Forecast, side: int) -> Array:
    """By enemy: whether it is concealed, and none of the side's units is close enough to see it."""
    battle = forecast.battle
    ours, theirs = battle.armies[side], battle.armies[1 - side]
    lines = battle.lines.take(
        forecast.post[ours, None] * battle.ground.size + forecast.post[theirs]
    )
    close = (lines < battle.close_by) & (forecast.on_table()[ours, None] > 0)
    return np.asarray(forecast.concealed()[theirs] & ~close.any(0))


class Tactics:
    """For one side's movement phase. Choose for each unit in turn, and tell it of each `move`."""

    def __init__(self, situation: Situation, *, deploying: bool = False) -> None:
        forecast, side, battle = situation.forecast, situation.side, situation.forecast.battle
        self.situation, self.forecast, self._side = situation, forecast, side
        self._ours, theirs = battle.armies[side], battle.armies[1 - side]
        self._copies = np.arange(forecast.copies)
        on_table, self._fit = forecast.on_table(), forecast.fit()
        self._absent = np.where(on_table, np.uint8(0), np.uint8(_NOWHERE))[:, None]
        self._rows = (battle.first_row + self._fit) * battle.defences
        values = values_of(forecast, side)
        self._kill, self._holders = values.kill, 2 * values.stake[theirs] * (on_table[theirs] > 0)

        unseen, self._theirs = forecast.unseen[theirs], theirs
        self._target = self._kill[theirs] * (on_table[theirs] > 0)
        self._target *= np.where(unseen, np.float32(_UNSEEN_TARGET), 1)
        self._in_view = ~hidden_from(forecast, side)[:, None] if battle.rules.fog_of_war else None
        self._sure = np.where(unseen, np.float32(_UNSEEN_THREAT), 1)[:, None]
        self._their_lines = (forecast.post[theirs] * battle.ground.size)[:, None]
        self._their_defence = forecast.defence()[theirs]
        their_reach = (_MOVE_AND_CHARGE * battle.move[theirs]).astype(np.intp) + CONTACT
        self._their_reach = battle.ground.line_at(their_reach)[..., None]
        self._threats, _ = self._threat(
            self._lines_to(forecast.post[self._ours]),
            forecast.defence()[self._ours],
            self._kill[self._ours] * (on_table[self._ours] > 0),
        )
        """By enemy and friend: the value of the enemy's next volley at the friend."""

        contest = self.situation.contest
        self.goals, self._gains = assign(self.situation)
        self._moves = contest.moves
        self._weights = self.situation.weights(
            "moves", self._goal_facts() | {"deploying": deploying}
        )
        self._weights.weights[:] *= forecast.stance[side][:, None]
        if forecast.turns_left == 1:
            self._weights.weights[_THREATS] *= ~forecast.second
        force = contest.force[self._ours]
        self._middle = [
            (along[forecast.post[self._ours]] * force).sum(0) / (force.sum(0) + 1e-9)
            for along in (battle.ground.x, battle.ground.y)
        ]

    def goal(self, unit: int) -> Array:
        return np.asarray(self.goals[unit - self._ours.start])

    def has_goal(self, unit: int) -> Array:
        return np.asarray(self._gains[unit - self._ours.start] > 0)

    def is_within_a_move(self, unit: int) -> Array:
        """Whether the unit has a goal, and could be in it after this move."""
        return np.asarray(
            self.has_goal(unit) & (self._moves[self.goal(unit), unit, self._copies] <= 1)
        )

    def is_due(self, unit: int) -> Array:
        """Whether the unit's goal scores after this move."""
        forecast, goal = self.forecast, self.goal(unit)
        due = forecast.stakes(self._side).due[goal] - forecast.battle.delay[goal, unit]
        return np.asarray(self.has_goal(unit) & (due <= 1))

    def must_enter(self, unit: int) -> Array:
        """Whether its goal is due, and it is there or within a move."""
        goal = self.goal(unit)
        moves = self._moves[goal, unit, self._copies] - self.forecast.battle.delay[goal, unit]
        return np.asarray(self.is_due(unit) & (moves <= 1))

    def is_late(self, unit: int, post: int) -> bool:
        """In the first copy: whether the post is on its way, and leaves it no time to spare."""
        battle, goal = self.forecast.battle, self.goal(unit).item()
        left = self.forecast.stakes(self._side).due[goal] - 1
        moves = battle.moves_to.flat[battle.march_row[goal, unit] + post] + battle.delay[goal, unit]
        is_on_its_way = self.has_goal(unit)[0] and max(moves, 1) < self._moves[goal, unit, 0]
        return bool(is_on_its_way and moves > left - _ONLY_JUST)

    def exits(self, unit: int) -> Array:
        """Whether the unit stands where its goal is to leave the table."""
        forecast, goal = self.forecast, self.goal(unit)
        there = forecast.inside[goal, unit, self._copies] & self.has_goal(unit)
        return np.asarray(there & forecast.battle.goals.is_exit[goal])

    def options(self, unit: int) -> Array:
        """A few posts for a rollout to choose from. The first is where the unit stands."""
        battle, post = self.forecast.battle, self.forecast.post[unit]
        onward = battle.next_post.take(battle.march_row[self.goal(unit), unit] + post)
        return np.concatenate([battle.routes[unit].options.take(post, 1), onward[None]])

    def move(self, unit: int, posts: Array, moves: Array) -> None:
        """Moves the unit in the copies where it `moves`."""
        forecast = self.forecast
        forecast.place(unit, posts, moves)
        forecast.still[unit] &= ~moves
        defence = forecast.cover[unit] + forecast.battle.armour[unit]
        value = self._kill[unit] * (forecast.strength[unit] > 0)
        threat, _ = self._threat(self._lines_to(forecast.post[unit, None]), defence, value)
        self._threats[:, unit - self._ours.start] = threat[:, 0]

    def decision(self, unit: int, posts: Array) -> Decision:
        """Among the posts, of which the first stands for not moving."""
        forecast, battle = self.forecast, self.forecast.battle
        ground, lines = battle.ground, self._lines_to(posts)
        size = np.float32(0.1) * forecast.strength[unit].astype(np.float32)
        nearest = lines.min(0)
        gap = (nearest // SIGHTS) * np.float32(ground.step / MOVE)
        cover = ground.cover.take(posts) * battle.takes_cover[unit]
        cover[0] = forecast.cover[unit]
        threat, threat_now = self._threat(lines, cover + battle.armour[unit], self._kill[unit])
        # An enemy fires at its best target, so a unit adds little danger beside a better one.
        squared = self._threats * self._threats
        squared[:, unit - self._ours.start] = 0
        others = squared.sum(1, keepdims=True)
        fire, cover = self.fire(unit, lines, battle.volley).max(0), cover.astype(np.float32)
        x, y = self._middle
        by_name = {
            "fire": fire,
            "fire_from_cover": fire * cover / 3,
            "fire_to_come": self.fire(unit, lines, battle.after_a_move).max(0) / 2,
            "danger": -np.sqrt(threat * threat + others).sum(0),
            "exposure": threat.sum(0) / -3,
            "in_sight": -np.sqrt(threat_now.sum(0)),
            "cover": cover * size,
            "contests": self._contests(unit, posts),
            "closes": -gap,
            "close_quarters": 4 / (1 + gap),
            "together": np.hypot(ground.x.take(posts) - x, ground.y.take(posts) - y) / (-3 * MOVE),
            **self._way_to_its_goal(unit, posts, size),
        }
        if nearest.min() < self._their_reach.max() + ground.line_at(battle.move[unit, 0]):
            by_name |= self._melees(unit, lines)
        found = laid_out("moves", by_name, posts.shape)
        found[_OF_THE_GOAL] *= self.has_goal(unit)
        found[_NUMBER["stays"], 0] = 1
        barred = self._is_crowded(unit, posts) | self._is_too_near(nearest)
        barred[0] = False
        return self._weights.decision(unit - self._ours.start, found, barred, self._fit[unit] > 0)

    def fire(self, unit: int, lines: Array, table: Array) -> Array:
        """By enemy and post: the value of the unit's volley."""
        rows = (self._rows[unit] + self._their_defence) * LINES
        value = table.take(rows[:, None] + lines) * self._target[:, None]
        if self._in_view is not None:
            value *= self._in_view | (lines < self.forecast.battle.close_by)
        return np.asarray(value)

    def enemies_at(self, unit: int, post: int) -> list[int]:
        """The best target from a post, that for the next turn, the worst threat and the nearest."""
        battle, lines = self.forecast.battle, self._lines_to(np.array([[post]]))
        found = (
            self.fire(unit, lines, battle.volley)[:, 0, 0].argmax(),
            self.fire(unit, lines, battle.after_a_move)[:, 0, 0].argmax(),
            self._threats[:, unit - self._ours.start, 0].argmax(),
            lines[:, 0, 0].argmin(),
        )
        return [self._theirs.start + int(n) for n in found]

    def _goal_facts(self) -> dict[str, Array | float]:
        """By unit, of the goal that it has been given."""
        forecast, goals, copies = self.forecast, self.goals, self._copies
        units, stakes = np.arange(len(goals))[:, None], forecast.stakes(self._side)
        moves = self._moves[:, self._ours][goals, units, copies]
        spare, needed = stakes.due[goals] - moves, np.sqrt(3 * self._gains)
        inside, pressure = forecast.inside & (self._fit > 0), self.situation.contest.pressure
        friends = inside[:, self._ours].sum(1)[goals, copies]
        return {
            "has_goal": self._gains > 0,
            "needed": needed,
            "hurried": needed / (1 + np.maximum(spare, 0) / 2),
            "moves": np.minimum(moves / 3, 2),
            "spare_moves": np.clip(spare / 3, -1, 2),
            "goal_worth": 2 * stakes.worth[goals],
            "goal_cover": forecast.battle.goals.cover[goals] / 2,
            "goal_is_exit": forecast.battle.goals.is_exit[goals],
            "our_pressure": np.tanh(pressure[self._side][goals, copies]),
            "their_pressure": np.tanh(pressure[1 - self._side][goals, copies]),
            "friend_there": friends > inside[:, self._ours][goals, units, copies],
            "enemy_there": inside[:, self._theirs].max(1)[goals, copies],
        }

    def _way_to_its_goal(self, unit: int, posts: Array, size: Array) -> dict[str, Array]:
        battle, goal = self.forecast.battle, self.goal(unit)
        ground, index = battle.ground, battle.march_row[goal, unit] + posts
        moves = battle.moves_to.take(index)
        moves[0] = self._moves[goal, unit, self._copies] - battle.delay[goal, unit]
        late = moves - (self.forecast.stakes(self._side).due[goal] - 1 - battle.delay[goal, unit])
        early = np.minimum(moves, 1) * _SPARE_MOVES
        watched = battle.lines.take(battle.goals.middle[goal] * ground.size + posts)
        onward = ground.cover.take(battle.next_post.take(index)).astype(np.float32)
        return {
            "progress": -2 * moves,
            "in_time": -3 * np.maximum(late + early, 0),
            "not_too_late": late <= 0,
            "within_a_move": moves <= 1,
            "holds": np.float32(2) * (moves == 0),
            "cover_ahead": onward * (size * battle.takes_cover[unit, 0].item()),
            "watches": battle.volley.take((self._rows[unit] + 1) * LINES + watched),
        }

    def _contests(self, unit: int, posts: Array) -> Array:
        """By post: the worth of the goals there that have no other friend in them."""
        forecast, ours = self.forecast, self._ours
        friends = forecast.inside[:, ours] & (self._fit[ours] > 0)
        friends[:, unit - ours.start] = False
        worth = 4 * forecast.stakes(self._side).worth[:, None] * ~friends.any(1)
        inside = forecast.battle.goals.posts.take(posts, 1)
        inside[:, 0] = forecast.inside[:, unit]
        return np.asarray((inside * worth[:, None]).sum(0))

    def _lines_to(self, posts: Array) -> Array:
        """By enemy and post."""
        lines = self.forecast.battle.lines.take(self._their_lines + posts)
        return np.asarray(np.maximum(lines, self._absent[self._theirs]))

    def _threat(self, lines: Array, defence: Array, value: Array) -> tuple[Array, Array]:
        """By enemy and post: the value of its next volley, and of one from where it stands."""
        battle = self.forecast.battle
        index = (self._rows[self._theirs] * LINES)[:, None] + defence * LINES + lines
        now = battle.volley.take(index)
        kills = now + _ENEMY_MOVES * (battle.after_a_move.take(index) - now)
        value = value * self._sure
        return kills * value, now * value

    def _melees(self, unit: int, lines: Array) -> dict[str, Array]:
        """By post: the gain of the unit's best charge, and the loss by the enemy's."""
        battle, theirs = self.forecast.battle, self._theirs
        ours, their_rows, armour = self._rows[unit], self._rows[theirs], battle.armour[unit]
        gain = (
            battle.charging.take(ours + self._their_defence) * self._target
            - battle.charged.take(their_rows + armour) * self._kill[unit]
        )
        loss = (
            battle.charging.take(their_rows + armour) * self._kill[unit]
            - battle.charged.take(ours + battle.armour[theirs]) * self._target
        )
        slows = battle.routes[unit].slows.take(self.forecast.post[theirs])
        reach = battle.ground.line_at(battle.move[unit] - slows + REACHES)
        reaches = lines < reach[:, None]
        return {
            "charge": (np.maximum(gain, 0)[:, None] * reaches).max(0),
            "charge_holder": (self._holders[:, None] * reaches).max(0),
            "charged": -(np.maximum(loss, 0)[:, None] * (lines < self._their_reach)).sum(0),
        }

    def _is_crowded(self, unit: int, posts: Array) -> Array:
        battle = self.forecast.battle
        friends = (self.forecast.post[self._ours] * battle.ground.size)[:, None]
        lines = np.maximum(battle.lines.take(friends + posts), self._absent[self._ours])
        lines[unit - self._ours.start] = _NOWHERE
        return np.asarray(lines.min(0) < max(battle.ground.line_at(CONTACT - BASE // 2), SIGHTS))

    def _is_too_near(self, nearest: Array) -> Array:
        return np.asarray(
            nearest < self.forecast.battle.ground.line_at(CONTACT + ENEMY_ZONE - BASE // 2)
        )
