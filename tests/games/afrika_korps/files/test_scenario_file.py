"""Scenarios and maps: what is read, and what is refused."""

import json

import pytest

import sangar
from sangar import catalog
from sangar.files.document import Document
from tests.files.refusals import refusal
from tests.games.afrika_korps.desert import desert, document, scenario
from tests.scripted import RAW

SPARE = "tommy british INF 2401"
PIECE = "sides.commonwealth.pieces[2]"


def faults(picture="", **entries):
    spanish = refusal(scenario, picture, language="es", **entries)
    assert not RAW.search(" ".join(spanish))
    return [line.removeprefix("test, ") for line in refusal(scenario, picture, **entries)]


def test_every_fault_is_listed_by_its_place():
    found = faults(
        "~",
        commonwealth=[
            *("a british INF 0101", "b british Matilde 0303"),
            *(f"{id} british INF 0505" for id in "cdef"),
        ],
        axis=["c2 italian captain 0909", "t italian major"],
        map={"roads": [["0202", "0203", "0205"]]},
        markers={"hill": ["0707"]},
        objectives=[{"hex": "0101"}],
    )
    assert sorted(found) == [
        "map.roads[1]: There is a gap: 0203 and 0205 are not neighbours.",
        "markers.hill: The marker in 0707 is outside every area of the map.",
        "objectives[1].hex: 0101 is in the sea.",
        "sides.axis.pieces: A side needs at least one unit.",
        "sides.axis.pieces[2]: It needs a hex (“at”) or a transport (“aboard”), unless its side "
        "has a zone, or its formation has a zone or entry hexes.",
        "sides.commonwealth.pieces[1].at: 0101 is in the sea.",
        f"{PIECE}.type: Its nation has no unit “Matilde”. Did you mean “Matilda”?",
        "sides.commonwealth.pieces[6].at: 0505 can hold only 3 combat units of a side.",
    ]


@pytest.mark.parametrize(
    ("piece", "key", "cause"),
    [
        ("TOMMY british INF 0505", "id", "given twice"),
        ("a british INF 2525", "at", "off the map"),
        ("a british INF 5", "at", "not a hex"),
        ("a british truck 0102", "at", "ditch"),
        ("a british INF 0101 arrives=2", "at", "in the sea"),
        ("a british INF 0505 arrives=10", "arrives", "9"),
        ("a british INF aboard=tommy", "aboard", "not a truck or an APC"),
        ("a british 6-pdr 0505 portee=true", "portee", "trait"),
        ("a british BREN 0505 tank_leader=true", "tank_leader", "Only a tank"),
        ("a british A13 0505 dug_in=true", "dug_in", "Only a foot unit"),
        ("a british INF 0505 fire=1", "fire", "Only a leader"),
        ("a british INF 0505 rally=1", "rally", "Only a leader"),
        ("a british truck 0505 steps=2", "steps", "only one step"),
        ("a british INF 0505 dugin=true", "dugin", "“dug_in”"),
    ],
)
def test_a_piece_that_cannot_be(piece, key, cause):
    (found,) = faults("~\n#", commonwealth=[SPARE, piece])
    assert found.startswith(f"{PIECE}.{key}: ")
    assert cause in found


@pytest.mark.parametrize(
    ("entries", "start"),
    [
        ({"axis": []}, "sides.axis.pieces: A side needs"),
        (
            {"axis": ["a italian INF count=4"], "sides": {"axis": {"zone": ["0505"]}}},
            "sides.axis.zone: The zone has no room",
        ),
        (
            {"axis": ["a italian INF"], "sides": {"axis": {"zone": ["0101"]}}},
            "sides.axis.zone: The zone has no room",
        ),
        (
            {"axis": ["a italian INF count=500", "b italian INF"]},
            "sides.axis.pieces: A side can have 500",
        ),
        (
            {"axis": ["t italian truck 0505", "a italian INF aboard=t count=2"]},
            "sides.axis.pieces[2].aboard: t can carry only one",
        ),
        (
            {"axis": ["t italian truck 0505", "a italian INF 0506 aboard=t"]},
            "sides.axis.pieces[2].aboard: A passenger starts",
        ),
        (
            {"sides": {"axis": {"morale": {"german": [8, 7]}}}},
            "sides.axis.morale: It gives no morale",
        ),
        (
            {"objectives": [{"hex": "0505"}, {"hex": 505}]},
            "objectives[2].hex: “0505” is given twice",
        ),
        ({"conditions": [{"side": "axis", "points": 1}]}, "conditions[1]: A condition needs"),
        (
            {"conditions": [{"side": "axis", "points": 1, "holds": ["0101"]}]},
            "conditions[1].holds: 0101 is in the sea",
        ),
        ({"rules": {"daybreak": 3}}, "rules.daybreak: Day can break only"),
        ({"markers": {"wire": ["0101"]}}, "markers.wire: 0101 is in the sea"),
        ({"markers": {"minefield": {"0505": 4}}}, "markers.minefield.0505: "),
        ({"map": {"columns": 100}}, "map.columns: "),
        (
            {"map": {"areas": [{"hexes": ["0101"], "partial": ["0102"]}]}},
            "map.areas[1].partial: These are not",
        ),
        ({"units": "mine.csv"}, "units: "),
    ],
)
def test_a_scenario_that_cannot_be_played(entries, start):
    (found,) = faults("~", **entries)
    assert found.startswith(start)


@pytest.mark.parametrize("stripped", [int, lambda hex: hex.lstrip("0")])
def test_hex_numbers_read_without_their_leading_zero(stripped):
    def read(hex):
        return scenario(
            map={"roads": [[hex("0101"), hex("0102")]], "areas": [{"hexes": [hex("0505")]}]},
            markers={"hill": [hex("0505")], "minefield": {hex("0403"): 2}},
            objectives=[{"hex": hex("0910")}],
            sides={
                "axis": {
                    "zone": [hex("0707")],
                    "pieces": [{"nation": "italian", "type": "INF", "at": hex("0808")}],
                }
            },
        ).document

    assert read(stripped) == read(str)


def test_counts_are_spelt_out_with_ids_of_their_own_and_spread_over_the_zone():
    pieces = [
        {"nation": "italian", "type": "bers", "count": 3},
        {"id": "BERS2", "nation": "italian", "type": "captain"},
    ]
    game = desert(start="", sides={"axis": {"pieces": pieces, "zone": ["0505", "0506"]}})
    assert game.each("at", "bers1 bers3 bers4 BERS2") == ["0505", "0506", "0505", "0505"]


def test_the_resolved_scenario_reads_back_as_itself():
    first = scenario(
        ". 1\nm u",
        commonwealth=[
            *("g italian 47mm 0505 portee=true", "t indian truck 0606 arrives=2"),
            "r new-zealand INF aboard=t",
        ],
        axis=["m italian-colonial MTC 0909 count=2"],
    )
    again = catalog.read_scenario(Document("test", json.loads(json.dumps(first.document))))
    assert (again.document, again.scenario.pieces) == (first.document, first.scenario.pieces)


def test_a_map_file_is_checked_alone_and_found_beside_its_scenario(tmp_path):
    path, data = tmp_path / "map.toml", document() | {"map": "map.toml"}
    path.write_text("columns = 30\nrows = 24\ntracks = [[101, 102]]\n")
    assert catalog.check_file(path, None).items() >= {"kind": "map", "columns": 30}.items()
    game = catalog.read_scenario(Document("test", data, folder=tmp_path))
    assert game.document["map"]["tracks"] == [["0101", "0102"]]
    path.write_text("columns = 30\nrows = 24\ntracks = [[101, 103]]\n")
    with pytest.raises(sangar.InvalidFile, match=r"map\.toml, tracks\[1\]: There is a gap"):
        catalog.read_scenario(Document("test", data, folder=tmp_path))
