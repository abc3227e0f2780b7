"""Letting a bot play small positions."""

from pathlib import Path

from sangar import catalog
from sangar.core import Dice, Match
from tests.games.afrika_korps.desert import scenario

ROOT = Path(__file__).parents[4]
BENCH = str(ROOT / "benchmarks" / "scenarios" / "afrika-korps.toml")
EVERYTHING = str(ROOT / "tests" / "conformance" / "scenarios" / "afrika-korps.toml")
LEADER = "lt british lieutenant {} morale=9 fire=1"
TANK = "t british A13 {} tank_leader=true"
PASSES = {"setup": "ready", "segment": "pass", "opportunity": "hold all"}


class Player:
    """A level, which must never fail."""

    def __init__(self, level, seed=1):
        self.bot = catalog.bot(level, seed)

    def choose(self, match):
        order = self.bot.choose(match)
        assert self.bot.failures == 0
        return order

    def choice(self, game):
        return self.choose(game.match)

    def first_action(self, game):
        game.order(self.choice(game))
        return self.choice(game)

    def against_a_passer(self, match, side):
        orders = []
        while match.to_act:
            if match.to_act == side:
                orders.append(self.choose(match))
                match.order(orders[-1])
            else:
                match.order(PASSES[match.state.phase])
        return orders, match.state

    def battle(self, picture="", **entries):
        """The Commonwealth's orders against an enemy who only passes, and the last position."""
        match = Match.begin(scenario(picture, **entries), Dice.seeded(1))
        return self.against_a_passer(match, "commonwealth")


def objective(hex, **more):
    return [{"hex": hex, "points": 5} | more]


def verbs(orders):
    return [order.split()[0] for order in orders]


def column(number, rows=range(1, 25)):
    return [f"{number:02d}{row:02d}" for row in rows]


def destination(order):
    assert order.startswith("move")
    return int(order.split()[-1])
