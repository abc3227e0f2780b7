import copy
import pickle

import pytest

from sangar import DiceNeeded, InvalidFile, Refusal, SangarError
from sangar.core import Fault, Message
from sangar.i18n import Wording

NOT_A_DIE = Message("match.not-a-die", {"face": "7"})
ERRORS = [
    SangarError(NOT_A_DIE),
    Refusal("notation", "match.order-too-long", most=9),
    DiceNeeded(2, "match.over"),
    InvalidFile("a.toml", [Fault("dice[2]", NOT_A_DIE), Fault("", Message("match.over"))]),
]


@pytest.mark.parametrize("error", ERRORS, ids=lambda error: type(error).__name__)
@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda error: pickle.loads(pickle.dumps(error))]
)
def test_an_error_survives_copying_and_pickling(error, duplicate):
    twin = duplicate(error)
    assert (repr(twin), str(twin), vars(twin)) == (repr(error), str(error), vars(error))


def test_an_invalid_file_names_the_file_place_and_cause_of_each_fault():
    assert str(ERRORS[-1]).splitlines() == [
        "a.toml, dice[2]: A die shows 1 to 6, not 7.",
        "a.toml: The game is over.",
    ]


@pytest.mark.parametrize(
    ("count", "english", "spanish"),
    [(1, "1 more die is needed", "Falta 1 dado:"), (3, "3 more dice are", "Faltan 3 dados:")],
)
def test_missing_dice_are_counted_in_both_languages(count, english, spanish):
    error = DiceNeeded(count, "luck")
    assert str(error).startswith(english)
    assert error.worded(Wording("es")).startswith(spanish)
