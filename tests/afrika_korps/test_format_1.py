"""Files as the first format wrote them. They are never rewritten: every release must open them."""

from pathlib import Path

import pytest

from sangar import catalog
from sangar.catalog import check_file

FOLDER = Path(__file__).parent.parent / "saves" / "format-1"


def test_a_game_saved_in_opportunity_fire_opens_at_the_question_with_the_same_dice_to_come():
    match = catalog.load(FOLDER / "desert.json")
    summary = match.summary()
    assert (summary["to_act"], summary["question"]) == ("axis", {"pieces": ["inf"], "hex": "0503"})
    assert summary["ditch_work"] == {"0402": 5}
    assert match.dice.faces(summary["dice_rolled"], 6, "") == (2, 6, 2, 2, 6, 1)
    match.order("hold")
    assert match.summary()["question"]["hex"] == "0504"


def test_it_keeps_its_own_unit_values_and_modifiers():
    shot = catalog.load(FOLDER / "desert.json").plan("fire 0503 with hmg").shot
    assert (shot.strength, shot.column) == (7, 11)


def test_it_plays_on_to_a_result_that_can_be_saved(tmp_path):
    match, player = catalog.load(FOLDER / "desert.json"), catalog.bot("random")
    while match.to_act:
        match.order(player.choose(match))
    match.save(tmp_path / "over.json")
    assert catalog.load(tmp_path / "over.json").summary() == match.summary()


@pytest.mark.parametrize(("name", "kind"), [("desert.json", "save"), ("desert.toml", "scenario")])
def test_checking_tells_each_kind_of_file(name, kind):
    found = check_file(FOLDER / name, None)
    assert (found["kind"], found["game"]) == (kind, "afrika-korps")
