"""Victory conditions, and minor and major victories."""

import pytest

from sangar.core import InvalidFile
from sangar.games.afrika_korps.files.checks import design_faults
from tests.games.afrika_korps.desert import active, always, desert, scenario

FAR = "far italian INF 2424"
THREE = ["0505", "0606", "0707"]
ROAD = [f"05{row:02d}" for row in range(1, 10)]
BYPASS = ["0503", "0604", "0605", "0606", "0607", "0507"]


def ours(**keys):
    return {"side": "commonwealth"} | keys


def finished(game):
    while not game["result"]:
        game.next_turn() if game["turn"] < game["turns"] else game.play("pass", "pass")
    return game


def progress(game, n=0):
    return [(term["have"], term["need"]) for term in game["conditions"][n]["terms"]]


def standing_in(*hexes):
    return [f"u{hex} british INF {hex}" for hex in hexes]


@pytest.mark.parametrize(("held", "points"), [(1, 0), (2, 4), (3, 4)])
def test_holding_some_of_the_hexes_will_do(held, points):
    conditions = [ours(holds=THREE, at_least=2, points=4)]
    game = finished(desert(commonwealth=standing_in(*THREE[:held]), conditions=conditions, turns=1))
    assert (progress(game), game["score"]["commonwealth"]) == ([(held, 2)], points)


@pytest.mark.parametrize(
    ("turns", "points"),
    [
        ({"by_turn": 1}, 0),
        ({"by_turn": 2}, 3),
        ({"from_turn": 3}, 3),
        ({"scored": "each-turn"}, 9),
        ({"scored": "each-turn", "from_turn": 3, "by_turn": 3}, 3),
    ],
)
def test_a_hex_taken_in_turn_2_of_4_scores_for_the_turns_named(turns, points):
    conditions = [ours(holds=["0505"], points=3, **turns)]
    game = desert(commonwealth=["a british INF 0504"], conditions=conditions, turns=4)
    game.next_turn()
    game.play("activate a", "move a 0505", "end")
    assert game["score"]["commonwealth"] == 0
    assert finished(game)["score"]["commonwealth"] == points


def test_a_condition_met_in_time_stays_met_when_the_hex_is_lost():
    conditions = [ours(holds=["0505"], by_turn=1), ours(holds=["0505"])]
    entries = {"axis": ["x italian INF 0506"], "conditions": conditions, "turns": 2}
    objectives = [{"hex": "0505", "held_by": "commonwealth"}]
    game = desert(objectives=objectives, **entries)
    game.next_turn()
    game.play("pass", "activate x", "move x 0505", "end")
    assert [each["times"] for each in finished(game)["conditions"]] == [1, 0]


def test_the_turns_that_remain_count_when_the_enemy_has_no_unit_left():
    conditions = [ours(holds=["0505"], scored="each-turn", from_turn=2)]
    game = active("x", axis=["x italian INF 0101"], conditions=conditions, turns=5)
    game.order("exit x")
    assert (game["result"], game["score"]["commonwealth"]) == ("commonwealth", 4)


@pytest.mark.parametrize(
    ("enemy", "near"),
    [("INF 0507", 1), ("INF 0508", 0), ("truck 0505", 0), ("INF 0505 state=demoralised", 0)],
)
def test_only_a_fit_combat_unit_within_the_distance_spoils_clear_ground(enemy, near):
    game = desert(axis=[f"x italian {enemy}", FAR], conditions=[ours(clear=["0505"], within=2)])
    assert (progress(game), game["conditions"][0]["times"]) == ([(near, 0)], 1 - near)


@pytest.mark.parametrize(
    ("at", "within", "tracks", "cut"),
    [
        ("0505", 0, [], 1),
        ("0405", 0, [], 0),
        ("0405", 1, [], 2),
        ("0505", 0, [BYPASS], 0),
        ("0501", 0, [BYPASS], 1),
        ("0505", 1, [BYPASS], 2),
    ],
)
def test_a_road_is_clear_if_any_way_between_its_ends_is(at, within, tracks, cut):
    game = desert(
        axis=[f"x italian INF {at}"],
        map={"roads": [ROAD], "tracks": tracks},
        conditions=[ours(road=["0501", "0509"], within=within)],
    )
    assert progress(game) == [(cut, 0)]


@pytest.mark.parametrize(
    ("keys", "steps"),
    [({}, 2), ({"edge": "west"}, 2), ({"edge": "south"}, 0), ({"kinds": ["truck"]}, 1)],
)
def test_exits_count_by_edge_and_kind_and_a_corner_takes_the_edge_wanted(keys, steps):
    pieces = ["t british truck 0101", "r british INF aboard=t", "l british captain 0101"]
    pieces += standing_in("0909")
    game = active("l", commonwealth=pieces, conditions=[ours(exits=2, **keys)])
    game.order("exit t")
    assert progress(game) == [(steps, 2)]


def test_losses_count_by_kind_and_score_for_each_multiple():
    conditions = [
        ours(inflicts=2, kinds=["foot"], scored="each-multiple", points=5),
        ours(inflicts=1, kinds=["tank"]),
        {"side": "axis", "suffers_at_most": 2, "kinds": ["foot"]},
    ]
    game = active(
        "a",
        commonwealth=["a british INF 0505"],
        axis=["x italian INF 0506", "y italian INF 0506", FAR],
        sides={"commonwealth": {"loss_rate": 0}},
        charts=always("3X"),
        conditions=conditions,
    )
    game.order("fire 0506 with a", "1" * 4)
    assert [progress(game, n) for n in range(3)] == [[(3, 2)], [(0, 1)], [(3, 2)]]
    assert game["score"] == {"commonwealth": 5, "axis": 0}


@pytest.mark.parametrize(
    ("points", "victory", "outcome"),
    [
        (2, {"major_margin": 5}, ("draw", None)),
        (2, {"major_margin": 5, "otherwise": "axis"}, ("axis", "minor")),
        (2, {"otherwise": "axis"}, ("axis", None)),
        (5, {"major_margin": 5}, ("commonwealth", "minor")),
        (6, {"major_margin": 5}, ("commonwealth", "major")),
        (6, {}, ("commonwealth", None)),
    ],
)
def test_the_lead_sets_the_level(points, victory, outcome):
    conditions = [ours(suffers_at_most=0, points=points)]
    game = finished(desert(conditions=conditions, victory=victory, margin=2, turns=1))
    assert (game["result"], game["level"]) == outcome


@pytest.mark.parametrize(
    ("held", "axis_meets", "outcome"),
    [
        (0, False, ("draw", None)),
        (0, True, ("axis", "minor")),
        (1, False, ("commonwealth", "minor")),
        (1, True, ("draw", None)),
        (2, True, ("commonwealth", "major")),
    ],
)
def test_the_conditions_met_set_the_level_whatever_the_score(held, axis_meets, outcome):
    conditions = [ours(holds=["0505"]), ours(holds=["0606"])]
    conditions.append({"side": "axis", "holds": ["2424" if axis_meets else "0909"], "points": 99})
    game = desert(
        commonwealth=standing_in("0101", *THREE[:held]),
        conditions=conditions,
        victory={"needs": {"commonwealth": {"minor": 1, "major": 2}, "axis": {}}},
        turns=1,
    )
    assert (finished(game)["result"], game["level"]) == outcome


def test_conceding_is_a_major_defeat():
    game = desert(victory={"major_margin": 5})
    game.order("concede")
    assert (game["result"], game["level"]) == ("axis", "major")


def test_under_fog_a_side_sees_the_conditions_only_as_it_knows_them():
    def seen(enemy_at):
        conditions = [ours(clear=["1212"], within=1, scored="each-turn")]
        rules = {"fog_of_war": True, "visibility": 3}
        game = desert(axis=[f"x italian INF {enemy_at}"], conditions=conditions, rules=rules)
        game.next_turn()
        told = [entry.seen_by("commonwealth", None) for entry in game.match.log.since()]
        known = game.match.summary("commonwealth"), [e.events for e in told if e]
        return known, game.match.state.victory.earned

    (near, spoilt), (far, earned) = seen("1213"), seen("2020")
    assert (spoilt, earned, near[0]["score"]["commonwealth"]) == ({}, {0: 1}, 1)
    assert near == far


def test_a_save_keeps_what_has_been_earned_and_what_each_side_believes():
    conditions = [ours(clear=["1212"], scored="each-turn")]
    rules = {"fog_of_war": True, "visibility": 3}
    game = desert(axis=["x italian INF 1212"], conditions=conditions, rules=rules)
    game.next_turn()
    rules, record = game.match.game, game.match.state.victory
    saved = rules.write_state(game.match.state)
    assert record.believed["commonwealth"] == {0: 1}
    assert rules.read_state(saved).victory == record
    saved["victory"]["earned"] = {"1": 1}
    with pytest.raises(ValueError, match="victory"):
        rules.read_state(saved)


@pytest.mark.parametrize(
    ("entries", "place"),
    [
        ({"conditions": [ours(holds=THREE, at_least=4)]}, "conditions[1].at_least"),
        ({"conditions": [ours(holds=THREE * 2, at_least=2)]}, "conditions[1].holds"),
        ({"conditions": [ours(holds=THREE, from_turn=3, by_turn=2)]}, "conditions[1].by_turn"),
        ({"conditions": [ours(holds=THREE, within=1)]}, "conditions[1].within"),
        ({"conditions": [ours(holds=THREE, kinds=["tank"])]}, "conditions[1].kinds"),
        ({"conditions": [ours(holds=THREE, edge="west")]}, "conditions[1].edge"),
        ({"conditions": [ours(inflicts=0, scored="each-multiple")]}, "conditions[1].scored"),
        ({"conditions": [ours(road=["0505"])]}, "conditions[1].road"),
        ({"conditions": [ours(road=ROAD)]}, "conditions[1].road"),
        ({"conditions": [ours(clear={"between": ["0101", "1110"]})]}, "conditions[1].clear"),
        ({"conditions": [ours(clear={})]}, "conditions[1]"),
        ({"conditions": [ours(road=["0505", "9999"])]}, "conditions[1].road"),
        ({"conditions": [{"side": "allies", "inflicts": 1}]}, "conditions[1].side"),
        ({"victory": {"otherwise": "allies"}}, "victory.otherwise"),
        ({"victory": {"needs": {"axis": {"minor": 2, "major": 1}}}}, "victory.needs.axis.major"),
        ({"victory": {"needs": {"axis": {}}, "major_margin": 3}}, "victory.major_margin"),
    ],
)
def test_keys_that_mean_nothing_are_refused(entries, place):
    with pytest.raises(InvalidFile) as refused:
        scenario(**entries)
    assert [fault.place for fault in refused.value.faults] == [place]


NEEDS_ONE = {"needs": {"commonwealth": {}}, "otherwise": "axis"}


@pytest.mark.parametrize(
    ("keys", "victory", "places"),
    [
        ({"holds": ["2402", "0124"], "at_least": 1, "by_turn": 1}, {}, []),
        ({"holds": ["2402", "0124"], "at_least": 2, "by_turn": 1}, {}, ["conditions[1].holds"]),
        ({"holds": ["2402"], "from_turn": 10}, {}, ["conditions[1].from_turn"]),
        ({"suffers_at_most": 1, "by_turn": 5}, {}, ["conditions[1].by_turn"]),
        ({"suffers_at_most": 1, "from_turn": 5, "by_turn": 5}, {}, []),
        ({"road": ["0501", "0509"]}, {}, []),
        ({"road": ["0501", "0510"]}, {}, ["conditions[1].road"]),
        ({"exits": 2, "edge": "north"}, {}, []),
        ({"exits": 3}, {}, ["conditions[1].exits"]),
        ({"exits": 1, "edge": "west", "by_turn": 1}, {}, ["conditions[1].exits"]),
        ({"inflicts": 1, "kinds": ["tank"]}, {}, ["conditions[1].inflicts"]),
        ({"inflicts": 1}, {"major_margin": 3}, ["victory.major_margin"]),
        ({"inflicts": 1, "scored": "each-multiple"}, {"major_margin": 3}, []),
        ({"inflicts": 1}, NEEDS_ONE, []),
        ({"inflicts": 1}, {"needs": {"commonwealth": {}}}, ["victory.needs"]),
        (
            {"inflicts": 1},
            NEEDS_ONE | {"needs": {"axis": {}}, "otherwise": "commonwealth"},
            ["victory.needs.axis.minor"],
        ),
    ],
)
def test_check_finds_what_cannot_be_met(keys, victory, places):
    game = scenario(map={"roads": [ROAD]}, conditions=[ours(**keys)], victory=victory)
    assert [fault.place for fault in design_faults(game.scenario)] == places


@pytest.mark.parametrize(
    ("entries", "place"),
    [
        ({"events": [{"turn": 4, "end": True}]}, "conditions[1].from_turn"),
        ({"events": [{"side": "axis", "score": 1}], "victory": NEEDS_ONE}, "events[1].score"),
        ({"rules": {"night": True, "night_visibility": 1}}, "rules.night_visibility"),
    ],
)
def test_check_finds_what_another_key_makes_pointless(entries, place):
    game = scenario(conditions=[ours(holds=["2402"], from_turn=4)], **entries)
    assert [fault.place for fault in design_faults(game.scenario)] == [place]


@pytest.mark.parametrize(
    ("region", "picture", "inside", "outside", "flags"),
    [
        ({"within": 2, "of": "0505"}, "", "0507", "0508", 1),
        ({"edge": "west", "depth": 3}, "", "0320", "0420", 24),
        ({"edge": "west", "depth": 3}, "~ ~", "0301", "0401", 70),
        ({"between": ["0505", "0606"]}, "", "0605", "0607", 4),
    ],
)
def test_ground_to_keep_clear_is_written_like_a_zone(region, picture, inside, outside, flags):
    enemies = [f"in italian INF {inside}", f"out italian INF {outside}"]
    game = desert(picture, axis=enemies, conditions=[ours(clear=region)])
    assert progress(game) == [(1, 0)]
    assert len(game.match.game.scenario.flagged_hexes) == flags
