import pytest
from shapely import Point, Polygon

from tests.games.over_the_top.rules.battle import (
    box,
    codes,
    plus,
    rolls,
    row,
    setting_up,
    unit,
    up_to,
    written,
)

FREE = {"north": {"edge": None}, "south": {"edge": None}}


def deploy(first, y, id="a"):
    """An order for six figures: the first as given, and the rest in a row beside it."""
    return f"deploy {id} at {written(first, *row(54, y, 5))}"


def test_the_whole_base_lies_within_15_cm_of_the_sides_edge():
    game = setting_up(north=[unit("a")], south=[unit("b")])
    assert (game["phase"], game["turn"]) == ("deployment", 1)
    assert game.ruling(deploy((50, 13.8), 10)) == "deployment"
    game.order(deploy((50, 13.7), 10))
    assert game.ruling(deploy((50, 106.2), 110, "b")) == "deployment"
    game.order(deploy((50, 106.3), 110, "b"), "61")
    assert game["phase"] == "initiative"


def test_a_scenarios_zone_replaces_the_strip():
    game = setting_up(north=[unit("a")], sides={"north": {"zone": box(40, 20, 100, 35)}})
    assert game.ruling(deploy((50, 10), 10)) == "deployment"
    assert game.ruling(deploy((50, 33.8), 30)) == "deployment"
    assert game.ruling(deploy((50, 33.7), 30)) is None


@pytest.mark.parametrize(("offset", "joined"), up_to(5 + 2.5))
def test_a_unit_deploys_as_one_chain(offset, joined):
    last = plus((66, 2), offset)
    order = f"deploy a at {written(*row(50, 2, 5), last)}"
    assert setting_up(north=[unit("a")]).ruling(order) == (None if joined else "coherency")


def test_a_unit_deploys_clear_of_other_bases_with_a_point_for_each_figure():
    game = setting_up(north=[unit("a"), unit("placed", (50, 7.6))])
    assert game.ruling(deploy((50, 10), 10)) == "measuring"
    assert game.ruling(deploy((50, 10.1), 10)) is None
    assert game.ruling("deploy a at 60,10 64,10") == "notation"
    assert game.ruling("deploy placed at 90,10") == "deployment"


@pytest.mark.parametrize("kind", ["light", "infantry"])
@pytest.mark.parametrize("at", [(90, 7), (0, 0), (180, 15)])
def test_one_point_gives_a_formation_in_the_zone_near_that_point(kind, at):
    game = setting_up(north=[unit("a", type=kind, leader=True)], south=[unit("b")])
    game.order(f"deploy a at {written(at)}")
    figures = game.figures("a")
    assert len(figures) == game.unit("a")["count"] == {"light": 6, "infantry": 10}[kind]
    assert all(1.25 <= x <= 178.75 and 1.25 <= y <= 13.75 for x, y in figures)
    assert min(Point(at).distance(Point(figure)) for figure in figures) < 5


def test_one_point_outside_the_zone_is_refused():
    assert setting_up(north=[unit("a")]).ruling("deploy a at 90,15.1") == "deployment"


def test_a_zone_too_narrow_for_ranks_takes_a_huddle():
    zone = [(50, 10), (62, 10), (56, 30)]
    game = setting_up(north=[unit("a")], sides={"north": {"zone": zone}})
    game.order("deploy a at 56,15", "61")
    assert all(Polygon(zone).covers(Point(f).buffer(1.24)) for f in game.figures("a"))


def test_in_a_free_battle_the_higher_die_picks_an_edge_and_deploys_first():
    game = setting_up("44 25", north=[unit("a")], south=[unit("b")], sides=FREE)
    assert rolls(game.match.log.events) == [("roll-off", "44", None), ("roll-off", "25", None)]
    assert (game["phase"], game["to_act"]) == ("edge", "south")
    assert game.ruling("deploy b at 90,7") == "turn"
    assert codes(game.order("north")) == ["edge"]
    assert (game["edges"], game["to_act"]) == ({"south": "north", "north": "south"}, "south")
    assert game.ruling("south") == "turn"
    assert game.ruling("deploy b at 90,113") == "deployment"
    assert game.ruling("deploy b at 90,7") is None


def test_sides_alternate_from_the_first_until_one_has_finished():
    game = setting_up(north=[unit("a"), unit("e")], south=[unit(id) for id in "bcdf"])
    assert game.ruling("deploy b at 30,113") == "turn"
    deployers = []
    for order in ("a at 30,7", "c at 30,113", "e at 60,7", "b at 60,113", "d at 90,113"):
        deployers.append(game["to_act"])
        game.order(f"deploy {order}")
    assert [*deployers, game["to_act"]] == ["north", "south", "north", "south", "south", "south"]


def test_a_side_with_nothing_to_deploy_is_not_asked():
    assert setting_up(south=[unit("b")])["to_act"] == "south"


def crowded(depth, pitch):
    """North has one unit to deploy, and others stand all over a narrow table to that depth."""
    across, down = range(0, 60, pitch), range(0, depth, pitch)
    places = [(x + pitch / 2, y + pitch / 2) for y in down for x in across]
    crowd = [unit(f"p{n}", *places[n : n + 6]) for n in range(0, len(places), 6)]
    north, south = [unit("a"), *crowd], [unit("b", (30, 115))]
    return setting_up(points=1100, table=(60, 180), north=north, south=south)


def test_a_strip_is_no_deeper_while_a_unit_fits_between_the_bases_in_it():
    game = crowded(15, pitch=4)
    assert game.ruling(f"deploy a at {written(*row(4, 4, 6))}") is None
    assert game.ruling("deploy a at 30,25") == "deployment"
    game.order(game.match.suggestions()[0], "61")


def test_a_small_zone_is_kept_while_a_unit_fits_in_staggered_ranks():
    game = setting_up(north=[unit("a")], sides={"north": {"zone": box(50, 20, 65, 25)}})
    assert game.ruling("deploy a at 150,10") == "deployment"
    game.order("deploy a at 57,22", "61")
    assert all(21.25 <= y <= 23.75 for _, y in game.figures("a"))


@pytest.mark.parametrize(("filled", "deepest"), [(15, 28.7), (30, 43.7)])
def test_a_strip_with_no_room_is_15_cm_deeper_as_often_as_needed(filled, deepest):
    game = crowded(filled, pitch=3)
    assert game.ruling(f"deploy a at {written(*row(10, deepest, 6))}") is None
    assert game.ruling(f"deploy a at {written(*row(10, round(deepest + 0.1, 1), 6))}") == (
        "deployment"
    )
    assert all(game.ruling(order) is None for order in game.match.suggestions())
    assert game.match.suggestions()


@pytest.mark.parametrize(
    ("side", "zone", "deepest", "too_deep"),
    [("north", box(50, 20, 54, 24), 37.7, 37.8), ("south", box(50, 96, 54, 100), 82.3, 82.2)],
)
def test_a_zone_with_no_room_becomes_a_strip_15_cm_beyond_its_deepest_point(
    side, zone, deepest, too_deep
):
    game = setting_up(**{side: [unit("a")]}, sides={side: {"zone": zone}})
    assert game.ruling(f"deploy a at {written(*row(100, deepest, 6))}") is None
    assert game.ruling(f"deploy a at {written(*row(100, too_deep, 6))}") == "deployment"


def test_a_zone_is_deeper_only_for_the_unit_that_has_no_room():
    game = setting_up(
        north=[unit("small"), unit("large", type="infantry")],
        sides={"north": {"zone": box(50, 20, 58, 26)}},
    )
    assert game.ruling("deploy large at 100,30") is None
    assert game.ruling("deploy small at 100,30") == "deployment"
    assert game.ruling("deploy small at 54,23") is None
