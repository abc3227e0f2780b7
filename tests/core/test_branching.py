import pytest

from sangar import SangarError
from sangar.core.branching import branch
from sangar.core.forced_answers import give_orders, take_back
from tests.core.counting_game import CountingGame, Word, after, orders_of

ORDERS = ("roll", "add", "next", "next", "next", "roll")


@pytest.mark.parametrize("moment", range(len(ORDERS) + 1))
def test_a_branch_stands_as_the_match_stood_then(moment):
    match, then = after(*ORDERS), after(*ORDERS[:moment])
    branched = branch(match, moment)
    assert (branched.summary(), branched.undoable) == (then.summary(), then.undoable)
    assert (orders_of(branched), orders_of(match)) == (orders_of(then), list(ORDERS))


def test_each_branch_has_new_dice_to_come():
    match = after(*ORDERS)
    to_come = {m.dice.faces(1, 40, "test") for m in (match, branch(match, 1), branch(match, 1))}
    assert len(to_come) == 3


def test_a_branch_remembers_which_orders_were_automatic():
    match = after("add")
    give_orders(match, ["add"])
    branched = branch(match, match.log.number)
    take_back(branched)
    assert orders_of(branched) == ["add"]


@pytest.mark.parametrize("moment", [-2, -1, len(ORDERS) + 1])
def test_there_is_no_branching_from_outside_the_game(moment):
    with pytest.raises(SangarError, match="from 0 to 6"):
        branch(after(*ORDERS), moment)


@pytest.mark.parametrize(
    ("method", "changed"),
    [
        pytest.param(
            "suggestions", lambda game, state: [Word("next")], id="an order is now illegal"
        ),
        pytest.param("parse", lambda game, state, text: Word("roll"), id="it rolls more dice"),
        pytest.param("parse", lambda game, state, text: Word("next"), id="it ends elsewhere"),
    ],
)
def test_a_game_that_replays_differently_under_changed_rules_does_not_branch(
    method, changed, monkeypatch
):
    match = after(*ORDERS)
    monkeypatch.setattr(CountingGame, method, changed)
    with pytest.raises(SangarError, match="does not replay the same"):
        branch(match, 2)
