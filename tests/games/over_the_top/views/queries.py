"""Asking the board's queries of a scripted game."""

from sangar import catalog
from sangar.games.over_the_top import views
from sangar.i18n import Wording
from sangar.interfaces.views import run_query
from tests.games.over_the_top.rules.battle import battle, line, row, unit

TRENCH = line("trench", (30, 38), (90, 38))


def ask(game, question, **about):
    words = catalog.wording_for(game.match.game, Wording("en"))
    return run_query(views.QUERIES[question], game.match, about, words)


def notes(card):
    return [note["text"].replace("\xa0", " ") for note in card["notes"]]


def before_a_trench():
    return battle(north=[unit("a", *row(50, 30, 3), *row(52, 33, 3))], terrain=[TRENCH])
