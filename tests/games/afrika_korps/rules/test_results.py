"""What results do, morale checks, recovery and flight."""

import pytest

from tests.games.afrika_korps.desert import active, always, codes, rolls

MIXED = ["inf italian INF", "tank italian L3/35", "apc german SPW~251", "lorry italian truck"]
PASSES = " 11"


def under(result, *pieces, dice, others=(), **entries):
    """The game and the rolls, once a result has fallen on the pieces, which stand in 0507."""
    axis = [p if "aboard" in p else f"{p} 0507" for p in pieces]
    game = active(
        "h",
        commonwealth=["h british HMG 0505"],
        axis=[*axis, *others, "far italian INF 2424"],
        charts=always(result),
        **entries,
    )
    return game, rolls(game.order("fire 0507 with h", "11" + dice))[1:]


@pytest.mark.parametrize(
    ("result", "passes", "fails"), [("M", "34", "44"), ("M1", "33", "34"), ("M2", "23", "33")]
)
def test_a_check_adds_the_results_number_and_passes_at_or_under_morale(result, passes, fails):
    game, _ = under(result, "a italian INF", "b italian INF", dice=passes + fails)
    assert game.each("state", "a b") == ["good", "disrupted"]
    assert codes(game.match.log.events)[1:] == ["check-passed", "disrupted"]


def test_a_morale_result_spares_armour():
    _, made = under("M2", *MIXED, "lt italian lieutenant", dice=PASSES * 3)
    assert made == ["morale lt", "morale inf", "morale lorry"]


def test_after_an_x_all_check_at_m2_but_closed_vehicles_at_m():
    game, _ = under("X", *MIXED, dice="23 34 33 33")
    assert game.each("state", "inf tank apc lorry") == [
        "disrupted",
        "good",
        "disrupted",
        "disrupted",
    ]


def test_closed_vehicles_lose_no_steps_to_fire_and_leaders_with_them_are_safe():
    game, made = under("3X", "tank italian L3/35", "lt italian lieutenant", dice=PASSES * 2)
    assert (game.each("steps", "tank lt"), made) == ([2, 1], ["morale lt", "morale tank"])


@pytest.mark.parametrize(
    ("result", "a", "b", "steps"),
    [
        ("X", "INF", "INF", [1, 2]),
        ("2X", "INF", "INF", [1, 1]),
        ("3X", "INF", "INF", [0, 1]),
        ("X", "INF steps=1", "INF", [1, 1]),
        ("X", "INF state=disrupted", "INF steps=1", [2, 0]),
        ("X", "INF state=demoralised", "INF state=disrupted", [2, 1]),
        ("X", "truck", "INF state=demoralised", [1, 1]),
        ("X", "47mm portee=true", "INF state=demoralised", [1, 1]),
        ("2X", "truck", "47mm", [0, 0]),
    ],
)
def test_the_order_of_losses(result, a, b, steps):
    dice = PASSES * sum(map(bool, steps))
    game, _ = under(result, f"a italian {a}", f"b italian {b}", dice=dice)
    assert game.each("steps", "a b") == steps


@pytest.mark.parametrize(
    ("result", "unit", "dice", "steps"),
    [
        ("X", "INF", "12 11", 0),
        ("X", "INF", "13 11 11", 1),
        ("2X", "INF", "13", 0),
        ("2X", "INF", "14 11", 1),
        ("3X", "47mm", "13 11", 1),
    ],
)
def test_a_leader_dies_on_two_or_less_after_taking_off_the_steps_lost(result, unit, dice, steps):
    game, _ = under(result, f"a italian {unit}", "lt italian lieutenant", dice=dice)
    assert game.piece("lt")["steps"] == steps


def test_with_no_unit_each_x_kills_a_leader_lowest_rank_first():
    staff = ["cap italian captain", "maj italian major", "sgt italian sergeant"]
    game, made = under("2X", *staff, dice=PASSES)
    assert (game.each("steps", "cap maj sgt"), made) == ([0, 1, 0], ["morale maj"])


@pytest.mark.parametrize(
    ("piece", "dice", "state", "steps"),
    [
        ("INF", "45", "disrupted", 2),
        ("INF", "55", "demoralised", 2),
        ("INF steps=1", "34", "disrupted", 1),
        ("47mm", "34", "good", 1),
        ("INF morale=[9,8]", "45", "good", 2),
        ("INF state=disrupted", "45", "disrupted", 2),
        ("INF state=disrupted", "55", "demoralised", 2),
        ("INF state=demoralised", "44", "demoralised", 2),
        ("INF state=demoralised", "45", "demoralised", 1),
        ("captain state=demoralised", "45", "demoralised", 0),
    ],
)
def test_failing_by_one_or_two_disrupts_and_by_three_demoralises(piece, dice, state, steps):
    game, _ = under("M", f"a italian {piece}", dice=dice)
    assert (game.piece("a")["state"], game.piece("a")["steps"]) == (state, steps)


@pytest.mark.parametrize(
    ("dice", "states"), [("34", ["good", "good"]), ("66", ["demoralised", "disrupted"])]
)
def test_leaders_check_first_and_one_who_breaks_is_no_help(dice, states):
    game, _ = under(
        "M", "a italian INF", "lt italian lieutenant morale=8 rally=1", dice=dice + "44"
    )
    assert game.each("state", "lt a") == states


@pytest.mark.parametrize(
    ("piece", "others", "morale"),
    [
        ("INF", ["italian captain 0505 rally=1", "italian sergeant 0506 rally=2"], 9),
        ("INF", ["italian captain 0505 rally=1 state=disrupted"], 8),
        ("INF", ["italian captain 0506 rally=1 state=disrupted"], 7),
        ("INF", ["italian captain 0505 rally=1 state=demoralised"], 7),
        ("INF", ["italian captain 0507 rally=1"], 7),
        ("INF", ["german captain 0505 rally=1"], 7),
        ("INF", ["italian truck 0505", "italian captain aboard=p0 rally=1"], 7),
        ("L3/35", ["italian captain 0505 rally=1"], 7),
        ("captain", ["italian captain 0505 rally=1"], 7),
        ("captain", ["italian major 0505 rally=1"], 8),
    ],
)
def test_the_best_rally_bonus_within_call_is_added(piece, others, morale):
    axis = [f"a italian {piece} 0505 state=disrupted", "far italian INF 2424"]
    game = active("a", axis=axis + [f"p{n} {other}" for n, other in enumerate(others)])
    assert game.plan("recover a").morale == morale


def test_morale_may_be_given_by_nation_and_falls_back_on_the_parent():
    axis = ["a german INF 0505 state=disrupted", "b italian-colonial INF 0505 state=disrupted"]
    game = active("a", axis=axis, sides={"axis": {"morale": {"german": [9, 8], "italian": [6, 5]}}})
    assert [game.plan(f"recover {id}").morale for id in "ab"] == [9, 6]


@pytest.mark.parametrize(
    ("ground", "state", "dice", "after"),
    [
        (".", "disrupted", "33", "good"),
        (".", "disrupted", "34", "disrupted"),
        ("u", "disrupted", "34", "good"),
        (".", "demoralised", "23", "disrupted"),
        (".", "demoralised", "33", "demoralised"),
        (".", "demoralised", "11", "good"),
    ],
)
def test_recovery_needs_less_than_morale_and_a_two_restores_good_order(ground, state, dice, after):
    game = active("a", ground, axis=[f"a italian INF 0101 state={state}"])
    game.order("recover a", dice)
    assert [game.piece("a")[key] for key in ("state", "spent", "at")] == [after, True, "0101"]


def fled(piece="INF 0507", enemy="INF 0505", picture="", dice="", others=(), **entries):
    axis = [f"a italian {piece} state=demoralised", *others, "far italian INF 2424"]
    game = active("a", picture, commonwealth=[f"e british {enemy}"], axis=axis, **entries)
    game.order("recover a", "66" + dice)
    return game.piece("a")["at"]


def test_a_threatened_unit_that_fails_flees_until_it_is_safe_by_the_lowest_numbers():
    assert fled() == "0308"
    assert fled(enemy="INF 0503") == "0507"


def test_flight_lasts_while_the_points_do():
    assert fled("HMG 0102", "HMG 0101") == "0104"


@pytest.mark.parametrize(("ground", "at"), [(".", "0105"), ("v", "0205"), ("~", "0205")])
def test_flight_takes_the_cheapest_open_hex(ground, at):
    assert fled("INF 0104", "INF 0101", f".\n.\n.\n.\n{ground}") == at


def test_flight_avoids_full_hexes_and_a_unit_that_cannot_gain_stays():
    crowd = [f"{id} italian INF 0105" for id in "xyz"]
    assert fled("INF 0104", "INF 0101", others=crowd) == "0205"
    assert fled("INF 0101", "INF 0103") == "0201"
    assert fled("INF 0101", "INF 0103", ". ~") == "0101"


def test_the_entrenched_and_leaders_stay_and_a_gun_is_abandoned():
    assert fled(markers={"entrenchment": ["0507"]}) == fled("captain 0507") == "0507"
    assert (fled("47mm 0507"), fled("47mm 0509")) == (None, "0509")
    assert fled("47mm 0104 portee=true", "INF 0101") == "0105"


def test_flight_meets_marsh_and_stops_in_mines():
    assert fled("truck 0102", "INF 0101", ". .\n. .\nm m", "5") is None
    assert fled("INF 0102", "HMG 0101", dice="1", markers={"minefield": {"0103": 1}}) == "0103"


def test_flight_from_an_enemy_in_the_hex_is_a_disengagement():
    assert fled("INF 0505", "truck 0505") == "0405"
    assert fled("INF 0505", dice="1", charts=always("2X")) is None
