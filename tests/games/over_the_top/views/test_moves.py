"""What the page is told about the table."""

from random import Random

import pytest
from shapely import Point, Polygon

import sangar
from sangar import catalog
from sangar.games.over_the_top import views
from sangar.games.over_the_top.rules.sight import Sight
from sangar.games.over_the_top.views.overlays import field_of_view
from sangar.i18n import Wording
from sangar.interfaces.views import run_query
from tests.games.over_the_top.rules.battle import area, battle, line, row, setting_up, unit
from tests.scripted import RAW

TRENCH = line("trench", (30, 38), (90, 38))


def ask(game, question, **about):
    words = catalog.wording_for(game.match.game, Wording("en"))
    return run_query(views.QUERIES[question], game.match, about, words)


def notes(card):
    return [note["text"].replace("\xa0", " ") for note in card["notes"]]


def before_a_trench():
    return battle(north=[unit("a", *row(50, 30, 3), *row(52, 33, 3))], terrain=[TRENCH])


def test_reach_is_shorter_where_the_move_touches_terrain():
    reach = ask(before_a_trench(), "unit", unit="a")["reach"]
    east, south, west, north = reach[:: len(reach) // 4]
    assert (east, south, west, north) == (150, 100, 150, 150)


def test_the_drawn_reach_has_no_bites_where_a_friend_stands():
    card = ask(battle(north=[unit("a", (50, 30)), unit("b", (65, 30))]), "unit", unit="a")
    assert (card["reach"][0], set(card["bounds"])) == (125, {150})


def test_a_movers_card_says_what_slows_it():
    game = battle(north=[unit("a", (50, 38)), unit("b", (50, 30))], terrain=[TRENCH])
    assert [notes(ask(game, "unit", unit=id))[1] for id in "ab"] == [
        "Moves up to 10 cm, slowed by the trench",
        "Moves up to 15 cm over open ground",
    ]


def march(game, units, **about):
    proposal = ask(game, "march", units=list(units), **about)
    for order in proposal["orders"]:
        game.order(order)
    return proposal


def test_a_second_wave_takes_the_ground_that_the_first_leaves():
    game = battle(north=[unit("a", (50, 15)), unit("b", (50, 30))])
    march(game, "aba", at=(500, 600), by=(0, 450))
    assert [game.figures(id)[0][1] for id in "ab"] == [30, 45]


def test_a_unit_of_a_group_waits_for_the_friend_in_its_way():
    slanting = [(50 + 5 * n, 45 - 5 * n) for n in range(6)]
    game = battle(north=[unit("a", (50, 35)), unit("b", *slanting)])
    march(game, "ab", at=(500, 450), by=(0, 100))
    assert [game.figures(id)[0][1] for id in "ab"] == [45, 55]


def test_a_group_dropped_where_it_stands_stays_there():
    game = battle(north=[unit("a", (50, 15)), unit("b", (50, 30))])
    march(game, "ab", at=(500, 150), by=(0, 0))
    assert [game.figures(id)[0][1] for id in "ab"] == [15, 30]


def test_each_of_a_group_goes_as_far_as_it_may_and_one_that_cannot_says_why():
    north = [unit("a", (50, 30)), unit("b", (110, 30)), unit("c", (140, 30))]
    game = battle(north=north, south=[unit("z", (140, 37.5))], terrain=[TRENCH])
    first, second, third, _ = notes(march(game, "abc", at=(500, 900), by=(0, 600)))
    assert [game.figures(id)[0][1] for id in "abc"] == [40, 45, 30]
    assert first == "A: 10 cm of 10 cm, covered by the trench"
    assert second == "B: 15 cm of 15 cm, in the open"
    assert third.startswith("C stays.")
    assert "5 cm" in third


def test_a_group_dropped_on_a_trench_files_in_side_by_side():
    north = [unit(id, *row(x, 30, 3), *row(x + 2, 33, 3)) for id, x in (("a", 50), ("b", 63))]
    game = battle(north=north, terrain=[TRENCH])
    march(game, "ab", at=(550, 380), by=(0, 65))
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
        proposal = run_query(views.QUERIES["march"], match, about, words)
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


def test_a_unit_that_cannot_fire_says_what_blocks_it():
    wood = area("dense-wood", 30, 40, 80, 50)
    game = battle(
        "shooting", north=[unit("a", (50, 30))], south=[unit("z", (50, 70))], terrain=[wood]
    )
    why = ask(game, "unit", unit="a")["why"]
    assert why == {"text": "Light infantry Z is hidden by the dense wood.", "rule": "sight"}


def test_aiming_shows_who_can_fire_and_bars_that_add_up():
    game = battle("shooting", north=[unit("a", *row(50, 10, 6))], south=[unit("z", (50, 72))])
    aim = ask(game, "aim", unit="a", target="z")
    assert notes(aim)[0] == "2 of 6 can fire"
    assert notes(aim)[-1] == "The nearest figures are 59.5 cm apart"
    assert [(bar["label"], bar["text"]) for bar in aim["charts"][0]["bars"]] == [
        ("0", "69%"),
        ("1", "31%"),
    ]


def with_a_machine_gun(*figures):
    north = [unit("a", *figures, type="infantry", teams=["machine-gun"])]
    return battle("shooting", north=north, south=[unit("z", (50, 72))])


def test_with_no_weapon_ticked_nothing_is_offered():
    game = with_a_machine_gun(*row(50, 30, 4))
    with pytest.raises(sangar.Refusal, match="Tick at least one weapon"):
        ask(game, "aim", unit="a", target="z", weapons=[])


def test_a_volley_says_when_it_spends_the_crew_of_a_weapon_that_does_not_fire():
    game = with_a_machine_gun(*row(50, 30, 4))
    assert ask(game, "aim", unit="a", target="z")["why"] is None
    why = ask(game, "aim", unit="a", target="z", weapons=["rifle"])["why"]
    assert why["text"].startswith("The machine gun crew fire rifles here")


@pytest.mark.parametrize(
    ("others", "reason"),
    [
        ({"north": [unit("b", (50, 44))]}, "overlap those of Light infantry B"),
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
    assert why.replace("\xa0", " ") in notes(ask(game, "march", units=["a"], **drag))


def test_a_move_that_goes_where_it_was_dragged_or_to_its_limit_needs_no_reason():
    game = battle(north=[unit("a", (50, 30)), unit("b", (50, 47.6))])
    for by in (60, 150, 400):
        assert ask(game, "drop", unit="a", at=(500, 300 + by), by=(0, by))["why"] is None


def test_a_charge_shows_the_chance_of_winning_the_melee():
    game = battle("combat", north=[unit("a", (50, 30))], south=[unit("z", (50, 40))])
    aim = ask(game, "aim", unit="a", target="z")
    assert aim["lead"] == {"figure": "19%", "text": "to win the melee"}
    assert ask(game, "unit", unit="a")["targets"] == {"z": "19%"}
    bars = aim["charts"][0]["bars"]
    kills, dies = 2 / 9, 1 / 6
    expected = [kills * (1 - dies), (1 - kills) * (1 - dies), dies]
    assert [bar["chance"] for bar in bars] == pytest.approx(expected)


def test_a_charge_shows_where_it_meets_the_enemy_and_rolls_nothing():
    game = battle("combat", north=[unit("a", (50, 30), (54, 30))], south=[unit("z", (50, 40))])
    before = game.match.summary()
    assert ask(game, "aim", unit="a", target="z")["ghost"] == [(500, 375), (540, 375)]
    assert game.match.summary() == before


def test_the_likeliest_target_is_offered_first():
    south = [unit("y", (50, 38)), unit("z", (50, 60))]
    game = battle("shooting", north=[unit("a", *row(50, 10, 6))], south=south, terrain=[TRENCH])
    assert list(ask(game, "unit", unit="a")["targets"]) == ["z", "y"]


def test_a_line_names_what_blocks_it():
    game = battle(terrain=[area("dense-wood", 30, 40, 80, 50)], rules={"visibility": 40})
    ends = [(500, 600), (500, 450), (1500, 300)]
    assert [ask(game, "line", ends=[(500, 300), end])["blocked"] for end in ends] == [
        "hidden by the dense wood",
        None,
        "too far to see",
    ]


def test_ground_tells_its_cost_and_cover():
    card = ask(before_a_trench(), "ground", at=(500, 380))
    assert card["title"] == "Trench"
    assert notes(card)[0] == "A move that touches it is 10 cm at most (medium terrain)"


def test_the_sight_overlay_agrees_with_the_rule():
    woods = [area("dense-wood", 40, 40, 70, 60), line("building", (100, 30), (120, 70))]
    scenario, random = battle(terrain=woods).match.game.scenario, Random(1)
    verdicts = set()
    for eye in [(200, 200), (500, 500), (900, 1100)]:
        seen = Polygon(field_of_view(scenario, eye, None))
        for _ in range(300):
            spot = random.randrange(1800), random.randrange(1200)
            if seen.boundary.distance(Point(spot)) > 15:
                verdict = Sight(scenario, [eye, spot]).sees(eye, spot)
                assert seen.contains(Point(spot)) == verdict
                verdicts.add(verdict)
    assert verdicts == {True, False}


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_card_and_prompt_of_a_whole_game_is_worded(language):
    match, bot = catalog.start("table-3", seed=4), catalog.bot("recruit")
    words = catalog.wording_for(match.game, Wording(language))
    random = Random(language)
    while match.to_act:
        card = run_query(
            views.QUERIES["unit"], match, {"unit": random.choice([*match.state.units])}, words
        )
        said = [
            views.decision(match, words)["prompt"],
            *notes(card),
            card.get("why", {}).get("text"),
        ]
        assert not any(map(RAW.search, filter(None, said))), said
        match.order(bot.choose(match))
