import pytest

from tests.games.over_the_top.rules.battle import area, battle, line, plus, row, unit, up_to


def combat(charger, target, *others, **entries):
    south = [unit("b", *target), *others]
    return battle("combat", north=[unit("a", *charger)], south=south, **entries)


def contact(game):
    """Where the chargers stand as the melee begins."""
    misses = "1" * (game.unit("a")["count"] + game.unit("b")["count"])
    return [(x / 10, y / 10) for x, y in game.order("charge a at b", misses)[0].params["to"]]


@pytest.mark.parametrize(("kind", "limit"), [(None, 15), ("mud", 13), ("trench", 10), ("wire", 8)])
def test_a_charge_reaches_15_cm_less_its_terrain(kind, limit):
    terrain = [area(kind, 48, 28, 52, 32)] if kind else []
    for offset, reached in up_to(limit + 2.5):
        game = combat([(50, 30)], [plus((50, 30), offset)], terrain=terrain)
        assert game.ruling("charge a at b") == (None if reached else "charge"), offset


@pytest.mark.parametrize(
    ("wire", "legal"),
    [
        pytest.param(area("wire", 45, 45, 55, 50), False, id="touched at contact"),
        pytest.param(area("wire", 45, 45.1, 55, 50), True, id="beyond contact"),
        pytest.param(area("wire", 52, 35, 60, 40), True, id="crossed by another figure"),
    ],
)
def test_only_terrain_on_the_leading_figures_way_to_contact_counts(wire, legal):
    game = combat(row(50, 30, 2), [(50, 47.5)], terrain=[wire])
    assert game.ruling("charge a at b") == (None if legal else "charge")


def test_the_closest_pair_is_held_to_its_terrain_though_another_has_open_ground():
    game = combat(row(50, 30, 2), [(50, 45)], terrain=[area("wire", 49, 32, 51, 34)])
    assert game.ruling("charge a at b") == "charge"


def test_the_unit_shifts_by_the_vector_that_brings_the_closest_pair_into_contact():
    assert contact(combat([(46, 26), (50, 30)], [(59, 42), (63, 46)])) == [(53.5, 36), (57.5, 40)]


@pytest.mark.parametrize("step", [1, -1])
def test_on_a_tie_the_first_listed_pair_meets(step):
    targets = [(44, 38), (56, 38)][::step]
    assert contact(combat([(50, 30)], targets)) == [(50 - step * 4.5, 36)]
    met = contact(combat(targets, [(50, 30)]))
    assert met[0] == (50 - step * 1.5, 32)


def test_a_contact_that_rounds_onto_the_enemys_base_stops_just_short():
    # 10 cm each way: contact lies 8.232 cm each way, which rounds to 8.2.
    assert contact(combat([(50, 30)], [(60, 40)])) == [(58.2, 38.2)]
    # Here it lies at 2.882 and 5.764, which round to a point 2.46 cm from the enemy.
    assert contact(combat([(50, 30)], [(54, 38)])) == [(52.9, 35.7)]


def test_units_already_in_contact_fight_where_they_stand():
    assert contact(combat([(50, 30)], [(50, 32.5)])) == [(50, 30)]


@pytest.mark.parametrize(("x", "clear"), [(50, False), (52.4, False), (52.5, True)])
def test_another_enemy_units_base_blocks_the_way_but_grazing_it_does_not(x, clear):
    game = combat([(50, 30)], [(50, 45)], unit("screen", (x, 38)))
    assert game.ruling("charge a at b") == (None if clear else "charge")
    assert game.ruling("charge a at screen") is None


def test_friends_do_not_block_the_way():
    north = [unit("a", (50, 30)), unit("friend", (50, 38))]
    game = battle("combat", north=north, south=[unit("b", (50, 45))])
    assert game.ruling("charge a at b") is None
    assert game.ruling("charge a at friend") == "charge"


@pytest.mark.parametrize(
    "obstacle",
    [
        {"others": [unit("screen", (50, 35))]},
        {"terrain": [line("building", (48, 35), (50, 35))]},
    ],
)
def test_the_next_closest_pair_meets_when_the_closest_is_screened_or_hidden(obstacle):
    others, terrain = obstacle.get("others", []), obstacle.get("terrain", [])
    assert contact(combat([(50, 30)], [(50, 40), (62, 39)], *others, terrain=terrain)) == [
        (60, 37.5)
    ]


@pytest.mark.parametrize(
    "hidden", [{"terrain": [area("open-wood", 40, 33, 60, 35)]}, {"rules": {"visibility": 5}}]
)
def test_a_unit_cannot_charge_what_it_does_not_see(hidden):
    assert combat([(50, 30)], [(50, 38)], **hidden).ruling("charge a at b") == "charge"
