import pytest

from sangar import catalog
from sangar.games.over_the_top.bots.evaluation import AGGRESSIVE, Evaluation, FigureEvaluation
from sangar.games.over_the_top.bots.values import profile_of, volley_value
from sangar.games.over_the_top.legal_orders import volleys


def test_testing_each_figure_values_a_volley_far_better_than_testing_a_units_ends():
    match, bot = catalog.start("ruined-village", seed=1), catalog.bot("recruit")
    errors = {Evaluation: 0, FigureEvaluation: 0}
    while match.state.turn < 8:
        state = match.state
        if state.phase == "shooting" and not state.fired:
            for kind in errors:
                errors[kind] += error(kind(state, AGGRESSIVE))
        match.order(bot.choose(match))
    assert errors[Evaluation] > 5
    assert errors[FigureEvaluation] == pytest.approx(0, abs=errors[Evaluation] / 3)


def error(evaluation):
    state, total = evaluation.state, 0
    for unit in state.army(state.side):
        for volley in volleys(state, unit):
            exact = volley_value(volley.pool, volley.hits_lost, profile_of(state, volley.target))
            enemy = evaluation.enemy(volley.target)
            guess, _, _ = evaluation.volleys(
                profile_of(state, unit), evaluation.footprint(unit), enemy, unit
            )
            total += abs(guess - exact)
    return total
