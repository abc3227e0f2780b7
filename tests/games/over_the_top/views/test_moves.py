from random import Random

import pytest

import sangar
from sangar import catalog
from sangar.games.over_the_top import views
from sangar.i18n import Wording
from sangar.interfaces.views import run_query
from tests.games.over_the_top.rules.battle import battle, line, row, setting_up, unit
from tests.games.over_the_top.views.queries import TRENCH, ask, before_a_trench, notes
from tests.scripted import RAW


def drop_group(game, units, **about):
    proposal = ask(game, "group-drop", units=list(units), **about)
    for order in proposal["orders"]:
        game.order(order)
    return proposal


@pytest.mark.parametrize(("y", "crushes"), [(330, False), (420, True)])
def test_a_move_says_beforehand_whether_it_will_crush_wire(y, crushes):
    wire = line("wire", (10, 36), (170, 36))
    game = battle(list="1917", north=[unit("a", (50, 30), type="tank")], terrain=[wire])
    said = notes(ask(game, "drop", unit="a", at=(500, y), by=(0, y - 300)))
    assert any("gap" in each for each in said) == crushes


def test_a_second_wave_takes_the_ground_that_the_first_leaves():
    game = battle(north=[unit("a", (50, 15)), unit("b", (50, 30))])
    drop_group(game, "aba", at=(500, 600), by=(0, 450))
    assert [game.figures(id)[0][1] for id in "ab"] == [30, 45]


def test_a_unit_of_a_group_waits_for_the_friend_in_its_way():
    slanting = [(50 + 5 * n, 45 - 5 * n) for n in range(6)]
    game = battle(north=[unit("a", (50, 35)), unit("b", *slanting)])
    drop_group(game, "ab", at=(500, 450), by=(0, 100))
    assert [game.figures(id)[0][1] for id in "ab"] == [45, 55]


def test_a_group_dropped_where_it_stands_stays_there():
    game = battle(north=[unit("a", (50, 15)), unit("b", (50, 30))])
    drop_group(game, "ab", at=(500, 150), by=(0, 0))
    assert [game.figures(id)[0][1] for id in "ab"] == [15, 30]


def test_each_of_a_group_goes_as_far_as_it_may_and_one_that_cannot_says_why():
    north = [unit("a", (50, 30)), unit("b", (110, 30)), unit("c", (140, 30))]
    game = battle(north=north, south=[unit("z", (140, 37.5))], terrain=[TRENCH])
    first, second, third, _ = notes(drop_group(game, "abc", at=(500, 900), by=(0, 600)))
    assert [game.figures(id)[0][1] for id in "abc"] == [40, 45, 30]
    assert first == "The 1st Light infantry (North): 10 cm of 10 cm, covered by the trench"
    assert second == "The 2nd Light infantry (North): 15 cm of 15 cm, in the open"
    assert third.startswith("The 3rd Light infantry (North) stays.")
    assert "5 cm" in third


def test_a_group_dropped_on_a_trench_files_in_side_by_side():
    north = [unit(id, *row(x, 30, 3), *row(x + 2, 33, 3)) for id, x in (("a", 50), ("b", 63))]
    game = battle(north=north, terrain=[TRENCH])
    drop_group(game, "ab", at=(550, 380), by=(0, 65))
    assert all(35.5 <= y <= 40.5 for id in "ab" for _, y in game.figures(id))


@pytest.mark.parametrize("seed", range(4))
def test_the_orders_of_a_group_are_legal_and_end_where_its_ghosts_stood(seed):
    match, bot = catalog.start("serre", seed=seed), catalog.bot("recruit")
    words, random = catalog.wording_for(match.game, Wording("es")), Random(seed)
    while match.state.turn < 3:
        ready = views.decision(match, words)["ready"]
        if match.state.phase != "movement" or match.state.acted or not ready:
            match.order(bot.choose(match))
            continue
        by = random.randint(-150, 150), random.randint(-150, 150)
        about = {"units": ready, "at": (0, 0), "by": by, "seek_cover": bool(seed % 2)}
        proposal = run_query(views.QUERIES["group-drop"], match, about, words)
        assert not any(map(RAW.search, notes(proposal)))
        for order in proposal["orders"]:
            match.order(order)
        assert proposal["ghosts"] == {id: match.state.units[id].figures for id in match.state.acted}


def test_a_drop_into_a_gap_that_just_fits_is_kept():
    file = [((500 + 14 * n) / 10, (300 + 21 * n) / 10) for n in (1, 2, 4, 5, 6)]
    game = battle(north=[unit("a", (50, 30)), unit("b", *file)])
    assert ask(game, "drop", unit="a", at=(542, 363), by=(42, 63))["ghosts"] == {"a": ((542, 363),)}


def test_a_drop_on_a_trench_files_the_unit_in():
    game = before_a_trench()
    proposal = ask(game, "drop", unit="a", at=(550, 380), by=(0, 65))
    game.order(proposal["orders"][0])
    assert all(35.5 <= y <= 40.5 for _, y in game.figures("a"))
    assert "Covered by the trench: −2 hits a volley" in notes(proposal)


def test_a_drag_far_past_the_trench_presses_on_and_only_offers_to_file_in():
    proposal = ask(before_a_trench(), "drop", unit="a", at=(550, 900), by=(0, 585))
    assert proposal["ghosts"]["a"][0] == (500, 400)
    assert proposal["seeks_cover"] is False


def test_a_drag_that_cannot_start_says_what_stops_it():
    game = battle(north=[unit("a", (50, 30))], south=[unit("z", (50, 37.5))])
    with pytest.raises(sangar.Refusal) as refusal:
        ask(game, "drop", unit="a", at=(500, 400), by=(0, 100))
    assert refusal.value.rule == "enemy-zone"


def test_a_deployment_that_hands_over_warns_that_it_is_final():
    game = setting_up(north=[unit("a"), unit("b")], south=[unit("z")])
    assert "This cannot be undone" in notes(ask(game, "drop", unit="a", at=(900, 600)))


@pytest.mark.parametrize(
    ("others", "reason"),
    [
        ({"north": [unit("b", (50, 44))]}, "overlap those of the 2nd Light infantry"),
        ({"south": [unit("z", (50, 47))]}, "closer than 5"),
        ({"terrain": [line("wire", (30, 43), (70, 43))]}, "because of the wire"),
        ({"table": [180, 42], "south": [unit("z", (170, 35))]}, "table"),
    ],
)
def test_a_move_that_is_cut_short_says_why_alone_or_in_a_group(others, reason):
    game = battle(**others | {"north": [unit("a", (50, 30)), *others.get("north", [])]})
    drag = {"at": (500, 440), "by": (0, 140), "seek_cover": False}
    why = ask(game, "drop", unit="a", **drag)["why"]["text"]
    assert reason in why
    assert why.replace("\xa0", " ") in notes(ask(game, "group-drop", units=["a"], **drag))


def test_a_move_that_goes_where_it_was_dragged_or_to_its_limit_needs_no_reason():
    game = battle(north=[unit("a", (50, 30)), unit("b", (50, 47.6))])
    for by in (60, 150, 400):
        assert "why" not in ask(game, "drop", unit="a", at=(500, 300 + by), by=(0, by))
