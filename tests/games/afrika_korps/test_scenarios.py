import re

import pytest

from sangar import catalog
from sangar.games.afrika_korps.drawing import counter_faces
from sangar.i18n import LANGUAGES
from tests.abridging import abridged

BUILT_IN = {entry.id: entry for entry in catalog.scenarios() if entry.game == "afrika-korps"}


def scenario(id):
    return catalog.start(id, seed=0).game.scenario


def reached(played, start, barred):
    hexes = list(start)
    for hex in hexes:
        hexes += set(played.grid.neighbours[hex]).difference(barred, hexes)
    return set(hexes)


def test_the_desert_scenarios_are_listed():
    assert BUILT_IN.keys() == {
        *("girba", "nibeiwa", "bardia", "pilastrino", "beda-fomm", "mersa-brega"),
        *("mechili", "derna-road", "halfaya", "medauuar", "point-175"),
        *("capuzzo", "bir-el-gubi", "sidi-omar"),
    }


@pytest.mark.parametrize("id", BUILT_IN)
def test_a_scenario_is_introduced_in_both_languages(id):
    entry = BUILT_IN[id]
    for text in (entry.title, entry.briefing, *(goal.name for goal in scenario(id).objectives)):
        assert set(text) == set(LANGUAGES)
    assert all(entry.briefing.values())
    assert entry.briefing["en"] != entry.briefing["es"]
    assert entry.minutes


@pytest.mark.parametrize("id", BUILT_IN)
def test_a_scenario_has_objectives_and_follows_the_printed_advice(id):
    smallest = min(BUILT_IN, key=lambda other: len(scenario(other).grid.centres))
    played = scenario(id)
    assert played.objectives
    assert played.rules.manhandling
    assert played.rules.limited_intelligence == (id != smallest)


@pytest.mark.parametrize("id", BUILT_IN)
def test_a_side_with_tanks_has_a_spare_tank_leader(id):
    played = scenario(id)
    for side in played.sides:
        tanks = [p for p in played.pieces.values() if p.side == side and p.type.kind == "tank"]
        assert sum(tank.counter.tank_leader for tank in tanks) >= min(len(tanks), 2)


@pytest.mark.parametrize("id", BUILT_IN)
def test_a_random_game_ends_and_every_piece_has_a_face_throughout(id):
    match, bot = abridged(id, turns=3, seed=1), catalog.bot("random", 1)
    faces = counter_faces(match.game.scenario)
    while match.to_act:
        match.order(bot.choose(match))
        for name, piece in match.summary()["pieces"].items():
            if piece["status"] == "on-map":
                parts = (piece["type"], piece["steps"], piece.get("draw"))
                assert "/".join(str(part) for part in parts if part) in faces[name]
    assert match.summary()["result"] in (*match.game.sides, "draw")


def test_girba_holds_the_printed_hilltop():
    levels = scenario("girba").ground.levels
    top = [hex for hex, level in levels.items() if level == 2]
    assert top == [1721, 1722, 1821, 1822, 1920, 1921]
    assert levels[1723] == 1


def test_at_girba_colonial_troops_run_north_and_may_surrender():
    girba = scenario("girba")
    assert girba.sides["axis"].exit_points.keys() == {"north"}
    assert girba.rules.surrender
    assert any(piece.nation.id == "italian-colonial" for piece in girba.pieces.values())


def test_at_bardia_there_is_no_way_round_the_ditch_or_the_wire():
    bardia = scenario("bardia")
    for belt in (bardia.obstacles.ditches.keys(), bardia.obstacles.wire):
        assert reached(bardia, bardia.sides["commonwealth"].zone, belt).isdisjoint(
            bardia.scoring_hexes
        )


def test_at_nibeiwa_the_only_gap_in_the_mines_is_in_the_north_west():
    nibeiwa = scenario("nibeiwa")
    mines, gap = nibeiwa.obstacles.minefields.keys(), {808, 907, 906, 1006}
    assert reached(nibeiwa, [101], mines).issuperset(nibeiwa.scoring_hexes)
    assert reached(nibeiwa, [101], mines | gap).isdisjoint(nibeiwa.scoring_hexes)


def test_at_medauuar_there_is_no_way_round_the_wire():
    medauuar = scenario("medauuar")
    assert reached(medauuar, [101], medauuar.obstacles.wire).isdisjoint(medauuar.scoring_hexes)


@pytest.mark.parametrize("id", ["pilastrino", "halfaya", "medauuar", "point-175"])
def test_the_high_ground_has_two_levels(id):
    assert set(scenario(id).ground.levels.values()) == {1, 2}


def test_on_the_derna_road_captured_guns_face_motorcycles_across_a_wadi():
    derna = scenario("derna-road")
    bridge = min(derna.scoring_hexes)
    assert bridge in derna.ground.wadi
    assert bridge in derna.ground.roads[0]
    guns = [piece.at for piece in derna.pieces.values() if piece.counter.captured]
    riders = [p.at for p in derna.pieces.values() if p.type.kind == "motorcycle" and p.at]
    assert max(riders) < bridge < min(guns)


def test_pieces_go_by_codes_that_read_the_same_in_both_languages():
    lessons = [lesson.scenario for lesson in catalog.lessons().values()]
    for file in (*lessons, *(catalog.find_scenario(id).data for id in BUILT_IN)):
        for side in file["sides"].values() if file["game"] == "afrika-korps" else ():
            for piece in side["pieces"]:
                assert re.fullmatch(r"[abdhins]-[cfkmpqrtvz]\d+", piece["id"])
