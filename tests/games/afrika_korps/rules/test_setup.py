"""Zones, defences and leaders drawn at random."""

import json

import pytest

from sangar import catalog
from sangar.core import InvalidFile
from sangar.core.fog import SPECTATOR
from sangar.files.saves import exported
from sangar.games.afrika_korps.files.checks import design_faults
from sangar.games.afrika_korps.rules.defences import left_to_lay
from sangar.games.afrika_korps.rules.pieces import RANKS
from tests.games.afrika_korps.desert import codes, desert, document, scenario
from tests.i18n.books import AFRIKA_KORPS as BOOK

FOG = {"fog_of_war": True, "visibility": 3}
DEFENCES = {"wire": 1, "entrenchments": 1, "mine_points": 4, "dummies": 1}


def zoned(zone, *pieces):
    return {
        "commonwealth": pieces or ["a british INF formation=f"],
        "sides": {"commonwealth": {"formations": {"f": {"zone": zone}}}},
    }


def defended(start="", zone=None, **entries):
    defences = DEFENCES | {"zone": zone or {"within": 2, "of": "0510"}}
    forces = {"commonwealth": ["t british A13 0502"], "axis": ["z italian INF 0512"]}
    return desert(start=start, sides={"axis": {"defences": defences}}, **forces | entries)


def saved_and_read(match):
    game = match.game
    return game.read_state(json.loads(json.dumps(game.write_state(match.state))))


@pytest.mark.parametrize(
    ("zone", "size", "inside", "outside"),
    [
        (["0303", "0304"], 2, "0304", "0305"),
        ({"edge": "west", "depth": 2}, 48, "0224", "0324"),
        ({"edge": "north", "depth": 3}, 72, "0703", "0704"),
        ({"within": 2, "of": "1010"}, 19, "1012", "1013"),
        ({"within": 1, "of": "0101", "hexes": ["0909"]}, 5, "0102", "0103"),
        ({"between": ["0804", "0506"]}, 12, "0806", "0807"),
    ],
)
def test_a_formation_sets_up_in_its_zone(zone, size, inside, outside):
    game = desert(start="", **zoned(zone))
    hexes = game.match.game.scenario.formations["f"].zone
    assert len(hexes) == size
    assert int(game.piece("a")["at"]) in hexes
    assert [game.ruling(f"place a {hex}") for hex in (inside, outside)] == [None, "zones"]


def test_a_small_zone_is_not_filled_by_pieces_that_could_start_elsewhere():
    entries = zoned(["0303"], "a british INF", "b british INF formation=f count=3")
    entries["sides"]["commonwealth"]["zone"] = ["0303", "0304"]
    assert desert(start="", **entries).each("at", "a b3") == ["0304", "0303"]


def test_a_fixed_piece_and_one_with_no_zone_stay():
    pieces = "a british INF 0303 formation=f fixed=true", "b british INF 0303"
    game = desert(start="", **zoned(["0303", "0304"], *pieces))
    assert [game.ruling(f"place {id} 0304") for id in "ab"] == ["zones", "zones"]
    assert game.match.suggestions() == ["ready"]


@pytest.mark.parametrize(
    ("entries", "place"),
    [
        (zoned(["0303"], "a british INF formation=f count=4"), "formations.f.zone"),
        (zoned({"within": 2}), "formations.f.zone.of"),
        (zoned({"depth": 2}), "formations.f.zone.edge"),
        (zoned({"of": "2525"}), "formations.f.zone.of"),
        (zoned(["0303"], "a british INF formation=g"), "pieces[1].formation"),
        (zoned(["0303"], "a british INF formation=f fixed=true"), "pieces[1].fixed"),
        (zoned(["0303"], "a british INF 0303 drawn=true"), "pieces[1].drawn"),
        (zoned(["0303"], "a british INF 0404 formation=f"), "pieces[1].at"),
        (zoned({"between": ["0303"]}), "formations.f.zone.between"),
        (zoned("west"), "formations.f.zone"),
    ],
)
def test_a_fault_is_given_its_place(entries, place):
    with pytest.raises(InvalidFile) as caught:
        scenario(**entries)
    assert f"sides.commonwealth.{place}" in [fault.place for fault in caught.value.faults]


def test_the_check_finds_an_empty_formation_and_defences_that_do_not_fit():
    def places(game):
        return [fault.place for fault in design_faults(game.scenario)]

    empty = scenario(**zoned(["0303"], "a british INF 0404"))
    assert places(empty) == ["sides.commonwealth.formations.f"]
    assert places(defended(zone=["0510"]).match.game) == ["sides.axis.defences.mine_points"]
    assert places(defended(zone=["0510", "0511"]).match.game) == []


def test_defences_are_laid_within_their_limits_and_taken_back():
    game = defended()
    assert game.ruling("lay wire 0507") == game.ruling("lay dummy 0510") == "defences"
    game.play("lay wire 0508", "lay entrenchment 0512", *["lay mines 0510"] * 3)
    for refused in ("lay wire 0509", "lay mines 0510", "lift wire 0509", "lift mines 0511"):
        assert game.ruling(refused) == "defences"
    game.play("lift wire 0508", "lay wire 0509", "lift mines 0510", "lay mines 0511")
    game.order("ready", "21")
    assert (game["wire"], game["entrenchments"]) == (["0509"], ["0512"])
    assert game["minefields"] == {"0510": 2, "0511": 1}
    assert game.ruling("lift wire 0509") == "turn"
    assert saved_and_read(game.match) == game.match.state


def test_a_lifted_minefield_comes_back_in_its_order_when_a_save_is_undone(tmp_path):
    game = defended()
    game.play("lay mines 0510", "lay mines 0511", "lift mines 0510")
    game.match.save(tmp_path / "game.json")
    again = catalog.load(tmp_path / "game.json")
    again.undo()
    assert list(again.state.obstacles.minefields) == [510, 511]


def test_a_laid_entrenchment_shelters_like_the_scenarios_own():
    def odds(game):
        game.play("ready @ 21", "activate t")
        return game.preview("fire 0512 with t").odds

    near = {"commonwealth": ["t british INF 0511"]}
    laid = defended(**near)
    laid.order("lay entrenchment 0512")
    given = defended(markers={"entrenchment": ["0512"]}, **near)
    assert odds(laid) == odds(given) != odds(defended(**near))


def test_under_fog_defences_are_secret_until_spotted_and_wire_halts_a_mover():
    bare, game = defended(rules=FOG), defended(rules=FOG)
    game.play("lay wire 0508", "lay entrenchment 0512", "lay mines 0510", "lay dummy 0610")
    assert game.match.summary("axis")["minefields"] == {"0510": 1, "0610": 0}
    for each in (bare, game):
        each.play("ready @ 21", "activate t")
    for viewer in ("commonwealth", SPECTATOR):
        assert exported(game.match, None, viewer) == exported(bare.match, None, viewer)
    assert {"halts", "finds-wire"} <= {*codes(game.order("move t 0508"))}
    known = game.match.summary("commonwealth")
    assert known["pieces"]["t"]["at"] == "0505"
    assert (known["wire"], known["entrenchments"], known["minefields"]) == (["0508"], [], {})
    game.order("move t 0506 0507")
    assert saved_and_read(game.match).fog.intelligence == game.match.state.fog.intelligence


def test_laying_on_unknown_mines_does_not_give_them_away():
    game = defended(rules=FOG, markers={"minefield": {"0510": 3}})
    game.order("lay mines 0510")
    assert game.match.summary("axis")["minefields"] == {"0510": 1}
    game.order("lift mines 0510")
    assert game.match.summary("axis")["minefields"] == {}
    assert game.match.state.obstacles.minefields == {510: 3}


def test_a_save_with_more_defences_than_the_scenario_gives_is_refused():
    match = defended().match
    saved = match.game.write_state(match.state) | {"laid": [["axis", "wire", 508]] * 2}
    with pytest.raises(ValueError, match="defences"):
        match.game.read_state(saved)


def test_the_rulebooks_examples():
    zone = scenario(**zoned({"within": 2, "of": "0505"})).scenario.formations["f"].zone
    BOOK.assert_example_gives("zones", len(zone))
    game = defended()
    while not game.ruling("lay mines 0510"):
        game.order("lay mines 0510")
    left = left_to_lay(game.match.state, "axis")["mines"]
    BOOK.assert_example_gives("defences", game["minefields"]["0510"], left)
    pieces = ["cap british captain 0505 drawn=true", "a british INF 0505"]
    drawn = desert(start="5 21", commonwealth=pieces).match.state.pieces["cap"].counter
    BOOK.assert_example_gives("drawn-leaders", drawn.morale[0], drawn.fire, drawn.rally)


def test_leaders_are_drawn_by_rank():
    leaders = [f"{rank} british {rank} 0505 drawn=true" for rank in RANKS]
    match = desert(start="16166 21", commonwealth=[*leaders, "a british INF 0505"]).match
    for state in (match.state, saved_and_read(match)):
        counters = [state.pieces[rank].counter for rank in RANKS]
        values = [(counter.morale[0], counter.fire, counter.rally) for counter in counters]
        assert values == [(7, 0, 0), (9, 1, 0), (8, 0, 0), (9, 1, 1), (10, 1, 2)]


def test_under_fog_a_draw_is_secret_until_the_leader_is_spotted():
    axis = ["z italian INF 0508", "cap italian captain 0508 drawn=true"]
    poor, good = (
        desert(start=f"{die} 21", commonwealth=["t british A13 0502"], axis=axis, rules=FOG)
        for die in (1, 6)
    )
    assert exported(poor.match, None, "commonwealth") == exported(good.match, None, "commonwealth")
    good.play("activate t", "move t 0505")
    known = good.match.fork(0, "commonwealth")
    assert known.state.pieces["cap"].counter.morale == (8, 8)
    assert saved_and_read(known).pieces == known.state.pieces


def test_a_block_between_two_corners_crosses_turned_boards():
    board = {"columns": 4, "rows": 4}
    data = document(axis=["v italian INF 20101"], **zoned({"between": ["10401", "20403"]}))
    data["map"] = {"boards": {"1": board, "2": board}, "rotate": {"2": 180}}
    zone = catalog.game_from_text(json.dumps(data)).scenario.formations["f"].zone
    assert zone == (10401, 10402, 20404, 20403)


def test_a_spanish_edge_is_not_mistaken_for_its_opposite():
    with pytest.raises(InvalidFile) as caught:
        scenario(**zoned({"edge": "este"}))
    assert caught.value.faults[0].cause.params["hint"].params == {"word": "east"}


def test_the_preview_of_ready_warns_until_every_defence_is_laid():
    game = defended()
    game.play("lay wire 0508", "lay entrenchment 0512", *["lay mines 0510"] * 3)
    [warning] = game.plan("ready").notes()
    assert [left.params["count"] for left in warning.params["left"]] == [1]
    game.order("lay mines 0511")
    assert not game.plan("ready").notes()
