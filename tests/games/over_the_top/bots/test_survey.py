import pytest

from sangar import catalog
from sangar.games.over_the_top.bots.might import might_of, volley_worth
from sangar.games.over_the_top.bots.outlook import Outlook
from sangar.games.over_the_top.bots.survey import Survey
from sangar.games.over_the_top.bots.weights import BOLD
from sangar.games.over_the_top.legal_orders import volleys


def test_man_by_man_it_knows_a_volley_far_better_than_by_a_units_ends():
    match, bot = catalog.start("ruined-village", seed=1), catalog.bot("recruit")
    errors = {Outlook: 0, Survey: 0}
    while match.state.turn < 8:
        state = match.state
        if state.phase == "shooting" and not state.fired:
            for kind in errors:
                errors[kind] += error(kind(state, BOLD))
        match.order(bot.choose(match))
    assert errors[Outlook] > 5
    assert errors[Survey] == pytest.approx(0, abs=errors[Outlook] / 3)


def error(outlook):
    state, total = outlook.state, 0
    for unit in state.army(state.side):
        for volley in volleys(state, unit):
            exact = volley_worth(volley.pool, volley.hits_lost, might_of(state, volley.target))
            foe = outlook.foe(volley.target)
            guess, _, _ = outlook.volleys(might_of(state, unit), outlook.post(unit), foe, unit)
            total += abs(guess - exact)
    return total
