import copy
import pickle

import pytest

from sangar import DiceNeeded, Refusal
from tests.core.counting_game import after, orders_of


def rule_against(action, *args):
    with pytest.raises(Refusal) as caught:
        action(*args)
    return caught.value.rule


def test_the_log_keeps_each_order_with_its_side_dice_and_events():
    match = after("add", dice=[4])
    events = match.order("  roll ")
    entry = match.log
    assert (entry.number, entry.side, entry.order, entry.dice) == (2, "red", "roll", (4,))
    assert list(entry.events) == events
    assert match.summary()["dice_rolled"] == 1


def test_undo_may_be_repeated_back_to_the_start():
    match = after("add", "add", "next")
    for _ in range(3):
        match.undo()
    assert match.as_json() == after().as_json()
    assert rule_against(match.undo) == "undo"


@pytest.mark.parametrize("orders", [("add", "roll"), ("next", "next", "next")])
def test_a_roll_or_a_hand_over_makes_every_order_before_it_final(orders):
    match = after(*orders, "next")
    match.undo()
    assert rule_against(match.undo) == "undo"
    assert orders_of(match) == list(orders)


def test_an_order_that_ends_the_game_is_final():
    match = after()
    match.state.total = 29
    match.order("add")
    assert (rule_against(match.undo), rule_against(match.order, "next")) == ("undo", "turn")


def test_an_order_can_be_given_again_once_its_dice_are_added():
    match = after("add", dice=[])
    with pytest.raises(DiceNeeded):
        match.order("roll")
    assert match.as_json() == after("add", dice=[]).as_json()
    match.add_dice([5])
    match.order("roll")
    assert match.summary()["total"] == 6


def test_an_order_may_be_2000_characters_long():
    assert after().order("add".ljust(2000))
    assert rule_against(after().order, "add".ljust(2001)) == "notation"


def test_a_fork_of_a_scripted_match_has_neither_its_script_nor_its_past():
    fork = after("add", dice=[6] * 20).fork(1)
    assert (fork.dice.script, orders_of(fork), rule_against(fork.undo)) == ((), [], "undo")
    assert fork.summary()["total"] == 1


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))]
)
def test_a_long_match_can_be_copied_and_pickled(duplicate):
    match = after(*["next"] * 1500, "add")
    twin = duplicate(match)
    assert twin.as_json() == match.as_json()
    twin.undo()
    assert (twin.summary()["total"], match.summary()["total"]) == (0, 1)
