import hmac
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

import sangar
from sangar import DiceNeeded, SangarError
from sangar.core import Dice, Modifier, OrderContext


def faces(dice, count=40):
    return dice.faces(0, count, "test")


def test_a_seed_and_a_purpose_decide_the_dice():
    assert faces(Dice.seeded(1)) == faces(Dice.seeded(1))
    others = [Dice.seeded(1), Dice.seeded(0), Dice.seeded(1, "fork"), *map(Dice.seeded, [None] * 2)]
    assert len(set(map(faces, others))) == len(others)


def test_a_seeds_dice_never_change_since_saves_depend_on_them():
    assert faces(Dice.seeded(1), 12) == (1, 2, 2, 2, 3, 5, 1, 3, 3, 5, 2, 4)


def test_a_die_is_the_same_however_the_rolls_are_grouped():
    dice = Dice.seeded(7)
    assert dice.faces(0, 3, "a") + dice.faces(3, 37, "b") == faces(dice)


def test_the_dice_are_fair_and_each_is_unrelated_to_the_last():
    pairs = Counter(pairwise(faces(Dice.seeded(3), 36_001)))
    assert {face for pair in pairs for face in pair} == {1, 2, 3, 4, 5, 6}
    # Chi-squared with 35 degrees of freedom passes 67 once in a thousand times.
    assert sum((count - 1000) ** 2 / 1000 for count in pairs.values()) < 67


def test_a_script_that_runs_out_says_how_many_more_and_what_for():
    dice = Dice.scripted([6, 1, 3])
    assert dice.faces(1, 2, "test") == (1, 3)
    with pytest.raises(DiceNeeded) as caught:
        dice.faces(2, 4, "luck")
    assert (caught.value.count, caught.value.purpose) == (3, "luck")


def test_a_secret_takes_over_where_a_script_ends():
    seeded = Dice.seeded(1)
    assert faces(seeded._replace(script=(6, 6))) == (6, 6, *faces(seeded)[2:])


@pytest.mark.parametrize("face", [0, 7, -1, 2.0, "3", True, None, np.True_, np.int8(7)])
def test_only_1_to_6_can_be_scripted(face):
    with pytest.raises(SangarError, match="A die shows 1 to 6"):
        Dice.scripted([1, face])


def test_a_match_that_rolls_its_own_dice_takes_no_others():
    with pytest.raises(SangarError, match="its own dice"):
        Dice.seeded(1).extended([6])


def test_the_umpire_rolls_on_and_tells_each_roll_with_the_next_event():
    context = OrderContext(Dice(None, (1, 2, 5, 6, 3), rolled=1))
    first = context.roll(3, "hit", 5, (Modifier("luck", 1),))
    context.roll(0, "nothing")
    second = context.roll(1, "wound")
    context.emit("rule", "one")
    context.emit("rule", "two")
    assert (first.faces, first.successes, first.total) == ((2, 5, 6), 2, 13)
    assert [event.rolls for event in context.events] == [(first, second), ()]
    assert context.dice_left().rolled == 5


@pytest.mark.parametrize("length", [0, 1, 32, 64, 65, 200])
def test_the_dice_are_the_standard_hmac_of_their_numbers(length):
    secret = bytes(range(length))
    digests = [hmac.digest(secret, str(n).encode(), "sha256") for n in range(95, 135)]
    assert Dice(secret).faces(95, 40, "") == tuple(int.from_bytes(d) % 6 + 1 for d in digests)


def test_numpy_numbers_do_for_dice_seeds_and_rules(tmp_path):
    match = sangar.start("no-mans-land", dice=np.array([6, 1]))
    match.add_dice(np.array([3], np.uint8))
    match.save(tmp_path / "game.json")
    assert sangar.load(tmp_path / "game.json")._match.dice.script == (6, 1, 3)

    def played(number, truth):
        rules = {"visibility": number(5), "surrender": truth(True)}
        match = sangar.start("girba", seed=number(3), rules=rules)
        order = sangar.bot("random", number(4)).choose(match)
        return match.summary(), match._match.dice, match.fork(number(2))._match.dice, order

    assert played(np.int64, np.bool_) == played(int, bool)
