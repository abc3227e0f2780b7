import pytest

from tests.games.over_the_top.rules.battle import area, battle, codes, line, rolls, row, unit

TRENCH = line("trench", (30, 50), (90, 50))
SHOTS = {"cover_removes": "shots"}
SIX_RIFLES = unit("a", *row(50, 10, 6))


def under_fire(target, terrain, firer=SIX_RIFLES, **entries):
    south = [unit("b", *target, type="infantry")]
    return battle("shooting", north=[firer], south=south, terrain=terrain, **entries)


def hits_lost(*table):
    return under_fire(*table).match.plan("shoot a at b").hits_lost


def test_cover_takes_off_hits_as_in_the_printed_example():
    game = under_fire(row(40, 50, 10), [TRENCH])
    assert codes(game.order("shoot a at b", "456123 5")) == ["shoots", "cover-hits", "loses"]
    assert game.unit("b")["count"] == 9


def test_cover_that_stops_every_hit_leaves_nothing_to_roll():
    events = under_fire(row(40, 50, 10), [TRENCH]).order("shoot a at b", "611111")
    assert [event.params.get("lost") for event in events] == [None, 1, 0]


def test_cover_counts_once_a_volley_however_many_weapons_fire():
    firer = unit("a", *row(50, 10, 4), type="infantry", teams=["machine-gun"])
    game = under_fire(row(40, 50, 10), [TRENCH], firer)
    assert rolls(game.order("shoot a at b", "66 666 111"))[-1] == ("kill", "111", 5)


@pytest.mark.parametrize(
    ("kinds", "lost"),
    [
        (["trench", "trench", None, None], 2),
        (["trench", "trench", None, None, None], 0),
        (["trench", None, "trench", None, "trench"], 2),
        (["building", "trench", "mud", None], 2),
        (["building", "trench", "mud", None, None], 1),
        (["building", "wire", "wire", "wire"], 0),
    ],
)
def test_a_unit_has_the_best_class_that_half_its_figures_have_or_exceed(kinds, lost):
    figures = row(50, 50, len(kinds))
    terrain = [
        area(kind, x - 1, 49, x + 1, 51)
        for kind, (x, _) in zip(kinds, figures, strict=True)
        if kind
    ]
    assert hits_lost(figures, terrain) == lost


def test_a_figure_in_two_pieces_has_the_better_and_not_their_sum():
    mud = area("mud", 40, 40, 60, 60)
    assert hits_lost([(50, 50)], [mud, TRENCH]) == hits_lost([(50, 50)], [TRENCH, mud]) == 2


@pytest.mark.parametrize(
    ("kind", "y", "lost"),
    [
        ("wall", 53.2, 3),
        ("wall", 53.3, 0),
        ("hedge", 53.2, 1),
        ("hedge", 53.3, 0),
        pytest.param("wall", 48.9, 0, id="in front of it"),
        pytest.param("trench", 52.6, 0, id="behind a trench"),
        pytest.param("mud", 51.1, 0, id="behind mud"),
    ],
)
def test_a_wall_or_hedge_covers_a_base_within_1_cm_behind_it(kind, y, lost):
    assert hits_lost([(50, y)], [line(kind, (30, 50), (90, 50))]) == lost


@pytest.mark.parametrize(("end", "lost"), [(49, 3), (48.9, 0)])
def test_the_line_of_fire_need_only_touch_the_wall(end, lost):
    assert hits_lost([(50, 52)], [line("wall", (30, 50), (end, 50))]) == lost


@pytest.mark.parametrize(("flanker", "lost"), [((50, 71.9), 0), ((50, 72.1), 3)])
def test_the_line_of_fire_comes_from_the_firing_units_nearest_figure(flanker, lost):
    firer = unit("a", (50, 32), flanker)
    assert hits_lost([(50, 52)], [line("wall", (30, 50), (90, 50))], firer) == lost


def test_by_house_rule_cover_takes_off_dice_and_no_hits():
    game = under_fire(row(40, 50, 10), [TRENCH], rules=SHOTS)
    assert codes(game.order("shoot a at b", "4511 56")) == ["shoots", "cover-dice", "loses"]
    assert game.unit("b")["count"] == 8


@pytest.mark.parametrize(
    ("teams", "figures", "pool"),
    [
        (["artillery", "sniper"], 5, {"rifle": 1, "sniper": 1, "artillery": 3}),
        (["machine-gun", "sniper"], 5, {"machine-gun": 2, "sniper": 1}),
        (["sniper", "sniper"], 5, {"sniper": 1}),
        (["sniper"], 2, {}),
    ],
)
def test_the_worst_dice_go_first_artillery_rifles_machine_guns_snipers(teams, figures, pool):
    firer = unit("a", *row(50, 10, figures), type="support", teams=teams)
    game = under_fire(row(40, 50, 10), [TRENCH], firer, rules=SHOTS)
    assert game.pool("shoot a at b") == pool
    game.order("shoot a at b", "1" * sum(pool.values()))
