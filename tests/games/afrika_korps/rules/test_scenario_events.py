"""Scenario events, and formations that enter, are frozen or withdraw."""

import json

import pytest

from sangar import InvalidFile, Refusal, catalog
from sangar.core import Dice, Match
from sangar.core.fog import SPECTATOR
from sangar.games.afrika_korps.files.checks import design_faults
from sangar.games.afrika_korps.rl.menus import menu
from sangar.games.afrika_korps.rules.morale import morale
from sangar.games.afrika_korps.views.briefing import rules_in_force
from sangar.i18n import LANGUAGES, Wording
from tests.games.afrika_korps.desert import codes, desert, scenario

FOG = {"fog_of_war": True}
COLUMN = ["lt british lieutenant formation=f", "a british INF formation=f", "b british INF 2401"]
GUARD = ["lt british lieutenant 0505", "a british INF 0505 formation=f"]
WEST = {"entry": {"edge": "west"}}


def forces(pieces, **formation):
    return {"commonwealth": pieces, "sides": {"commonwealth": {"formations": {"f": formation}}}}


def refused(game, order):
    with pytest.raises(Refusal) as caught:
        game.match.preview(order)
    return caught.value.message.code.removeprefix("ak.refusal.")


def told(game, viewer):
    entries = game.match.log.since()
    return [e.code for entry in entries for e in entry.seen[viewer].events if e.rule == "events"]


def test_a_formation_rolls_each_turn_from_its_own_until_it_arrives():
    game = desert(**forces(COLUMN, **WEST, arrives=2, roll=5))
    game.next_turn("4 21")
    assert refused(game, "enter a 0105") == "not-arrived"
    game.next_turn("5 21")
    assert game["may_enter"] == ["lt", "a"]
    game.next_turn("21")
    assert game.piece("a")["status"] == "waiting"


def test_a_formation_that_an_event_has_brought_on_is_neither_rolled_for_nor_announced_again():
    early = [{"side": "commonwealth", "turn": 2, "arrive": ["f"]}]
    game = desert(**forces(COLUMN, **WEST, arrives=3, roll=5), events=early)
    game.next_turn("21")
    game.next_turn("21")
    logged = [event.code for entry in game.match.log.since() for event in entry.events]
    assert [code for code in logged if "scenario-event" in code] == ["scenario-event.arrive"]
    assert game["may_enter"] == ["lt", "a"]


def test_entering_activates_the_formation_and_is_the_first_hex_of_a_move():
    game = desert(**forces(COLUMN, **WEST, arrives=1))
    assert refused(game, "enter a 0205") == "not-an-entry"
    assert refused(game, "enter b 0105") == "not-waiting"
    assert refused(game, "enter a 0105 0405") == "too-far"
    game.order("enter a 0105 0205")
    game.order("move a 0305")
    game.order("enter lt 0106")
    assert game.each("at", "a lt") == ["0305", "0106"]
    assert game["active"] == game["led"] == ["lt", "a"]


def test_a_formation_cannot_enter_in_the_activation_of_others():
    game = desert(**forces(COLUMN, **WEST, arrives=1))
    game.order("activate b")
    assert refused(game, "enter a 0105") == "inactive"


def test_the_entry_hex_has_its_mines_and_draws_opportunity_fire():
    entries = forces(COLUMN, **WEST, arrives=1) | {"axis": ["mg italian HMG 0307"]}
    game = desert(**entries, markers={"minefield": {"0115": 1}})
    assert refused(game, "enter a 0115 0215") == "move-over"
    assert "ak.risk.mines" in [note.code for note in game.preview("enter a 0115").notes]
    assert game.order("enter a 0115", "1")[-1].rolls
    game = desert(**entries)
    game.order("enter a 0107 0106")
    assert game["question"] == {"pieces": ["a"], "hex": "0107"}
    game.order("hold all")
    assert game.piece("a")["at"] == "0106"


def test_an_enemy_on_the_only_entry_hex_opens_those_next_to_it():
    game = desert(**forces(COLUMN, entry=["0105"], arrives=1), axis=["v italian truck 0105"])
    assert refused(game, "enter a 0105") == "not-an-entry"
    game.order("enter a 0104")


def test_an_unseen_enemy_on_the_entry_hex_refuses_nothing_and_turns_the_piece_aside():
    game = desert(**forces(COLUMN, **WEST, arrives=1), axis=["v italian truck 0120"], rules=FOG)
    game.order("enter a 0120 0220")
    assert game.each("at", "a v") == ["0119", "0120"]


def test_a_frozen_unit_fires_at_movers_but_no_leader_activates_it_before_its_turn():
    game = desert(**forces(GUARD, released=2), axis=["v italian truck 0507"])
    assert refused(game, "activate a") == "frozen"
    game.order("activate lt")
    assert game["active"] == ["lt"]
    game.play("end", "activate v", "move v 0508")
    assert "fire 0508 with a" in game.match.suggestions()
    game.order("hold")
    game.next_turn()
    game.order("activate lt")
    assert game["active"] == ["lt", "a"]


def test_a_withdrawal_takes_passengers_and_is_no_loss():
    pieces = ["v british truck 0505 formation=f", "a british INF aboard=v", "b british INF 2401"]
    game = desert(**forces(pieces, withdraws=2))
    game.next_turn()
    assert game.each("status", "v a b") == ["withdrawn", "withdrawn", "on-map"]
    assert game["losses"]["commonwealth"] == 0


def test_a_battery_fires_only_on_its_turns():
    terms = {"offboard": [8], "batteries": [{"strength": 16, "turns": [2]}]}
    game, found = desert(sides={"axis": terms}), []
    for _ in range(3):
        found.append(game["batteries"]["axis"])
        game.next_turn()
    assert found == [[8], [16, 8], [8]]


def test_every_effect_of_an_event_applies_once():
    effects = {"initiative": 2, "morale": -1, "score": 4, "visibility": 2, "weather": "sandstorm"}
    game = desert(events=[{"side": "axis", "turn": 2, **effects}])
    for _ in range(2):
        game.next_turn("61")
        state = game.match.state
        assert (game["initiative"]["axis"], game["score"]["axis"]) == (2, 4)
        assert (morale(state, state.pieces["far"]), morale(state, state.pieces["tommy"])) == (6, 8)
        assert (game["visibility"], game["sandstorm"]) == (2, True)


@pytest.mark.parametrize(
    ("trigger", "result"),
    [
        ({"takes": ["0101", "0506"]}, "commonwealth"),
        ({"takes": ["0507"]}, None),
        ({"enemy_takes": ["0506"]}, None),
        ({"takes": ["0506"], "turn": 2}, None),
        ({"takes": ["0506"], "roll": 2}, None),
        ({"contact": True}, "commonwealth"),
    ],
)
def test_triggers_are_tested_when_a_segment_ends(trigger, result):
    event = {"side": "commonwealth", "score": 1, "end": True, **trigger}
    game = desert(events=[event], commonwealth=["a british INF 0505"], axis=["v italian INF 0518"])
    game.play("activate a", "move a 0506")
    assert game["result"] is None
    game.order("end")
    assert game["result"] == result


def test_an_event_is_not_rolled_for_after_its_last_turn():
    game = desert(events=[{"turn": 2, "until": 2, "roll": 6, "end": True}])
    game.next_turn("5 21")
    game.next_turn("21")
    assert game["result"] is None


@pytest.mark.parametrize(("fog", "inflicted"), [(False, 1), (True, 0)])
def test_under_fog_a_side_is_not_told_of_losses_or_hexes_that_it_has_not_seen(fog, inflicted):
    events = [
        {"side": "commonwealth", "suffers": 1, "score": 2},
        {"side": "commonwealth", "suffers": 2, "score": 50},
        {"side": "axis", "inflicts": 1, "initiative": 1},
        {"side": "axis", "enemy_takes": ["0101"], "initiative": 1},
    ]
    game = desert(events=events, commonwealth=["a british INF 0102"], rules={"fog_of_war": fog})
    game.play("activate a", "move a 0101")
    game.match.state = game.match.state.draft()
    game.match.state.put(game.match.state.pieces["a"]._replace(steps=1))
    game.order("end")
    assert (game["score"]["commonwealth"], game["initiative"]["axis"]) == (2, 2 * inflicted)
    if fog:
        assert (told(game, "commonwealth"), told(game, "axis")) == (["scenario-event.score"], [])
        assert game.match.summary("axis")["score"]["commonwealth"] == 0


@pytest.mark.parametrize("viewer", ["axis", SPECTATOR])
def test_secret_events_and_timetables_leave_no_trace_for_other_viewers(viewer):
    public = {"side": "commonwealth", "turn": 2, "initiative": 1}
    secret = {"side": "commonwealth", "secret": True, "tell": "Hush", "score": 3, "morale": 1}
    plain = desert(events=[public], rules=FOG, **forces(COLUMN, **WEST, arrives=9))
    twin = desert(events=[secret, public], rules=FOG, **forces(COLUMN, **WEST, arrives=1))
    seen = []
    for game in (plain, twin):
        game.next_turn()
        fork = game.match.fork(0, viewer)
        seen.append(json.dumps([fork.as_json(), told(game, viewer)]))
        reread = catalog.game_from_text(json.dumps(fork.game.document))
        assert reread.read_state(fork.position_json()["state"]).happened == (0,)
    assert seen[0] == seen[1]
    assert "scenario-event.tell" in told(twin, "commonwealth")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_briefing_has_special_rules_events_and_timetables_in_the_readers_language(language):
    text = {"en": "Tea", "es": "Té"}
    game = scenario(special_rules=[text], events=[{"tell": text}], **forces(GUARD, released=7))
    special, event, timetable = rules_in_force(game, Wording(language))[:3]
    assert (special.text, special.origin) == (text[language], "special")
    assert text[language] in event.text
    assert "7" in timetable.text


@pytest.mark.parametrize(
    ("event", "place"),
    [
        ({}, "events[1]"),
        ({"score": 1}, "events[1].score"),
        ({"side": "allies", "end": True}, "events[1].side"),
        ({"side": "axis", "release": ["f"]}, "events[1].release"),
        ({"side": "axis", "takes": ["9999"], "end": True}, "events[1].takes"),
        ({"roll": 7, "end": True}, "events[1].roll"),
    ],
)
def test_a_faulty_event_is_refused_at_its_key(event, place):
    with pytest.raises(InvalidFile) as caught:
        scenario(events=[event], **forces(GUARD, frozen=True))
    assert [fault.place for fault in caught.value.faults] == [place]


FORMATION = "sides.commonwealth.formations.f"
NOTE = {"side": "axis", "tell": "x"}


@pytest.mark.parametrize(
    ("entries", "places"),
    [
        ({"events": [NOTE | {"turn": 9, "suffers": 2, "takes": ["2401"]}]}, []),
        ({"events": [NOTE | {"turn": 10}]}, ["events[1].turn"]),
        ({"events": [NOTE | {"turn": 3, "until": 2}]}, ["events[1].turn"]),
        ({"events": [{"turn": 3, "end": True}, NOTE | {"turn": 3}]}, ["events[2].turn"]),
        ({"events": [NOTE | {"turn": 3}, {"turn": 3, "end": True}]}, []),
        ({"events": [NOTE | {"inflicts": 3}]}, ["events[1].inflicts"]),
        ({"events": [NOTE | {"takes": ["2401"], "until": 2}]}, ["events[1].takes"]),
        (forces(COLUMN, **WEST, arrives=9), []),
        (forces(COLUMN, **WEST, arrives=10), [f"{FORMATION}.arrives"]),
        (forces(COLUMN, **WEST), [f"{FORMATION}.arrives"]),
        (forces(COLUMN, **WEST, arrives=4, withdraws=4), [f"{FORMATION}.arrives"]),
        (forces(GUARD, frozen=True), [f"{FORMATION}.frozen"]),
        (
            forces(GUARD, frozen=True)
            | {"events": [{"side": "commonwealth", "suffers": 9, "release": ["f"]}]},
            ["events[1].suffers", f"{FORMATION}.frozen"],
        ),
    ],
)
def test_check_finds_what_can_never_happen(entries, places):
    assert [fault.place for fault in design_faults(scenario(**entries).scenario)] == places


@pytest.mark.parametrize("level", ["recruit", "regular", "veteran"])
def test_a_bot_brings_a_formation_on_together_near_its_goal_and_clear_of_mines(level):
    mines = {"minefield": {"0119": 3, "0120": 3, "0121": 3}}
    goal = [{"hex": "0620", "points": 9}]
    game = scenario(objectives=goal, markers=mines, **forces(COLUMN, **WEST, arrives=1))
    match, bot = Match.begin(game, Dice.seeded(1)), catalog.bot(level, 1)
    while match.state.turn == 1:
        match.order(bot.choose(match))
    pieces, distance = match.state.pieces, game.scenario.grid.distance
    assert distance(pieces["a"].at, 620) <= 4
    assert distance(pieces["a"].at, pieces["lt"].at) <= 1
    assert not [code for e in match.log.since() for code in codes(e.events) if "mine" in code]


def test_a_bot_goes_for_a_hex_that_only_an_event_rewards():
    event = {"side": "commonwealth", "takes": ["0208"], "score": 5}
    game = scenario(events=[event], commonwealth=["a british INF 0505"], turns=3)
    match, bot = Match.begin(game, Dice.seeded(1)), catalog.bot("regular", 1)
    while match.to_act:
        match.order(bot.choose(match))
    assert match.summary()["score"]["commonwealth"] == 5


def test_the_learning_menu_offers_each_waiting_piece_its_own_entry_hexes():
    game = desert(**forces(COLUMN, entry=["0105", "0106"], arrives=1))
    offered = dict(menu(game.match))
    for id in ("lt", "a"):
        orders = [game.match.game.write(order) for _, order in offered[f"piece {id}"]]
        assert orders == [f"enter {id} 0105", f"enter {id} 0106"]


@pytest.mark.parametrize(
    ("trigger", "result"), [({"takes": ["0506"]}, "commonwealth"), ({"turn": 2}, "draw")]
)
def test_an_event_that_ends_the_game_has_the_turn_judged_unless_it_has_just_begun(trigger, result):
    turns = {"from_turn": trigger.get("turn", 1), "by_turn": 6}
    game = desert(
        events=[{"side": "commonwealth", "end": True, **trigger}],
        conditions=[{"side": "commonwealth", "holds": ["0506"], **turns}],
        commonwealth=["a british INF 0505"],
    )
    game.play("activate a", "move a 0506")
    game.next_turn("")
    assert game["result"] == result


def test_a_withdrawal_in_sight_is_told_and_final_and_hides_its_passengers():
    truck = ["t british truck 0505 formation=f", "a british INF aboard=t", "b british INF 2401"]
    leaves = {"side": "commonwealth", "secret": True, "enemy_takes": ["0511"], "withdraw": ["f"]}
    axis = ["v italian INF 0512", "w italian INF 0508"]
    game = desert(events=[leaves], rules=FOG, axis=axis, start="14", **forces(truck, name="F"))
    game.play("activate v", "move v 0511", "end")
    known = game.match.summary("axis")["pieces"]
    assert (known["t"]["status"], "a" in known) == ("withdrawn", False)
    assert "withdrawn" in codes(game.match.log.seen["axis"].events)
    assert (game.match.to_act, game.match.undoable) == ("axis", ())


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize(("hex", "contact"), [("0508", True), ("0509", False)])
def test_a_concealed_enemy_makes_contact_only_where_it_is_spotted(fog, hex, contact):
    game = desert(
        events=[{"side": "commonwealth", "contact": True, "score": 1}],
        commonwealth=["a british INF 0505"],
        axis=[f"v italian INF {hex} dug_in=true"],
        rules={"fog_of_war": fog},
    )
    assert game["score"]["commonwealth"] == contact


def test_a_frozen_passenger_enters_with_its_carrier_but_is_not_activated():
    entries = forces(["t british truck formation=f", "a british INF aboard=t formation=g"], **WEST)
    entries["sides"]["commonwealth"]["formations"] = {
        "f": WEST | {"arrives": 1},
        "g": {"released": 3},
    }
    game = desert(**entries)
    game.order("enter t 0105")
    assert (game.piece("a")["at"], game["active"]) == ("0105", ["t"])


def test_the_rules_in_force_call_a_side_by_its_name():
    game = scenario(sides={"axis": {"name": "Ariete", "air": [{"strength": 9}]}})
    [flight] = [rule for rule in rules_in_force(game, Wording("en")) if rule.rule == "air-strikes"]
    assert "Ariete" in flight.text
