import pytest

from sangar import catalog
from sangar.i18n import LANGUAGES, Wording


@pytest.mark.parametrize("scenario", ["bardia", "girba", "crater-field"])
def test_any_order_can_be_told_as_a_hint_within_the_board(scenario):
    match, bot, told = catalog.start(scenario, seed=1), catalog.bot("random", 1), set()
    board = catalog.GAMES[match.game.id].board
    width, height = board.layout(match.game, Wording("en", {"side": {}, "piece": {}}))["size"]
    while match.to_act and match.log.number < 120:
        orders = {(order.split()[0], len(order.split())): order for order in match.suggestions()}
        for shape in orders.keys() - told:
            told.add(shape)
            for language in LANGUAGES:
                words = catalog.wording_for(match.game, Wording(language))
                text, rings, arrows = board.hint(match.fork(), orders[shape], words)
                assert text.endswith("."), text
                assert not any(gap in text for gap in ("{", "  ", " .")), text
                points = [*rings, *(point for arrow in arrows for point in arrow)]
                assert all(0 <= x <= width and 0 <= y <= height for x, y in points)
                assert points or shape[1] == 1 or shape[0] == "hold"
        match.order(bot.choose(match))
    assert len(told) > 5
