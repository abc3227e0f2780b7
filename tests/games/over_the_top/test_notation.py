import pytest

from sangar import Refusal
from sangar.games.over_the_top import notation
from sangar.games.over_the_top.rules.orders import (
    ChargeOrder,
    DeployOrder,
    MoveByOrder,
    MoveToOrder,
    ShootOrder,
)
from tests.games.over_the_top.printed import MACHINE_GUN, RIFLE
from tests.games.over_the_top.rules.battle import battle, unit


@pytest.fixture
def game():
    return battle(north=[unit("Alpha", (50, 50))])


@pytest.mark.parametrize(
    "order",
    [
        "move Alpha by 1.5,-2",
        "MOVE ALPHA BY 1.5,-2",
        "  move\talpha  by 1.5 , -2.0\n",
        "move alpha by +01.5, -2",
        "move alpha to 51.5,48",
    ],
)
def test_letter_case_and_spacing_do_not_matter(game, order):
    game.order(order)
    assert game.figures("Alpha") == [(51.5, 48)]


@pytest.mark.parametrize(
    "order",
    [
        "",
        "   ",
        "next please",
        "move",
        "move alpha",
        "move alpha by",
        "move alpha by 1",
        "move alpha by 1,1 1,1",
        "move alpha to",
        "move alpha at 1,1",
        "move nobody by 1,1",
        "deploy alpha at",
        "shoot alpha far",
        "shoot alpha at nobody",
        "shoot alpha at far with",
        "shoot alpha at far with bayonet",
        "charge alpha at far with rifle",
        "{unit:piece} {0}",
    ],
)
def test_an_order_that_cannot_be_read_is_refused_under_notation(game, order):
    with pytest.raises(Refusal) as caught:
        game.match.order(order)
    assert caught.value.rule == "notation"


@pytest.mark.parametrize(
    "length", ["1.25", "1.", "1e1", "nan", "inf", "1_0", "0x1", "--1", "٣", "9" * 400]
)
def test_a_length_is_plain_centimetres_with_one_decimal_at_most(game, length):
    assert game.ruling(f"move alpha by {length},0") == "notation"


def test_every_millimetre_is_read_back_as_it_was_written(game):
    alpha = game.match.state.units["Alpha"]
    for x in range(-150, 151):
        assert game.match.plan(notation.write(MoveByOrder(alpha.id, (x, 0)))).figures == (
            (500 + x, 500),
        )


def test_orders_are_written_as_the_contract_gives_them(game):
    alpha, far = game.match.state.units.values()
    assert notation.write(DeployOrder(alpha.id, [(500, 75)])) == "deploy Alpha at 50,7.5"
    assert notation.write(MoveByOrder(alpha.id, (-5, -120))) == "move Alpha by -0.5,-12"
    assert notation.write(MoveToOrder(alpha.id, [(1, 20), (30, 41)])) == "move Alpha to 0.1,2 3,4.1"
    assert notation.write(ShootOrder(alpha.id, far.id)) == "shoot Alpha at far"
    assert notation.write(ShootOrder(alpha.id, far.id, [RIFLE, MACHINE_GUN])).endswith(
        "far with rifle machine-gun"
    )
    assert notation.write(ChargeOrder(alpha.id, far.id)) == "charge Alpha at far"
