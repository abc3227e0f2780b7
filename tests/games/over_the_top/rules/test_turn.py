import pytest

from sangar import Refusal
from tests.games.over_the_top.rules.battle import battle, row, setting_up, unit

FACING = {"north": [unit("a", *row(50, 30, 6))], "south": [unit("b", *row(50, 45, 6))]}
ORDERS = {"movement": "move a by 0,1", "shooting": "shoot a at b", "combat": "charge a at b"}


@pytest.mark.parametrize(("dice", "winner"), [("21", "north"), ("33 66 25", "south")])
def test_the_higher_die_wins_the_initiative_and_ties_roll_again(dice, winner):
    game = setting_up(dice)
    assert (game["phase"], game["to_act"]) == ("initiative", winner)
    assert game["dice_rolled"] == len(dice.replace(" ", ""))


@pytest.mark.parametrize(("choice", "first"), [("first", "south"), ("second", "north")])
def test_the_winner_picks_the_order_of_play(choice, first):
    game = setting_up("25")
    assert game.ruling("next") == "turn"
    game.order(choice)
    assert (game["phase"], game["to_act"]) == ("movement", first)
    assert game.ruling(choice) == "turn"


def test_a_turn_is_one_sequence_for_each_side_and_then_a_new_roll_off():
    game, seen = battle(), []
    for dice in ("", "", "", "", "", "16"):
        seen.append((game["turn"], game["to_act"], game["phase"]))
        game.order("next", dice)
    assert seen == [(1, side, phase) for side in ("north", "south") for phase in ORDERS]
    assert (game["turn"], game["to_act"], game["phase"]) == (2, "south", "initiative")


@pytest.mark.parametrize("phase", ORDERS)
def test_each_order_belongs_to_its_phase(phase):
    game = battle(phase, **FACING)
    rulings = {own: game.ruling(order) for own, order in ORDERS.items()}
    assert rulings == dict.fromkeys(ORDERS, "turn") | {phase: None}


@pytest.mark.parametrize(
    ("phase", "order"),
    [("movement", "move b by 0,1"), ("shooting", "shoot b at a"), ("combat", "charge b at a")],
)
def test_only_the_side_playing_gives_orders(phase, order):
    assert battle(phase, **FACING).ruling(order) == "turn"


def test_a_unit_may_move_fire_and_charge_once_in_each_turn():
    game = battle(**FACING)
    for _ in range(2):
        game.order("move a by 0,-1")
        assert game.ruling("move a by 0,-1") == "turn"
        game.skip(1)
        game.order("shoot a at b", "111111")
        assert game.ruling("shoot a at b") == "shooting"
        game.skip(1)
        game.order("charge a at b", "111111 111111")
        assert game.ruling("charge a at b") == "turn"
        game.end_sequence()
        game.end_sequence("61")
        game.order("first")


def test_orders_are_taken_back_until_a_die_is_rolled():
    game = battle(**FACING)
    before = game.match.as_json()
    game.order("move a by 0,1")
    game.skip(1)
    game.match.undo()
    game.match.undo()
    assert game.match.as_json() == before
    game.skip(1)
    game.order("shoot a at b", "111111")
    with pytest.raises(Refusal) as caught:
        game.match.undo()
    assert caught.value.rule == "undo"
