"""Small battles that `regular` plays against itself, but for one blunder."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from sangar import catalog
from sangar.core import Dice, Match, Refusal
from sangar.review import analyse, finished
from tests.games.afrika_korps.desert import desert
from tests.games.over_the_top.rules.battle import battle, box, row, setting_up, unit

EFFORT = 0.1


class Blunder(NamedTuple):
    match: Match
    orders: Sequence[str]
    """What the side to act does before the computer takes over."""
    culprit: str


def fort(hex, held_by=None):
    return [{"hex": hex, "points": 5, "name": "The fort", "held_by": held_by}]


AT_THE_GATE = ["e german INF 0705", "lt german lieutenant 0705 morale=9", "f italian INF 2015"]


def leaves_the_fort(**more):
    entries = {
        "turns": 2,
        "objectives": fort("0505", "commonwealth"),
        "markers": {"entrenchment": ["0505"]},
        "commonwealth": ["a british INF 0505", "b british INF 1020"],
        "axis": AT_THE_GATE,
    }
    orders = ["activate a", "move a 0405 0305 0205", "end"]
    return Blunder(desert(**entries | more).match, orders, "move a")


def passes_a_turn():
    game = desert(
        turns=2,
        objectives=fort("1005", "axis"),
        commonwealth=["a british INF 0505", "b british INF 0506"],
        axis=["e italian INF 2015", "f italian INF 2218"],
    )
    return Blunder(game.match, ["pass"] * 5, "pass")


def drives_into_fire(**more):
    entries = {
        "turns": 3,
        "objectives": fort("0512", "axis"),
        "commonwealth": [
            "lorry british Truck 0505",
            "a british INF aboard=lorry",
            "lt british lieutenant aboard=lorry morale=9",
        ],
        "axis": ["e german HMG 1205", "f german HMG 1205"],
    }
    orders = ["activate lt", "move lorry 1105", "end"]
    return Blunder(desert(**entries | more).match, orders, "move lorry")


def assaults_in_vain():
    game = desert(
        turns=2,
        objectives=[fort("0505", "commonwealth")[0] | {"points": 1}],
        markers={"entrenchment": ["0505", "0605"]},
        commonwealth=["a british INF 0505", "lt british lieutenant 0505 morale=9"],
        axis=["e german HMG 0605", "f german HMG 0605"],
    )
    return Blunder(game.match, ["activate lt", "assault 0605 with a lt"], "assault")


FARM = [{"name": "The farm", "outline": box(45, 25, 75, 35)}]


def leaves_the_farm():
    game = battle(
        turns=1,
        objectives=FARM,
        north=[unit("a", *row(50, 30, 6)), unit("b", *row(120, 10, 6))],
        south=[unit("z", *row(50, 110, 6))],
    )
    return Blunder(game.match, ["move a by 0,-12", "next"], "move a")


def holds_its_fire():
    north = [unit(id, *row(x, 30, 10), type="infantry") for id, x in (("a", 20), ("b", 65))]
    south = [unit(id, *row(x, 50, 10), type="infantry") for id, x in (("y", 20), ("z", 65))]
    return Blunder(battle("shooting", turns=3, north=north, south=south).match, ["next"], "next")


def charges_in_vain():
    game = setting_up(
        "61",
        turns=1,
        objectives=FARM,
        north=[unit("a", *row(50, 33, 3)), unit("b", *row(120, 10, 10), type="infantry")],
        south=[unit("z", *row(40, 40, 10), type="infantry")],
    )
    game.order("second")
    game.skip(5)
    return Blunder(game.match.fork(), ["charge a at z"], "charge a")


BLUNDERS = [
    *(leaves_the_fort, passes_a_turn, drives_into_fire, assaults_in_vain),
    *(leaves_the_farm, holds_its_fire, charges_in_vain),
]


def played(blunder, seed=1, until=1000):
    """To the end, or to that entry of the log."""
    match, orders, _ = blunder
    match.dice = match.dice._replace(secret=Dice.seeded(seed).secret)
    side, turn, waiting = match.to_act, match.state.turn, list(orders)
    bot = catalog.bot("regular", seed)
    while match.to_act and match.log.number < until:
        if (
            waiting
            and match.to_act == side
            and match.state.turn == turn
            and _is_legal(match, waiting[0])
        ):
            match.order(waiting.pop(0))
        else:
            match.order(bot.choose(match))
    return match


def _is_legal(match, order):
    with suppress(Refusal):
        return bool(match.plan(order))
    return False


def review_of(match):
    return finished(analyse(match, EFFORT))


@cache
def reviewed(blunder):
    return review_of(played(blunder()))
