"""Unit types and their values."""

import pytest

from tests.workshop.bench import manned
from tests.workshop.test_panel import flat

ITALIANS = ("values", "units", "italian")


def press(bench, sketch, start):
    [edit] = [w["edit"] for w in sketch["widgets"] if w.get("label", "").startswith(start)]
    return bench.use(edit["tool"], edit["keys"], edit["value"])


@pytest.mark.parametrize("name", ["Captain", "MAJOR", "x" * 41, "-"])
def test_a_name_that_no_type_may_have_is_refused(desert, name):
    assert "needs a name" in desert.attempt("add-unit", ("italian",), name).json()["message"]


@pytest.mark.parametrize("name", ["L6/40", "L6  40", "007", "+", "🐪", "İ", "a.b[1]"])
def test_a_type_of_any_name_is_removed_without_its_neighbour(desert, name):
    for type in ("L6 41", "*", name):
        desert.use("add-unit", ("italian",), type)
    tile = [w for w in desert.look(*ITALIANS)["widgets"] if w["is"] == "tile"][-1]
    press(desert, desert.look(*tile["page"]), "Remove")
    assert [row["type"] for row in desert.data["units"]] == ["L6 41", "*"]


@pytest.mark.parametrize(
    "row",
    [
        {"nation": "italian", "type": "Captain"},
        {"nation": "italian", "type": ""},
        {"nation": "martian", "type": "Tripod"},
        {"nation": "italian", "type": "inf", "move": 5},
        {"move": 5},
    ],
)
def test_a_faulty_type_from_a_file_is_removed_where_its_fault_leads(desert, row):
    manned(desert).data["units"] = [{"nation": "italian", "type": "INF", "move": 4}, row]
    page = desert.look()["flaws"][0]["view"]["page"]
    assert press(desert, desert.look(*page), "Remove")["flaws"] == []
    assert desert.data["units"] == [{"nation": "italian", "type": "INF", "move": 4}]


@pytest.mark.parametrize("column", ["move", "steps", "direct_range", "anti_tank", "armour"])
def test_a_bad_unit_value_names_its_field(desert, column):
    [flaw] = manned(desert).use("unit", ("italian", "INF", column), 999)["flaws"][:1]
    fields = flat(desert.look(*flaw["view"]["page"])["widgets"])
    [label] = [w["label"] for w in fields if w.get("value") == 999]
    assert flaw["about"] == f"INF · {label}"


def test_a_bad_chart_value_names_its_cell(desert):
    [flaw] = manned(desert).use("named", ("terrain", "wadi", "foot"), "soft")["flaws"]
    assert flaw["about"] == "Movement costs · wadi · foot"
