from fractions import Fraction

import pytest
from pydantic import ValidationError

from sangar.games.afrika_korps import standing_orders
from tests.games.afrika_korps.desert import desert


@pytest.fixture
def match():
    """Infantry has walked up to two Italian units. Alone or together, they are asked to fire."""
    game = desert(
        commonwealth=["lt british lieutenant 0501", "inf british INF 0501"],
        axis=["a italian INF 0504", "b italian HMG 0504"],
    )
    game.play("activate lt", "move inf 0502")
    return game.match


def answer(match, **orders):
    order = standing_orders.answer(match, orders)
    return order and match.game.write(order)


def test_units_fire_together_from_exactly_their_threshold(match):
    effect = match.preview("fire 0502 with a b").effect
    assert Fraction(1, 100) < effect < 1
    assert answer(match, usual=int(effect * 100)) == "fire 0502 with a b"
    assert answer(match, usual=int(effect * 100) + 1) == "hold"


def test_the_default_is_one_in_four(match):
    assert standing_orders.checked(match.game, "axis", {}) == {"usual": 25, "exceptions": {}}


def test_a_unit_that_holds_stays_out_of_the_shot(match):
    assert answer(match, usual=1, exceptions={"a": "hold"}) == "fire 0502 with b"


def test_a_unit_with_a_higher_threshold_does_not_join_a_poorer_shot(match):
    assert answer(match, usual=1, exceptions={"a": 99}) == "fire 0502 with b"


def test_the_player_is_asked_only_for_a_unit_that_can_fire(match):
    assert answer(match, usual="hold", exceptions={"b": "ask"}) is None
    assert answer(match, usual="ask", exceptions={"a": "hold", "b": "hold"}) == "hold"


def test_they_answer_nothing_else():
    assert answer(desert().match, usual="hold") is None


@pytest.mark.parametrize("orders", [{"usual": 101}, {"usual": True}, {"always": 1}])
def test_nonsense_is_refused(match, orders):
    with pytest.raises(ValidationError):
        standing_orders.checked(match.game, "axis", orders)
