"""Armour and ranges on a counter's reduced side."""

import pytest

from sangar import catalog
from sangar.core import InvalidFile, Refusal
from sangar.games.afrika_korps.drawing.pieces import faces_of
from sangar.games.afrika_korps.files import unit_list
from sangar.games.afrika_korps.printing import PARTS
from sangar.games.afrika_korps.rules.pieces import Fire
from sangar.i18n import Wording
from tests.games.afrika_korps.desert import active, amounts, scenario

FRONT = {"nation": "italian", "type": "M13/40", "armour": 3, "anti_tank_range": 5}
UNITS = [FRONT | {"armour_reduced": 1, "anti_tank_range_reduced": 3}]
GUNS = ["a british 2-pdr 0505", "b british 2-pdr 0505", "l british captain 0505"]


@pytest.mark.parametrize("fog", [False, True])
def test_the_shot_after_a_lost_step_meets_the_reduced_armour_and_so_does_a_saved_game(fog):
    tank = ["t italian M13/40 0507"]
    game = active("l", commonwealth=GUNS, axis=tank, units=UNITS, rules={"fog_of_war": fog})
    assert amounts(game.plan("antitank t with b").modifiers)["armour"] == -3
    game.order("antitank t with a", "5511")
    assert game.piece("t")["steps"] == 1
    assert amounts(game.plan("antitank t with b").modifiers)["armour"] == -1
    rules, state = game.match.game, game.match.state
    reread = catalog.game_from_text(catalog.text_of(rules))
    assert reread.read_state(rules.write_state(state)).pieces == state.pieces


@pytest.mark.parametrize(("steps", "reach"), [(2, 5), (1, 3)])
def test_a_unit_fires_as_far_as_the_side_that_is_up(steps, reach):
    targets = [f"near british A9 05{1 + reach:02d}", f"far british A9 05{2 + reach:02d}"]
    tank = [f"t italian M13/40 0501 steps={steps} tank_leader=true"]
    game = active("t", commonwealth=targets, axis=tank, units=UNITS)
    game.match.plan("antitank near with t")
    with pytest.raises(Refusal):
        game.match.plan("antitank far with t")


def test_both_sides_are_on_the_counter_and_the_roster():
    game = scenario(axis=["t italian M13/40 0501"], units=UNITS)
    faces = faces_of(game.scenario.pieces["t"])
    assert [(face.type.armour, face.type.anti_tank.range) for face in faces] == [(3, 5), (1, 3)]
    roster = PARTS["roster"].make(game, catalog.wording_for(game, Wording("en")))
    assert "-5/3', '3/1'" in repr(roster)


@pytest.mark.parametrize(
    "text",
    [
        "Nation;Type;Armour;Reduced armour;AT;AT reduced;AT range;Reduced AT range",
        "Nation;Type;Armor;Armor (back);AT;AT (back);AT range;AT range (reduced)",
        "Nation;Type;Armour;Reduced;AT;Reduced;Range;Reduced",
        "Nation;Type;Armour;Reduced;AT;Reduced;Range;Reduced range",
        "Nation;Type;Armour;;Anti-tank;;;\n;;Full;Reduced;Full;Reduced;Range;Reduced range",
        "País;Tipo;Blindaje;Blindaje reducido;C/C;C/C reducido;Alcance C/C;Alcance C/C reducido",
        "País;Tipo;Blindaje;Blindaje (reverso);Antitanque;Reducido;Alcance;Alcance reducido",
    ],
)
def test_the_reduced_side_is_read_in_ordinary_words(tmp_path, text):
    (tmp_path / "u.csv").write_text(f"{text}\nbritish;A9;4;2;8;6;5;3", "utf-8")
    front = unit_list.read_unit_file(tmp_path / "u.csv")[0].find("british", "A9")
    back = front.with_steps(1)
    assert (front.armour, front.anti_tank) == (4, Fire(8, 6, 5))
    assert (back.armour, back.anti_tank, back.direct) == (2, Fire(8, 6, 3), front.direct)


@pytest.mark.parametrize(
    ("type", "column", "code"),
    [
        ("truck", "armour_reduced", "ak.reduced.one-step"),
        ("INF", "armour_reduced", "ak.reduced.no-armour"),
        ("INF", "direct_range_reduced", "ak.file.number"),
    ],
)
def test_a_reduced_value_that_cannot_be_is_refused(type, column, code):
    with pytest.raises(InvalidFile) as refused:
        scenario(units=[{"nation": "british", "type": type, column: 4}])
    assert [cause.code for _, cause in refused.value.faults] == [code]
