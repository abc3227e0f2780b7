"""Players who throw real dice are told whose roll each one is."""

import ast
from pathlib import Path

import pytest

import sangar
from sangar import catalog
from sangar.core import DiceNeeded
from sangar.i18n import Wording
from tests.games.afrika_korps.desert import desert
from tests.games.over_the_top.rules.battle import battle, row, setting_up, unit


def asked(game, order, dice, language="en"):
    game.match.add_dice(dice)
    with pytest.raises(DiceNeeded) as needed:
        game.match.order(order)
    return needed.value.worded(catalog.wording_for(game.match.game, Wording(language), ids=True))


def test_every_roll_in_the_rules_names_its_side():
    rolls = [
        (f"{file.name}:{call.lineno}", {keyword.arg for keyword in call.keywords})
        for file in Path(sangar.__file__).parent.glob("**/rules/*.py")
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "context.roll"
    ]
    assert len(rolls) > 15
    assert [place for place, keywords in rolls if "side" not in keywords] == []


def test_a_roll_off_says_which_die_is_whose():
    with pytest.raises(DiceNeeded, match="The first die is for north, the second for south"):
        setting_up()
    with pytest.raises(DiceNeeded, match=r"1 more die is needed: roll-off\. south rolls"):
        setting_up("6")


def test_each_side_of_a_melee_throws_its_own_dice():
    game = battle("combat", north=[unit("a", (50, 30))], south=[unit("z", *row(50, 40, 2))])
    assert asked(game, "charge a at z", []).endswith(
        "attacks. North rolls for the 1st Light infantry (A)."
    )
    assert asked(game, "charge a at z", [1]).endswith(
        "attacks. South rolls for the 1st Light infantry (Z)."
    )
    assert asked(game, "charge a at z", [6, 1], "es") == (
        "Falta 1 dado: para matar. Tira Sur por la 1.ª de Infantería ligera (Z)."
    )


def test_a_morale_check_names_the_piece_that_checks_and_not_the_one_that_fired():
    game = desert(commonwealth=["inf british INF 0501"], axis=["mg italian HMG 0502"])
    game.order("activate inf")
    assert asked(game, "fire 0502 with inf", []).endswith("rolls for the infantry platoon (inf).")
    assert asked(game, "fire 0502 with inf", [6, 6]).endswith(
        "morale check. Axis rolls for the machine-gun platoon (mg)."
    )
