"""Who is activated, who is led, and who is spent."""

import pytest

from tests.games.afrika_korps.desert import active, desert


@pytest.mark.parametrize(
    ("leader", "unit", "mixed", "obeys"),
    [
        ("italian", "german", False, False),
        ("german", "italian", False, False),
        ("german", "italian-colonial", False, False),
        ("italian", "german", True, True),
        ("german", "italian", True, True),
        ("italian", "italian-colonial", False, True),
        ("australian", "british", False, True),
        ("british", "australian", False, True),
        ("indian", "new-zealand", False, True),
    ],
)
def test_command_crosses_between_germans_and_italians_only_by_leave(leader, unit, mixed, obeys):
    side = "axis" if leader in ("italian", "german") else "commonwealth"
    pieces = [f"cap {leader} captain 0505", f"u {unit} INF 0506", f"here {unit} INF 0505"]
    game = active("cap", rules={"mixed_command": mixed}, **{side: pieces})
    assert game["active"] == (["cap", "u", "here"] if obeys else ["cap", "here"])
    assert game["led"] == (["cap", "u", "here"] if obeys else ["cap"])
    assert game.ruling("move u 0507") == (None if obeys else "command")


CHAIN = [
    "maj australian major 0505",
    "lt british lieutenant 0506",
    "a british INF 0507",
    "b australian INF 0508",
    "peer british lieutenant 0507",
    "col british colonel 0504",
]


def test_command_runs_down_a_chain_of_falling_ranks():
    assert active("maj", commonwealth=CHAIN)["active"] == ["maj", "lt", "a"]


def test_a_leader_left_out_activates_nobody():
    game = desert(commonwealth=CHAIN)
    assert game.ruling("activate maj without b") == "command"
    game.order("activate maj without lt")
    assert game["active"] == ["maj"]


@pytest.mark.parametrize(
    ("state", "reached", "led"),
    [("good", "lt a b", "lt a b"), ("disrupted", "lt a", "lt a"), ("demoralised", "lt a", "lt")],
)
def test_a_shaken_leader_reaches_less_far(state, reached, led):
    pieces = [
        f"lt british lieutenant 0505 state={state}",
        "a british INF 0505",
        "b british INF 0506",
    ]
    game = active("a", commonwealth=pieces)
    assert (game["active"], game["led"]) == (reached.split(), led.split())


def test_a_leader_aboard_still_activates_and_leads():
    pieces = ["t british truck 0505", "lt british lieutenant aboard=t", "a british INF 0506"]
    assert active("t", commonwealth=pieces)["led"] == ["t", "lt", "a"]


AROUND = ["tank british A9 0506", "apc british BREN 0504", "foot british INF 0605"]


@pytest.mark.parametrize(
    ("head", "led"),
    [
        ("captain", "x apc foot"),
        ("A13 tank_leader=true", "x tank apc"),
        ("A13 tank_leader=true state=disrupted", "x tank apc"),
        ("A13 tank_leader=true state=demoralised", ""),
        ("Rolls-Royce", "x tank apc"),
        ("A13", ""),
    ],
)
def test_closed_vehicles_answer_only_to_tank_leaders_and_apcs_to_either(head, led):
    game = active("x", commonwealth=[f"x british {head} 0505", *AROUND])
    assert (game["active"], game["led"]) == (led.split() or ["x"], led.split())


def test_every_german_tank_leads_but_only_from_the_activated_hex_and_only_germans():
    tanks = [
        "a german PzII 0505",
        "b german PzII 0506",
        "c german PzII 0507",
        "i italian L3/35 0504",
    ]
    assert active("a", axis=tanks)["active"] == ["a", "b"]


def test_the_group_is_fixed_when_it_is_activated():
    pieces = ["lt british lieutenant 0505", "a british INF 0505", "b british INF 0508"]
    game = active("lt", commonwealth=pieces)
    game.order("move lt 0508")
    assert (game["led"], game.ruling("dig b")) == (["lt", "a"], "command")


def test_units_that_did_nothing_stay_fresh_and_leaders_are_spent_if_anyone_acted():
    pieces = ["lt british lieutenant 0505", "a british INF 0505", "b british INF 0505"]
    game = active("lt", start="61", commonwealth=pieces)
    game.play("dig a", "end")
    assert game.each("spent", "lt a b") == [True, True, False]
    assert game.ruling("activate a") == "command"
    game.order("activate b")
    assert (game["active"], game["led"]) == (["b"], [])
    game = active("lt", commonwealth=pieces)
    game.order("end")
    assert game.each("spent", "lt a b") == [False] * 3


def test_a_demoralised_piece_can_only_try_to_recover():
    pieces = ["a british INF 0101 state=demoralised"]
    game = active("a", "x", commonwealth=pieces, axis=["x italian INF 0102"])
    assert game.match.suggestions() == ["recover a", "end"]
    for order in ("move a 0201", "exit a", "dig a", "cut a", "fire 0102 with a"):
        assert game.ruling(order) == "command"
