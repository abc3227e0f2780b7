"""Files as the first format wrote them. They are never rewritten: every release must open them."""

from pathlib import Path

import pytest

from sangar import catalog
from sangar.catalog import check_file

FOLDER = Path(__file__).parent / "format-1"
BATTLE = {
    "game": "over-the-top",
    "title": {"en": "The mill at Cañada", "es": "El molino de la Cañada"},
}


def test_a_saved_battle_opens_where_it_stopped_with_the_same_dice_to_come():
    match = catalog.load(FOLDER / "battle.json")
    summary = match.summary()
    assert (summary["turn"], summary["phase"], summary["to_act"]) == (2, "movement", "german")
    assert [unit["count"] for unit in summary["units"].values()] == [10, 3, 10, 6, 6]
    assert match.dice.faces(summary["dice_rolled"], 6, "") == (2, 1, 6, 4, 6, 3)


def test_a_saved_battle_keeps_its_undo():
    match = catalog.load(FOLDER / "battle.json")
    x, y = match.summary()["units"]["g1"]["figures"][0]
    match.undo()
    assert match.summary()["units"]["g1"]["figures"][0] == pytest.approx([x - 15, y])


def test_a_saved_battle_plays_on_to_a_result_that_can_be_saved(tmp_path):
    match, player = catalog.load(FOLDER / "battle.json"), catalog.bot("random")
    while match.to_act:
        match.order(player.choose(match))
    match.save(tmp_path / "over.json")
    assert catalog.load(tmp_path / "over.json").summary()["result"] in ("german", "british", "draw")


@pytest.mark.parametrize("army", ["army.csv", "army.xlsx"])
def test_the_scenario_starts_with_either_list(army):
    match = catalog.start(FOLDER / "scenario.toml", armies={"british": FOLDER / army})
    assert match.summary()["points"] == {"german": 100, "british": 190}
    assert match.game.document["sides"]["british"]["units"][0]["name"] == 'Muñoz "el Rojo"'


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("battle.json", {"kind": "save"} | BATTLE),
        ("scenario.toml", {"kind": "scenario"} | BATTLE),
        ("army.csv", {"kind": "army", "points": 190, "units": 3}),
        ("army.xlsx", {"kind": "army", "points": 190, "units": 3}),
    ],
)
def test_checking_tells_each_kind_of_file(name, found):
    assert check_file(FOLDER / name, None).items() >= found.items()
