from sangar.core import Dice
from tests.games.over_the_top.rules.battle import battle, row, unit


def skirmish(**entries):
    """North to move, with two units in rifle range of one, and seeded dice to come."""
    armies = {
        "north": [unit("a", *row(50, 30, 6)), unit("b", *row(90, 30, 6))],
        "south": [unit("z", *row(60, 70, 10), type="infantry")],
    }
    match = battle(**armies | entries).match
    match.dice = match.dice._replace(secret=Dice.seeded(7).secret)
    match.undoable = ()
    return match
