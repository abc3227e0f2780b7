"""Asks the board's queries as the server does."""

from sangar import catalog
from sangar.games.afrika_korps import views
from sangar.i18n import Wording
from sangar.interfaces.views import run_query
from tests.games.afrika_korps.desert import desert

COMPANY = [
    "cap british captain 0505",
    "a british INF 0505",
    "b british INF 0405",
    "c british INF 0605",
]


def ask(match, query, language="en", viewer=None, **about):
    known = match.fork(0, viewer)
    words = catalog.wording_for(known.game, Wording(language))
    return run_query(views.QUERIES[query], known, about, words)


def activated(leader="cap", **entries):
    game = desert(**{"commonwealth": COMPANY} | entries)
    game.order(f"activate {leader}")
    return game


def texts(card):
    return [note["text"] for note in card["notes"]]
