import json
from fractions import Fraction

import pytest
from icepool import d6

from sangar.core import Dice, InvalidFile, Match
from sangar.games.over_the_top.bots.ground import CLEAR, SIGHTS, ground_of, lines_of
from sangar.games.over_the_top.rules.bombardment import shellings
from tests.conformance.checks import CHECKS
from tests.conformance.playing import play
from tests.games.over_the_top.rules.battle import (
    area,
    battle,
    codes,
    line,
    rolls,
    row,
    scenario,
    unit,
)
from tests.games.over_the_top.rules.test_traits import refusal

ALL = {"opening": 1, "creeping": 1, "gas": 1, "smoke": 1}
TRENCH = [area("trench", 20, 58, 100, 62)]


def fight(north=None, south=None, side=None, **entries):
    north = north or [unit("a", *row(50, 30, 6))]
    south = south or [unit("d", *row(50, 60, 6))]
    sides = {"north": {"bombardments": ALL} | (side or {})}
    return battle(north=north, south=south, sides=sides, **entries)


def next_turn(game, dice=""):
    """From north's sequence to its next. The dice are for the end of south's movement."""
    game.end_sequence()
    events = game.order("next", dice)
    game.end_sequence("61")
    return events + game.order("first")


def test_a_barrage_strikes_the_figures_of_both_sides_that_are_under_it():
    south = [unit("d", (40, 65), (44, 65), (48, 65.1), (52, 66), (39.9, 62))]
    game = fight([unit("a", (80, 55), (84, 55))], south)
    game.order("call opening at 60,60")
    events = game.order("next", "11" + "4411" + "51")
    assert [len(dice) for _, dice, _ in rolls(events)] == [2, 4, 2]
    assert (game.unit("d")["count"], game["phase"]) == (4, "shooting")
    assert "templates" not in game.match.summary()


def test_the_odds_of_a_barrage_allow_for_cover():
    game = fight(terrain=TRENCH)
    [shelling] = shellings(game.match.state, game.match.plan("call opening at 60,60").template)
    hits = (12 @ (d6 >= 4)).map(lambda hits: max(hits - 2, 0))
    kills = (hits @ (d6 >= 5)).map(lambda kills: min(kills, 6))
    assert shelling.odds() == {n: Fraction(q, kills.denominator()) for n, q in kills.items()}


def test_a_barrage_that_destroys_an_army_ends_the_game():
    game = fight(south=[unit("d", (60, 60))])
    game.order("call opening at 60,60")
    game.order("next", "61" + "6")
    assert (game["result"], game["phase"]) == ("north", "over")


def test_a_creeping_barrage_falls_four_times_and_cuts_the_wire_that_it_crosses():
    game = fight(south=[unit("d", (170, 110))], terrain=[line("wire", (0, 50), (180, 50))])
    game.order("call creeping at 60,40")
    places, falls = [], []
    while "templates" in game.match.summary():
        places.append(game["templates"][0]["at"][1])
        falls += codes(game.order("next"))
        next_turn(game)
    assert places == [40, 50, 60, 70]
    assert falls == ["falls", "falls-on-wire", "falls", "falls"]
    assert game["gaps"] == [[[40, 45], [80, 55]]]
    game.order("move a by 0,15")
    next_turn(game)
    assert game.match.plan("move a by 0,15").slowed_by is None


def test_a_template_lies_along_its_sides_edge_and_creeps_away_from_it():
    sides = {"north": {"edge": "east", "bombardments": ALL}, "south": {"edge": "west"}}
    template = battle(sides=sides).match.plan("call creeping at 90,60").template
    assert (template.box, template.later().at) == ((850, 400, 950, 800), (800, 600))


def test_gas_waits_for_its_victims_own_move_and_ignores_cover():
    game = fight(terrain=TRENCH)
    game.order("call gas at 60,60")
    assert game.order("next") == []
    assert rolls(next_turn(game, "441111" + "11"))[1] == ("kill", "11", 5)
    game.end_sequence()
    game.order("move d by 0,5.1")
    assert game.order("next") == []


@pytest.mark.parametrize("fog", [False, True])
def test_smoke_blocks_sight_both_ways_for_two_turns(fog):
    game = fight(rules={"fog_of_war": fog})
    game.order("call smoke at 60,45")
    for _ in range(2):
        game.order("next")
        assert refusal(game, "shoot a at d") == ("unseen" if fog else "blocked")
        next_turn(game)
    game.order("next")
    assert game.pool("shoot a at d") == {"rifle": 6}


@pytest.mark.parametrize("hill", [(20, 25, 100, 35), (20, 55, 100, 65)])
def test_nobody_sees_over_smoke_to_or_from_a_hill(hill):
    game = fight(terrain=[area("hill", *hill)])
    game.order("call smoke at 60,45")
    game.order("next")
    assert refusal(game, "shoot a at d") == "blocked"
    ground = ground_of(game.match.state.scenario)
    lines = lines_of(ground, game.match.state.ground)
    assert lines[ground.post_of((600, 300)), ground.post_of((600, 600))] % SIGHTS != CLEAR


def test_a_side_learns_nothing_of_an_unseen_unit_that_it_shells():
    def told(x, dice):
        game = fight(south=[unit("d", *row(x, 60, 6))], rules={"fog_of_war": True, "visibility": 9})
        game.order("call opening at 60,60")
        game.order("next", dice)
        log = game.match.log.log_seen_by("north").since()
        return json.dumps([game.match.summary("north"), [entry.as_json() for entry in log]])

    assert told(50, "4" + "1" * 11 + "6") == told(120, "")


def test_calls_are_refused_out_of_time_out_of_stock_and_off_the_table():
    game = fight()
    game.order("call smoke at 0,120")
    assert refusal(game, "call smoke at 60,60") == "none-to-call"
    assert refusal(game, "call gas at 180.1,60") == "template-off-table"
    assert refusal(game, "call fog at 60,60") == "unknown-bombardment"
    next_turn(game)
    assert refusal(game, "call opening at 60,60") == "first-turn-only"
    game.order("next")
    assert refusal(game, "call gas at 60,60") == "wrong-phase"
    with pytest.raises(InvalidFile, match=r"bombardments\.gas"):
        fight(side={"bombardments": {"gas": 10}})


def test_a_save_keeps_the_markers_and_refuses_those_that_the_scenario_cannot_have():
    game = fight()
    game.order("call creeping at 90,45")
    rules, state = game.match.game, game.match.state
    saved = rules.write_state(state)
    assert rules.read_state(saved).markers == state.markers
    saved["markers"]["called"] *= 2
    with pytest.raises(ValueError, match="markers"):
        rules.read_state(saved)


def test_a_random_game_under_fog_keeps_every_promise(tmp_path):
    north = [unit("a", *row(50, 30, 3), type="tank"), unit("b", *row(70, 30, 3), type="cavalry")]
    south = [unit("d", *row(50, 60, 3), type="storm-troops", teams=["flamethrower"])]
    entries = {"north": north, "south": south, "terrain": [line("wire", (0, 32), (180, 32))]}
    sides = {side: {"bombardments": ALL} for side in ("north", "south")}
    rules = scenario(**entries, sides=sides, list="1917", turns=2, rules={"fog_of_war": True})
    game = play(Match.begin(rules, Dice.seeded(1)), 1, sample=3)
    assert {"gaps", "templates"} <= {key for step in game.steps for key in step.after.summary()}
    for check in CHECKS:
        if "process" not in check.__name__:  # starting one is slow
            check(game, tmp_path)
