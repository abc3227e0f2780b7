import pytest

import sangar
from tests.games.over_the_top.rules.battle import battle, row, unit
from tests.games.over_the_top.views.queries import ask, notes


def test_aiming_shows_who_can_fire_and_bars_that_add_up():
    game = battle("shooting", north=[unit("a", *row(50, 10, 6))], south=[unit("z", (50, 72))])
    aim = ask(game, "aim", unit="a", target="z")
    assert notes(aim)[0] == "2 of 6 can fire"
    assert notes(aim)[-1] == "The nearest figures are 59.5 cm apart"
    assert [(bar["label"], bar["text"]) for bar in aim["charts"][0]["bars"]] == [
        ("0", "69%"),
        ("1", "31%"),
    ]


def with_a_machine_gun(*figures):
    north = [unit("a", *figures, type="infantry", teams=["machine-gun"])]
    return battle("shooting", north=north, south=[unit("z", (50, 72))])


def test_with_no_weapon_ticked_nothing_is_offered():
    game = with_a_machine_gun(*row(50, 30, 4))
    with pytest.raises(sangar.Refusal, match="Tick at least one weapon"):
        ask(game, "aim", unit="a", target="z", weapons=[])


def test_a_volley_says_when_it_spends_the_crew_of_a_weapon_that_does_not_fire():
    game = with_a_machine_gun(*row(50, 30, 4))
    assert "why" not in ask(game, "aim", unit="a", target="z")
    why = ask(game, "aim", unit="a", target="z", weapons=["rifle"])["why"]
    assert why["text"].startswith("The machine gun crew fire")


def test_a_charge_shows_the_chance_of_winning_the_melee():
    game = battle("combat", north=[unit("a", (50, 30))], south=[unit("z", (50, 40))])
    aim = ask(game, "aim", unit="a", target="z")
    assert aim["lead"] == {"figure": "19%", "text": "to win the melee"}
    assert ask(game, "unit", unit="a")["targets"] == {"z": "19%"}
    bars = aim["charts"][0]["bars"]
    kills, dies = 2 / 9, 1 / 6
    expected = [kills * (1 - dies), (1 - kills) * (1 - dies), dies]
    assert [bar["chance"] for bar in bars] == pytest.approx(expected)


def test_a_charge_shows_where_it_meets_the_enemy_and_rolls_nothing():
    game = battle("combat", north=[unit("a", (50, 30), (54, 30))], south=[unit("z", (50, 40))])
    before = game.match.summary()
    assert ask(game, "aim", unit="a", target="z")["ghost"] == [(500, 375), (540, 375)]
    assert game.match.summary() == before
