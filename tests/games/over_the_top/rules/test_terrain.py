import pytest

from tests.games.over_the_top.rules.battle import area, battle, line, plus, row, unit, up_to

KINDS = [
    ("wall", 3, 7),
    ("dense-wood", 3, 7),
    ("building", 3, 7),
    ("pillbox", 3, 7),
    ("trench", 2, 5),
    ("open-wood", 2, 5),
    ("hedge", 1, 2),
    ("mud", 1, 2),
    ("crater", 1, 2),
    ("wire", 0, 7),
]


def effects(piece, at=(50, 50)):
    """The hits that a figure there is spared, and the centimetres that its move loses."""
    game = battle(terrain=[piece], north=[unit("a", at)])
    slowed = 15 - game.match.plan("move a by 0,0.1").limit / 10
    game = battle(
        "shooting", terrain=[piece], north=[unit("a", *row(40, 90, 6))], south=[unit("b", at)]
    )
    return game.match.plan("shoot a at b").hits_lost, slowed


@pytest.mark.parametrize(("kind", "hits", "slows"), KINDS)
def test_each_kind_takes_off_its_classs_hits_and_centimetres(kind, hits, slows):
    assert effects(area(kind, 40, 40, 60, 60)) == (hits, slows)


def test_a_scenario_may_set_the_class_of_a_piece():
    assert effects(area("mud", 40, 40, 60, 60, **{"class": "heavy"})) == (3, 7)
    assert effects(area("building", 40, 40, 60, 60, **{"class": "light"})) == (1, 2)


def test_wire_gives_no_cover_whatever_its_class():
    assert effects(area("wire", 40, 40, 60, 60, **{"class": "medium"})) == (0, 5)


@pytest.mark.parametrize(("at", "hits"), [((50, 60), 1), ((60, 60), 1), ((50, 60.1), 0)])
def test_a_figure_is_in_an_outline_when_its_centre_is_inside_or_on_the_edge(at, hits):
    assert effects(area("mud", 40, 40, 60, 60), at)[0] == hits


@pytest.mark.parametrize(("kind", "half", "hits"), [("trench", 2.5, 2), ("mud", 1, 1)])
def test_a_line_is_a_strip_with_round_ends(kind, half, hits):
    piece = line(kind, (30, 50), (50, 50))
    for offset, inside in up_to(half):
        assert effects(piece, plus((50, 50), offset))[0] == (hits if inside else 0), offset
    assert effects(piece, (40, 50 + half))[0] == hits
    assert effects(piece, plus((40, 50.1), (0, half)))[0] == 0
