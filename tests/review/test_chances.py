"""The graph's chances, and the part of them that was the dice."""

from itertools import product
from statistics import fmean

import pytest

from sangar import catalog
from sangar.core import Dice
from tests.games.afrika_korps.desert import active
from tests.review import blunders
from tests.review.blunders import review_of, reviewed


@pytest.mark.parametrize("blunder", [blunders.drives_into_fire, blunders.holds_its_fire])
def test_dice_and_decisions_add_up_to_the_result_and_only_a_throw_has_luck(blunder):
    review = reviewed(blunder)
    change = sum(turn.dice + turn.decisions for turn in review.turns())
    result = {review.match.game.sides[0]: 1, "draw": 0.5}.get(review.match.state.result, 0)
    assert review.chances[0] + change == pytest.approx(result)
    lucky = [step for step, luck in zip(review.steps, review.luck[1:], strict=True) if luck]
    assert lucky
    assert all(step.entry.dice for step in lucky)


def test_a_throws_luck_is_its_distance_from_the_mean_of_all_throws():
    def after(*faces):
        game = active(
            "t",
            commonwealth=["t british A13 0505 tank_leader=true"],
            axis=["e italian L3/35 0705", "f italian INF 2020"],
        )
        game.match.dice = game.match.dice.extended(faces)._replace(secret=Dice.seeded(1).secret)
        game.match.order("antitank e with t")
        return game.match

    model = catalog.GAMES["afrika-korps"].win_model
    throws = product(range(1, 7), repeat=2)
    mean = fmean(model.chance(after(*faces).state, "commonwealth") for faces in throws)
    hit, miss = review_of(after(6, 6)), review_of(after(1, 1))
    assert hit.luck[-1] > 0.02 > -0.02 > miss.luck[-1]
    for review in (hit, miss):
        assert review.luck[-1] == pytest.approx(review.chances[-1] - mean, abs=0.03)
