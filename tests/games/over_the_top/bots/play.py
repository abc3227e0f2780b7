"""Letting a level play on a small table."""

from sangar import catalog
from sangar.core import Dice, Match
from sangar.games.over_the_top.rules.cover import unit_cover
from tests.games.over_the_top.rules.battle import box, row, scenario, unit

FARM = {"outline": box(80, 55, 100, 65), "points": 1}
NIGHT = {"visibility": 1}
"""Nobody can shoot, so a game is settled by marching alone."""


def rifles(id, x, y, count=10, **entry):
    ranks = (row(x - 8, y, 5) + row(x - 8, y + 3, 5))[:count]
    return unit(id, *ranks, **{"type": "infantry"} | entry)


def choice(game, level):
    bot = catalog.bot(level)
    order = bot.choose(game.match)
    assert bot.failures == 0
    return order


def play_phase(game, level):
    """The state when the level has nothing more to do in this phase."""
    while (order := choice(game, level)) != "next":
        game.match.order(order)
    return game.match.state


def against_a_passer(level, **entries):
    """North plays a whole game. Returns its last state and north's orders."""
    match, bot, orders = Match.begin(scenario(**entries), Dice.seeded(1)), catalog.bot(level), []
    while match.to_act:
        if match.to_act == "north":
            orders.append(bot.choose(match))
            match.order(orders[-1])
        else:
            match.order("first" if match.state.phase == "initiative" else "next")
    assert bot.failures == 0
    return match.state, orders


def cover_of(state, id):
    piece = unit_cover(state.scenario.terrain, state.units[id].figures)
    return piece and piece.kind.id
