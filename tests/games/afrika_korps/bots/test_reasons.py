"""Every order comes with a reason that can be worded for the side that gives it."""

import pytest

from sangar import catalog
from sangar.i18n import LANGUAGES, Wording
from tests.games.afrika_korps.bots.play import EVERYTHING
from tests.games.afrika_korps.desert import active


def said(match, reason, language="en"):
    return catalog.wording_for(match.fork(0).game, Wording(language)).say(reason)


@pytest.mark.parametrize(
    ("scenario", "fog"),
    [(EVERYTHING, False), ("desert-4-assault", True), ("desert-2-convoy", False)],
)
def test_every_reason_is_a_whole_sentence_about_pieces_that_the_side_knows(scenario, fog):
    match, codes = catalog.start(scenario, seed=1, rules={"fog_of_war": fog}), set()
    bot = catalog.bot("regular", 1)
    while match.to_act:
        order, reason = bot.advise(match)
        named = {reason.params.get(key) for key in ("piece", "enemy", "carrier")} - {None, ""}
        for language in () if reason.code in codes else LANGUAGES:
            sentence = said(match, reason, language)
            assert sentence.endswith(".")
            assert "{" not in sentence
        if reason.code not in ("ak.reason.unseen", "ak.reason.search"):
            assert named <= match.snapshot(match.to_act).state.pieces.keys()
        codes.add(reason.code)
        match.order(order)
    assert len(codes) > 15


def test_it_names_the_enemy_for_which_it_unloads():
    game = active(
        "lorry",
        commonwealth=["lorry british truck 0505 state=disrupted", "a british INF aboard=lorry"],
        axis=["tank german PzIII 0705"],
    )
    order, reason = catalog.bot("regular").advise(game.match)
    assert game.match.game.write(order) == "unload lorry"
    assert said(game.match, reason) == (
        "Unload here: the PzIII troop can fire on the truck, and its load would be lost with it."
    )
