"""Rules in an author's own words reach the players of both games."""

import pytest

from sangar import InvalidFile, catalog
from sangar.core import Dice, Match
from sangar.files.document import Document
from sangar.files.scenario_events import MOST_SPECIAL_RULES
from sangar.i18n import Wording

pytestmark = pytest.mark.parametrize("id", ["raid", "girba"])


def with_rules(id, rules):
    data = catalog.start(id, seed=0, rules={"fog_of_war": True}).game.document
    return catalog.read_scenario(Document("test", data | {"special_rules": rules}))


def test_they_come_first_in_the_readers_language_even_under_fog(id):
    game = with_rules(id, [{"en": "No tea {x}", "es": "Sin té {x}"}, ""])
    known = Match.begin(game, Dice.seeded(0)).fork(0, game.sides[0]).game
    rules = catalog.GAMES[game.id].setup.rules_in_force(known, Wording("es"))
    assert [rule.text for rule in rules if rule.origin == "special"] == ["Sin té {x}"]
    assert rules[0].origin == "special"


def test_too_many_are_refused(id):
    with pytest.raises(InvalidFile) as caught:
        with_rules(id, ["x"] * (MOST_SPECIAL_RULES + 1))
    assert [fault.place for fault in caught.value.faults] == ["special_rules"]
