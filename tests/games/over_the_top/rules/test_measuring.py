import pytest

from tests.games.over_the_top.rules.battle import at_least, battle, plus, unit, written


@pytest.mark.parametrize(
    ("start", "last", "off"),
    [
        ((5, 50), "1.3,50", "1.2,50"),
        ((175, 50), "178.7,50", "178.8,50"),
        ((50, 5), "50,1.3", "50,1.2"),
        ((50, 115), "50,118.7", "50,118.8"),
    ],
)
def test_a_base_lies_wholly_on_a_table_of_180_by_120(start, last, off):
    game = battle(north=[unit("a", start)])
    assert game.ruling(f"move a to {last}") is None
    assert game.ruling(f"move a to {off}") == "measuring"


def test_a_scenario_may_give_another_table():
    game = battle(table=(90, 60), north=[unit("a", (85, 55))], south=[unit("b", (5, 5))])
    assert game.ruling("move a to 88.7,58.7") is None
    assert game.ruling("move a to 88.8,58.7") == "measuring"
    assert game.ruling("move a to 88.7,58.8") == "measuring"


@pytest.mark.parametrize(("offset", "clear"), at_least(2.5))
def test_bases_may_touch_but_never_overlap(offset, clear):
    game = battle(north=[unit("a", (50, 45)), unit("friend", (50, 50))])
    order = f"move a to {written(plus((50, 50), offset))}"
    assert game.ruling(order) == (None if clear else "measuring")


def test_a_units_own_bases_never_overlap():
    game = battle(north=[unit("a", (50, 50), (54, 50))])
    assert game.ruling("move a to 51.5,50 54,50") is None
    assert game.ruling("move a to 51.6,50 54,50") == "measuring"
