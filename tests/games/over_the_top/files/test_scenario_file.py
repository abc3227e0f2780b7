import json
from pathlib import Path

import pytest

import sangar
from sangar import catalog
from sangar.catalog import find_scenario
from sangar.core import Dice, Match
from sangar.files.document import Document, read_toml
from sangar.games.over_the_top.files.scenario import read_scenario
from tests.files.damage import spoilt
from tests.files.refusals import refusal

SAMPLE = Path(__file__).parents[3] / "saves/format-1/scenario.toml"
SQUARE = [[10, 10], [20, 10], [20, 20], [10, 20]]
LIST = "unit,leader,weapons\nveterans,yes,sniper\n"


def document(north=None, south=None, folder=None, **keys):
    sides = {"north": north or {}, "south": south or {}}
    return Document("f", {"game": "over-the-top", "sides": sides} | keys, folder)


def read(**keys):
    return read_scenario(document(**keys))


def light(**keys):
    return {"type": "light"} | keys


def army(*units):
    return {"units": list(units)}


def mud(**shape):
    return {"terrain": [{"kind": "mud"} | shape]}


def test_a_file_gives_its_lengths_in_centimetres_and_the_rules_get_millimetres():
    scenario = read_scenario(read_toml(SAMPLE)).scenario
    assert (scenario.table, scenario.turns, scenario.rules.visibility) == ((1200, 900), 4, 900)
    assert [(piece.grade.id, piece.shape.points[1]) for piece in scenario.terrain] == [
        ("medium", (1000, 200)),
        ("medium", (455, 400)),
    ]
    assert [(side.edge, side.score) for side in scenario.sides.values()] == [
        ("north", 1),
        ("south", 0),
    ]
    assert (scenario.objectives[0].points, scenario.objectives[0].name) == (2, "Mill")
    assert [unit.strength for unit in scenario.units] == [10, 3, 10, 6, 6]


TABLES = [each.id for each in sangar.scenarios() if each.game == "over-the-top"]


@pytest.mark.parametrize("scenario", [SAMPLE, *TABLES], ids=str)
def test_the_resolved_scenario_is_plain_inline_and_reads_back_the_same(scenario):
    game = read_scenario(find_scenario(scenario))
    again = read_scenario(Document("copy", json.loads(json.dumps(game.document))))
    assert again.document == game.document
    assert again.scenario.units == game.scenario.units


def test_made_ids_avoid_every_other_id():
    sides = {"Boers": army(light(), light(id="B1")), "british": army(light(), light(id="b4"))}
    assert [unit.id for unit in read(sides=sides).scenario.units] == ["b2", "B1", "b3", "b4"]


def test_an_outline_may_repeat_a_point_or_close_itself():
    game = read(**mud(outline=[SQUARE[0], *SQUARE, SQUARE[0]]))
    assert game.document["terrain"][0]["outline"] == SQUARE


@pytest.mark.parametrize(
    "keys",
    [
        {"points": 30},
        {"points": 5000, "table": [600, 600], "turns": 100},
        mud(line=[[-10, 0.1 + 0.2], [200, 50]]),
        {"north": army(light(figures=[[1.3, 1.3], [3.8, 1.3]]))},
        {"north": {"zone": [[0, 0], [180, 0], [180, 120]]}},
        {"table": [30, 30], "north": army(light(), light()), "south": army(light(), light())},
    ],
)
def test_a_scenario_at_a_limit_starts(keys):
    assert Match.begin(read(**keys), Dice.seeded(1)).to_act in ("north", "south")


FAULTS = {
    "format: It is in format 2": {"format": 2, "weather": "rain"},
    "pionts: There is no such key. Did you mean “points”?": {"pionts": 500},
    "points: A limit of 29 points buys nothing: the cheapest unit costs 30": {"points": 29},
    "points: It can be 5000 at most": {"points": 5001},
    "turns: It must be 1 or more": {"turns": 0},
    "title: It can be 100 characters": {"title": "x" * 101},
    "table[1]: It can be 600 at most": {"table": [1800, 120]},
    "table[2]: A length is in centimetres": {"table": [180, 120.25]},
    "rules.visibility: It must be more than 0": {"rules": {"visibility": 0}},
    "terrain: It can have 300 items": {"terrain": [{"kind": "mud", "outline": SQUARE}] * 301},
    "terrain[1].kind: “trenches” is not allowed here. Did you mean “trench”?": mud(
        kind="trenches", line=SQUARE
    ),
    "terrain[1].clas: There is no such key. Did you mean “class”?": mud(line=SQUARE, clas="light"),
    "terrain[1]: A piece of terrain needs": mud(),
    "terrain[1]: A piece of terrain needs a line": mud(line=SQUARE, outline=SQUARE),
    "terrain[1].line: A line needs": mud(line=[[1, 1], [1, 1]]),
    "terrain[1].line: It can have 100 items": mud(line=[[n, 1] for n in range(101)]),
    "terrain[1].outline: An outline needs": mud(outline=[[1, 1], [5, 5], [1, 1]]),
    "terrain[1].outline: The outline crosses": mud(outline=[[0, 0], [9, 9], [9, 0], [0, 9]]),
    "terrain[1].outline: The outline crosses itself or": mud(outline=[[0, 0], [1, 1], [2, 2]]),
    "terrain[1]: The piece lies wholly off the table": mud(line=[[200, 0], [300, 0]]),
    "objectives[1].outline: A corner lies off": {"objectives": [{"outline": [*SQUARE, [-1, 15]]}]},
    "sides.north.zone: A corner lies off": {"north": {"zone": [[0, 0], [180.1, 0], [0, 9]]}},
    "sides.south.zone: The outline crosses": {"south": {"zone": [*SQUARE, [30, 15]]}},
    "sides: A battle needs exactly two sides, not 1": {"sides": {"a": {}}},
    "sides: A battle needs exactly two sides, not 3": {"sides": {"a": {}, "b": {}, "c": {}}},
    "sides.Draw: A side cannot be called": {"sides": {"a": {}, "Draw": {}}},
    "sides.b c: An id must be easy to type": {"sides": {"a": {}, "b c": {}}},
    "sides: The id “A” is used twice": {"sides": {"a": {}, "A": {}}},
    "sides: Both sides have the north": {"north": {"edge": "north"}, "south": {"edge": "north"}},
    "sides.north: Give units or army": {"north": army(light()) | {"army": "list.csv"}},
    "sides.north.army: An upload or a save cannot name": {"north": {"army": "list.csv"}},
    "sides.north.units: The army has no units": {"north": army()},
    "sides.north.units: The army costs 60 points, and the limit is 59": {
        "points": 59,
        "north": army(light(), light()),
    },
    "sides.north.units[2].type: “lihgt”": {"north": army(light(), light(type="lihgt"))},
    "sides.north.units[1]: Light infantry may not": {"north": army(light(teams=["sniper"]))},
    "sides.south.units[1].id: The id “A”": {
        "north": army(light(id="a")),
        "south": army(light(id="A")),
    },
    "sides.north.units[1].figures: Light infantry can have 1 to 6 figures, not 7": {
        "north": army(light(figures=[[5 * n, 5] for n in range(1, 8)]))
    },
    "sides.north.units[1].figures: Light infantry can have 1 to 6 figures, not 0": {
        "north": army(light(figures=[]))
    },
    "sides.north.units[1].figures[1]: The figure's base is not wholly on the table": {
        "north": army(light(figures=[[1.2, 5]]))
    },
    "sides.south.units[1].figures[1]: The figure's base overlaps that of sides.north.units[1]": {
        "north": army(light(figures=[[5, 5]])),
        "south": army(light(figures=[[7.4, 5]])),
    },
    "table: The table has room to deploy 24 figures, and the armies have 25": {
        "table": [30, 30],
        "north": army(light(), light(), light(figures=[[5, 5]])),
        "south": army(light(), light()),
    },
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_scenario_is_refused_with_its_place_and_cause(fault):
    [line] = refusal(read, **FAULTS[fault])
    assert line.startswith(f"f, {fault}")


def test_a_crowded_table_is_fine_when_every_figure_is_placed():
    rows = [light(figures=[[3 * x, 3 * y] for x in range(1, 7)]) for y in range(1, 7)]
    game = read(table=[30, 30], north=army(*rows[:3]), south=army(*rows[3:]))
    assert sum(unit.strength for unit in game.scenario.units) == 36


def test_a_list_is_found_beside_the_scenario_or_where_start_is_told(tmp_path, monkeypatch):
    (tmp_path / "list.csv").write_text(LIST)
    beside = read(north={"army": "list.csv"}, folder=tmp_path).document["sides"]["north"]
    assert beside["units"] == [
        {"id": "n1", "type": "veterans", "leader": True, "teams": ["sniper"]}
    ]
    monkeypatch.chdir(tmp_path)
    assert catalog.start(SAMPLE, armies={"german": "list.csv"}).summary()["points"]["german"] == 120


def test_a_fault_in_a_list_names_the_list(tmp_path):
    path, keys = tmp_path / "list.csv", {"north": {"army": "list.csv"}, "folder": tmp_path}
    assert refusal(read, **keys)[0].startswith(f"{path}: It could not be read")
    path.write_text(LIST)
    assert refusal(read, points=100, **keys)[0].startswith(f"{path}: The army costs 120 points")
    path.write_text(LIST + "tank")
    assert refusal(read, **keys)[0].startswith(f"{path}, row 3: “tank”")


def test_a_spoilt_scenario_is_refused_or_starts():
    outcomes = set()
    for data in spoilt(read_scenario(read_toml(SAMPLE)).document, every=5):
        try:
            match = Match.begin(read_scenario(Document("f", data)), Dice.seeded(1))
        except sangar.InvalidFile:
            outcomes.add("refused")
        else:
            outcomes.add(match.summary()["phase"])
    assert outcomes - {"edge"} == {"refused", "deployment"}
