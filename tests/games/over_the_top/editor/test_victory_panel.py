"""Conditions follow the objectives and the sides that they name."""

from sangar.games.over_the_top.editor import TOOLS
from sangar.interfaces.editor.edits import Edit


def test_removing_an_objective_renumbers_those_after_it():
    data = {"objectives": [{}, {}, {}], "conditions": [{"holds": [1, 2, 3], "clear": [3]}]}
    TOOLS["remove"](data, Edit(tool="remove", keys=("objectives", 1)))
    assert data["conditions"] == [{"holds": [1, 2], "clear": [2]}]


def test_a_renamed_side_keeps_its_conditions_and_levels():
    data = {
        "sides": {"a": {}, "b": {}},
        "conditions": [{"side": "a"}, {"side": "b"}],
        "victory": {"needs": {"a": {"major": 2}}, "otherwise": "a"},
    }
    TOOLS["rename-side"](data, Edit(tool="rename-side", keys=("sides", "a"), value="c"))
    assert data["conditions"] == [{"side": "c"}, {"side": "b"}]
    assert data["victory"] == {"needs": {"c": {"major": 2}}, "otherwise": "c"}
