"""A game's headline: enough to list it in either language without opening it."""

from typing import Any

from sangar import catalog
from sangar.core import Game, JsonObject, Match
from sangar.i18n import LANGUAGES, Wording


def first_headline(game: Game[Any]) -> JsonObject:
    definition = catalog.GAMES[game.id]
    return {
        "game": game.id,
        "title": game.document["title"]
        or {lang: Wording(lang)(definition.title) for lang in LANGUAGES},
        "sides": {
            lang: definition.text_view.names(game, Wording(lang))["side"] for lang in LANGUAGES
        },
        "to_act": None,
        "result": None,
    }


def headline_of(earlier: JsonObject, match: Match[Any]) -> JsonObject:
    summary = match.snapshot().summary
    return earlier | {key: summary[key] for key in ("turn", "turns", "to_act", "result")}
