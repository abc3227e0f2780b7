import pytest

from sangar import Refusal
from sangar.core.forced_answers import can_take_back, give_forced_answers, give_orders, take_back
from tests.core.counting_game import after, orders_of


def test_a_question_with_several_answers_is_left_to_the_player():
    match = after()
    give_orders(match, ["add"])
    assert orders_of(match) == ["add"]


def test_lone_answers_are_given_short_of_the_one_that_would_end_the_chance_to_undo():
    match = after("add")
    give_orders(match, ["add"])
    assert (orders_of(match), match.to_act) == (["add", "add", "next", "next"], "red")


def test_with_nothing_to_undo_lone_answers_are_given_through_to_the_other_side():
    match = after("add")
    give_orders(match, ["roll"])
    assert (orders_of(match), match.to_act) == (["add", "roll", "next", "next", "next"], "blue")
    assert not can_take_back(match)


def test_looking_ahead_at_a_lone_answer_uses_none_of_the_matchs_dice():
    match = after("add", "add", dice=[])
    give_forced_answers(match)
    assert (match.log.number, match.dice.rolled) == (4, 0)


def test_one_undo_takes_back_the_last_order_and_the_automatic_ones_after_it():
    match = after("add")
    give_orders(match, ["add"])
    take_back(match)
    assert match.as_json() == after("add").as_json()
    take_back(match)
    assert not can_take_back(match)


def test_a_batch_is_taken_back_as_one():
    match = after()
    give_orders(match, ["add", "add"])
    take_back(match)
    assert orders_of(match) == []


def test_what_followed_a_roll_is_no_step_of_the_players_to_take_back():
    match = after("roll")
    match.order("add", follows=True)
    with pytest.raises(Refusal) as caught:
        take_back(match)
    assert (caught.value.rule, orders_of(match)) == ("undo", ["roll", "add"])


def test_a_batchs_first_refusal_is_raised_and_a_later_one_ends_it():
    match = after()
    with pytest.raises(Refusal):
        give_orders(match, ["dance", "add"])
    give_orders(match, ["add", "dance", "add"])
    assert orders_of(match) == ["add"]


def test_a_batch_never_plays_for_the_other_side():
    match = after()
    give_orders(match, ["next", "next", "next", "add"])
    assert (orders_of(match), match.to_act) == (["next"] * 3, "blue")
