import copy
import json
from pathlib import Path

import pytest

from sangar import catalog
from sangar.core import InvalidFile
from sangar.core.fog import SPECTATOR
from sangar.games.over_the_top.files.checks import design_faults
from tests.conformance import twins
from tests.conformance.test_fog_of_war import all_that_is_told
from tests.games.over_the_top.rules.battle import (
    battle,
    box,
    codes,
    row,
    scenario,
    setting_up,
    unit,
)
from tests.games.over_the_top.rules.test_traits import refusal

WAVES = Path(__file__).parents[1] / "waves.toml"
FARM = [{"outline": box(40, 30, 70, 40)}]


def with_wave(wave, others=None, **entries):
    north = [unit("a", *row(50, 20, 6))] if others is None else others
    sides = {"north": {"formations": {"f": wave}}}
    return {"north": [*north, unit("w", formation="f")], "sides": sides, **entries}


def with_formation(formation, **entries):
    north = [unit("a", *row(50, 50, 6), formation="f"), unit("b", (10, 10))]
    sides = {"north": {"formations": {"f": formation}}}
    return {"north": north, "south": [unit("d", *row(50, 60, 6))], "sides": sides, **entries}


def next_turn(game, dice="61"):
    game.end_sequence()
    game.end_sequence(dice)
    game.order("first")


def test_a_wave_deploys_in_its_strip_on_its_turn_and_then_everyone_moves():
    game = battle(**with_wave({"arrives": 2, "entry": {"edge": "west"}}))
    assert game.unit("w")["status"] == "reserve"
    assert refusal(game, "deploy w at 5,60") == refusal(game, "move w by 1,1")
    next_turn(game)
    assert (game["phase"], game.unit("w")["status"]) == ("deployment", "entering")
    in_file = " ".join(f"{{x}},{50 + 3 * n}" for n in range(game.unit("w")["count"]))
    assert refusal(game, "deploy w at " + in_file.format(x=13.8))
    assert codes(game.order("deploy w at " + in_file.format(x=13.7))) == ["enters"]
    assert (game["turn"], game["phase"], game["to_act"]) == (2, "movement", "north")
    game.order("move w by 15,0")
    assert "status" not in game.unit("w")


def test_a_wave_rolls_each_turn_until_it_comes():
    game = battle(**with_wave({"arrives": 2, "roll": 5}))
    next_turn(game, "4" + "61")
    assert game["phase"] == "movement"
    next_turn(game, "5" + "61")
    game.order("deploy w at 90,5")
    next_turn(game)
    assert game["turn"] == 4


def test_an_objective_taken_brings_the_enemys_wave_at_his_next_sequence():
    event = {"side": "north", "enemy_takes": [1], "arrive": ["f"]}
    keys = with_wave({"entry": {}}, objectives=FARM, events=[event], south=[unit("d", (50, 50))])
    game = battle(**keys)
    game.end_sequence()
    game.order("move d by 0,-12")
    game.end_sequence("61")
    game.order("first")
    assert game.unit("w")["status"] == "entering"


def test_an_army_with_a_reserve_is_not_destroyed():
    game = battle(**with_wave({"arrives": 3}, others=[], rules={"army_breaks": True}))
    next_turn(game)
    assert (game["result"], game["destroyed"]["south"]) == (None, 0)


@pytest.mark.parametrize(("share", "waiting"), [(1, "d"), (37, "d"), (38, "cd"), (100, "abcd")])
def test_a_share_is_taken_from_the_end_of_the_list(share, waiting):
    sides = {"north": {"formations": {"f": {"share": share, "arrives": 2}}}}
    game = scenario(north=[*map(unit, "abcd")], sides=sides)
    assert "".join(game.scenario.formations["f"].units) == waiting


def test_a_frozen_unit_shoots_but_neither_moves_nor_charges_until_released():
    game = battle(**with_formation({"released": 2}))
    assert refusal(game, "move a by 0,-1")
    game.skip(1)
    assert game.match.plan("shoot a at d")
    game.skip(1)
    assert refusal(game, "charge a at d")
    next_turn(game)
    game.order("move a by 0,-1")
    game.skip(2)
    assert game.match.plan("charge a at d")


def test_a_withdrawal_is_no_loss():
    game = battle(**with_formation({"withdraws": 2}))
    before = game["destroyed"]
    next_turn(game)
    assert (game.unit("a")["status"], game.unit("a")["count"]) == ("withdrawn", 6)
    assert (game.figures("a"), game["destroyed"], game["result"]) == ([], before, None)


def test_the_last_withdrawal_ends_the_game_on_the_score():
    keys = with_formation({"withdraws": 2}, events=[{"side": "north", "score": 3}])
    game = battle(**keys | {"north": keys["north"][:1]})
    game.end_sequence()
    game.end_sequence()
    assert (game["result"], game["score"]["north"]) == ("north", 3)


def test_initiative_adds_to_the_roll():
    game = setting_up("35" + "45", events=[{"side": "north", "initiative": 2}])
    assert game["to_act"] == "north"


@pytest.mark.parametrize(("change", "breaks"), [(-1, True), (1, False)])
def test_losses_trigger_a_change_of_morale(change, breaks):
    event = {"side": "south", "suffers": 2, "morale": change}
    keys = {"north": [unit("a", (50, 50))], "south": [unit("d", *row(50, 60, 3))]}
    game = battle("shooting", events=[event], **keys)
    game.order("shoot a at d", "66")
    game.end_sequence("3" if change > 0 else "4")
    assert game.unit("d")["broken"] == breaks


def test_a_change_of_visibility_limits_fire():
    game = battle(**with_formation({}, events=[{"turn": 2, "visibility": 5}]))
    next_turn(game)
    game.skip(1)
    assert refusal(game, "shoot a at d")


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        (with_wave({"arrives": 2, "frozen": True}), "sides.north.formations.f.frozen"),
        (with_formation({"arrives": 2}), "sides.north.formations.f"),
        ({"north": [unit("a", formation="f")]}, "sides.north.units[1].formation"),
        ({"events": [{"side": "north", "takes": [1], "end": True}]}, "events[1].takes"),
        ({"events": [{"side": "north", "arrive": ["f"]}]}, "events[1].arrive"),
    ],
)
def test_what_cannot_be_played_is_refused_at_its_place(keys, place):
    with pytest.raises(InvalidFile) as raised:
        scenario(**keys)
    assert [fault.place for fault in raised.value.faults] == [place]


@pytest.mark.parametrize(
    ("keys", "places"),
    [
        (with_wave({"arrives": 10}), []),
        (with_wave({"arrives": 11}), ["sides.north.formations.f.arrives"]),
        (with_formation({"frozen": True}), ["sides.north.formations.f.frozen"]),
        ({"events": [{"side": "north", "suffers": 99, "end": True}]}, ["events[1].suffers"]),
    ],
)
def test_check_finds_what_can_never_happen(keys, places):
    assert [fault.place for fault in design_faults(scenario(**keys).scenario)] == places


def test_under_fog_a_wave_and_its_coming_on_are_unknown_to_the_enemy():
    plain = scenario(north=[unit("a", (50, 20))], rules={"fog_of_war": True, "visibility": 20})
    data = copy.deepcopy(plain.document)
    data["sides"]["north"]["units"].append(unit("w", formation="f"))
    data["sides"]["north"]["formations"] = {"f": {"arrives": 1}}
    data["events"] = [{"side": "north", "secret": True, "score": 1}]
    pair = twins.begun(plain.document, 1), twins.begun(data, 1)
    for match in pair:
        match.order("first" if match.to_act == "north" else "second")
    for order in (None, "deploy w at 90,5"):
        if order:
            pair[1].order(order)
        for viewer in ("south", SPECTATOR):
            told = [json.loads(all_that_is_told(match, viewer)) for match in pair]
            assert told[0] == told[1]


@pytest.mark.parametrize("fog", [False, True])
def test_bots_bring_on_their_waves_and_finish(fog):
    match = catalog.start(WAVES, seed=2, rules={"fog_of_war": fog})
    bot = catalog.bot("regular", 2)
    events = []
    while match.to_act:
        events += match.order(bot.choose(match))
    entered = {e.params["unit"][0] for e in events if e.code == "ott.event.enters"}
    assert entered == {"g", "b"}
