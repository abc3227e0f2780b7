"""Several boards joined into one map."""

import json
import re
from itertools import combinations, product

import pytest

from sangar import catalog
from sangar.core import InvalidFile, Match
from sangar.core.dice import Dice
from sangar.files.document import Document
from sangar.games.afrika_korps import rl, views
from sangar.games.afrika_korps.position import position_of
from sangar.games.afrika_korps.rules.hexes import Grid, board_of, name, printed
from sangar.games.afrika_korps.views import text
from sangar.i18n import Wording
from tests.conformance import checks
from tests.conformance.playing import play
from tests.games.afrika_korps.desert import document


def bare(columns=4, rows=3, **more):
    return {"columns": columns, "rows": rows} | more


def on(*boards, **keys):
    """A scenario on boards numbered from 1, with a unit of each side on the first."""
    pieces = {"commonwealth": ["a british INF 10101"], "axis": ["b italian INF 10203"]}
    map = {key: keys.pop(key) for key in ("layout", "rotate") if key in keys}
    map["boards"] = {str(n): board for n, board in enumerate(boards, 1)}
    return document(**pieces | keys) | {"map": map}


def read(data, folder=None):
    return catalog.read_scenario(Document("t.toml", data, folder))


@pytest.mark.parametrize(("columns", "low"), [*product((4, 5), ("odd", "even"))])
@pytest.mark.parametrize("turns", [*product((0, 180), repeat=2)])
def test_boards_side_by_side_keep_their_own_shape_and_leave_no_gap(columns, low, turns):
    rotate = dict(zip("12", turns, strict=True))
    grid = read(on(bare(columns), bare(columns, low_columns=low), rotate=rotate)).scenario.grid
    own = {1: Grid(columns, 3), 2: Grid(columns, 3, low == "odd")}
    for a, b in combinations(grid.centres, 2):
        assert (b in grid.neighbours[a]) == (grid.distance(a, b) == 1)
        if board_of(a) == board_of(b):
            assert grid.distance(a, b) == own[board_of(a)].distance(printed(a), printed(b))
    assert sum(len(grid.across_seam(hex)) for hex in grid.centres) == 2 * 5
    assert all(grid.at(*grid.position(hex)) == hex for hex in grid.centres)
    assert max(grid.position(hex)[1] for hex in grid.centres) == grid.rows
    assert sum("north" in grid.edges(hex) for hex in grid.centres) == 2 * columns
    assert grid.edges(20101) == (["south", "east"] if turns[1] else ["north"])


def test_boards_end_to_end_meet_at_the_rows_that_their_turning_gives():
    grid = read(on(bare(), bare(), layout=[[1], [2]], rotate={"2": 180})).scenario.grid
    assert (grid.columns, grid.rows) == (4, 6)
    assert grid.across_seam(10303) == [20103, 20203, 20303]
    assert grid.edges(20201) == ["south"]


def test_roads_join_at_a_seam_and_a_track_runs_into_a_road():
    west = bare(roads=[["0402", "0302"]], tracks=[["0303", "0403"]])
    east = bare(roads=[["0302", "0402"], ["0401", "0301"]])
    ground = read(on(west, east, rotate={"2": 180})).scenario.ground
    assert {frozenset(way) for way in ground.roads} == {
        frozenset({10302, 10402, 20402, 20302}),
        frozenset({20401, 20301}),
    }
    assert ground.tracks == ((10303, 10403, 20401),)
    assert ground.crossings("wheeled", 10402)[20402].terrain == ("road",)
    assert ground.crossings("wheeled", 10401)[20403].terrain == ("clear",)


def test_areas_join_level_with_level_and_one_marker_serves_both_boards():
    def hill(column):
        hexes = [f"{column}0{row}" for row in (1, 2, 3)]
        return bare(areas=[{"hexes": hexes[1:2]}, {"hexes": hexes}])

    ground = read(on(hill("04"), hill("01"), markers={"hill": ["10401", "20102"]})).scenario.ground
    assert ground.levels == {10401: 1, 10402: 2, 10403: 1, 20101: 1, 20102: 2, 20103: 1}


def test_a_board_is_read_from_its_file_and_saved_with_the_game(tmp_path):
    (tmp_path / "b.toml").write_text('columns = 4\nrows = 3\nroads = [["0102", "0202"]]')
    data = on("b.toml", "b.toml", "absent.toml", layout=[[1, 2]], rotate={"1": 180})
    game = read(data, tmp_path)
    assert game.scenario.ground.roads == ((10202, 10102, 20102, 20202),)
    assert read(game.document).document == game.document
    with pytest.raises(InvalidFile, match=r"map\.boards\.1"):
        read(data)


@pytest.mark.parametrize(
    ("data", "place", "code"),
    [
        (on(bare(), rotate={"1": 90}), "map.rotate.1", "quarter-turn"),
        (on(bare(), rotate={"2": 180}), "map.rotate.2", "unknown"),
        (on(bare(), layout=[[1, 2]]), "map.layout", "unknown"),
        (on(bare(), layout=[[1, 1]]), "map.layout", "twice"),
        (on(bare(), bare(rows=4)), "map.layout", "rows"),
        (on(bare(), bare(6), layout=[[1], [2]]), "map.layout", "columns"),
        (on(bare(), bare(2), layout=[[1], [2]]), "map.layout", "columns"),
        (on(bare(5), bare(5), layout=[[1], [2]], rotate={"2": 180}), "map.layout", "teeth"),
        (on(bare(50), bare(50)), "map.layout", "too-large"),
        (on(*[bare()] * 17), "map.layout", "too-many"),
        (on(*[bare(areas=[{"hexes": ["0202"]}] * 51)] * 2), "map.areas", "too-much"),
        (on(bare(roads=[["0101", "0303"]])), "map.boards.1.roads[1]", "gap"),
        (on(bare(), markers={"wire": ["0202"]}), "markers.wire", "no-board"),
        (on(bare(), markers={"wire": ["20202"]}), "markers.wire", "not-laid"),
        (on(bare(), markers={"wire": ["19999"]}), "markers.wire", "off-the-map"),
        (on(bare(areas=[{"hexes": ["10202"]}])), "map.boards.1.areas[1].hexes", "one-board"),
    ],
)
def test_boards_that_cannot_be_laid_are_refused_at_their_place(data, place, code):
    with pytest.raises(InvalidFile) as refused:
        read(data)
    [(where, cause)] = refused.value.faults
    assert (where, cause.code.rpartition(".")[2]) == (place, code)


def test_the_text_board_has_each_boards_printed_numbers():
    game = read(on(bare(), bare(), rotate={"2": 180}))
    summary = Match.begin(game, Dice.scripted([2, 1])).summary()
    lines = ["".join(p for p, _ in line) for line in text.sketch(game, summary, Wording("en"), 80)]
    assert lines[0].split() == ["1:", "01", "02", "03", "04", "2:", "04", "03", "02", "01"]
    assert [re.findall(r"\d\d", line) for line in lines[1:7:2]] == [
        ["01", "03"],
        ["02", "02"],
        ["03", "01"],
    ]
    assert lines[2].startswith("   C1")


BATTLE = {
    "turns": 3,
    "commonwealth": [
        "q british captain 0302",
        "f british INF 0302",
        "t british A13 0403 tank_leader=true",
        "v british truck 0104 arrives=2",
    ],
    "axis": ["g italian 47mm 0703", "i italian INF 0602 dug_in=true", "l italian major 0602"],
    "sides": {"commonwealth": {"exit_points": {"east": 1}, "zone": ["0302", "0303"]}},
    "objectives": [{"hex": "0602", "points": 5, "held_by": "axis"}],
    "map": {"columns": 8, "rows": 6, "areas": [{"hexes": ["0404", "0504", "0505"]}]},
    "markers": {"hill": ["0404"], "minefield": {"0503": 1}},
}
HEX = re.compile(r"(?<![\w.#-])0\d0\d(?![\w.])")


def in_two(written, *, turned):
    """A text about `BATTLE`, with its hexes named as on boards 7 and 12."""

    def renamed(found):
        column, row = divmod(int(found[0]), 100)
        if column <= 4:
            return f"7{found[0]}"
        return f"12{9 - column:02d}{7 - row:02d}" if turned else f"12{column - 4:02d}{row:02d}"

    return HEX.sub(renamed, written)


def battle_in_two(*, turned, **rules):
    data = json.loads(in_two(json.dumps(document(**BATTLE, rules=rules)), turned=turned))
    boards = {"boards": dict.fromkeys(("7", "12"), bare(4, 6)), "rotate": {"12": 180 * turned}}
    return read(data | {"map": boards | {"areas": data["map"]["areas"]}})


def orders_of(game, bot):
    match, player = Match.begin(game, Dice.seeded(3)), catalog.bot(bot, 3)
    while match.to_act:
        yield (order := player.choose(match))
        match.order(order)
    yield json.dumps(match.summary())


@pytest.mark.parametrize(("bot", "fog"), [("random", False), ("regular", False), ("regular", True)])
def test_a_map_cut_in_two_plays_the_same_game(bot, fog):
    """This finds any code that takes a hex's number for its place."""
    whole = read(document(**BATTLE, rules={"fog_of_war": fog}))
    expected = [in_two(order, turned=False) for order in orders_of(whole, bot)]
    assert [*orders_of(battle_in_two(turned=False, fog_of_war=fog), bot)] == expected
    assert any(order.startswith("move") and " 120" in order for order in expected)


def test_every_hex_that_is_shown_goes_by_its_board(tmp_path):
    game = battle_in_two(turned=True)
    played = play(Match.begin(game, Dice.seeded(5)), 5, sample=3)
    words, state = catalog.wording_for(game, Wording("es")), played.end.state
    events = [event for step in played.steps for event in step.events]
    shown = [
        [step.suggestions for step in played.steps],
        [event.params for event in events],
        played.end.summary(),
        game.document,
        position_of(state),
        [*views.layout(game, words)["centres"]],
        rl.actions(game),
        re.findall(r">(\d{4,})<", game.picture(state)),
        [table.rows for table in text.position(game, played.end.summary(), words)[:-1]],
    ]
    for each in shown:
        named = set(re.findall(r"(?<![\w.#-])\d{4,6}(?![\w.])", repr(each)))
        assert named
        assert named <= {name(hex) for hex in game.scenario.grid.centres}
    checks.a_saved_game_carries_on_the_same(played, tmp_path)
