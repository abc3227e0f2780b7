"""Several seats on a side."""

import pytest

from sangar import catalog
from sangar.core import Dice
from sangar.server.services import recovery
from tests.games.afrika_korps.desert import desert
from tests.games.over_the_top.rules.battle import row, unit
from tests.server.skirmish import skirmish

TWO = {"north": 2}


@pytest.fixture
def seats(club):
    """`north` commands a, and `north:2` commands b."""
    return club.table(skirmish(), teams=TWO)


def phase(browser):
    return browser.view["summary"]["phase"]


def ready(browser):
    decision = browser.view["decision"]
    return decision and decision["ready"]


def in_the_desert(club, bots=None, **entries):
    """Commonwealth to act, with three commanders who each have one unit."""
    units = [
        f"{id} british INF {hex}" for id, hex in zip("abc", ("0501", "0504", "0507"), strict=True)
    ]
    match = desert(**{"commonwealth": units} | entries).match
    match.dice = match.dice._replace(secret=Dice.seeded(3).secret)
    seats = club.table(match, bots, teams={"commonwealth": 3})
    senior = seats["commonwealth"]
    division = dict(zip("abc", ("commonwealth", "commonwealth:2", "commonwealth:3"), strict=True))
    senior.post("/division", commanders=division)
    return seats


def test_partners_play_a_phase_at_once_and_it_ends_when_both_are_done(seats):
    first, second, enemy = seats.values()
    assert (ready(first), ready(second), ready(enemy)) == (["a"], ["b"], None)
    refused = first.give("move b by 0,1")
    assert (refused.status_code, refused.json()["rule"]) == (422, "teams")
    assert "partner" in first.post("/preview", order="move b by 0,1").json()["message"]
    assert first.view["decision"]["end"]["label"] == "I am done"
    first.give("next")
    assert (phase(enemy), ready(first)) == ("movement", None)
    assert first.give("move a by 0,1").status_code == 403
    assert first.change("/resume").is_success
    first.give("move a by 0,1", "next")
    second.give("next")
    assert (phase(enemy), ready(first), ready(second)) == ("shooting", ["a"], ["b"])
    assert not first.view["can_undo"]
    assert first.change("/resume").status_code == 422


def test_no_one_waits_for_a_commander_with_nothing_to_do(club):
    north = [unit("a", *row(50, 30, 6)), unit("b", *row(150, 3, 6))]
    first, second, _ = club.table(skirmish(north=north), teams=TWO).values()
    first.give("next")
    second.give("next")
    assert (phase(first), ready(first), ready(second)) == ("shooting", ["a"], None)
    first.give("next")
    assert first.view["summary"]["to_act"] == "south"


def test_an_order_is_not_stale_for_what_a_partner_did_but_never_lands_twice(seats):
    first, second, _ = seats.values()
    seen = first.view
    change = {"revision": seen["revision"], "updated": seen["updated"]}
    second.give("move b by 0,1")
    second.change("/undo")
    reply = first.post("/orders", orders=["move a by 0,1"], **change)
    assert reply.is_success
    assert first.post("/orders", orders=["next"], **change).status_code == 409
    second.give("next")
    first.give("next")
    assert phase(first) == "shooting"
    assert second.post("/orders", orders=["next"], **change).status_code == 409


def test_an_order_that_was_reported_lost_cannot_land_after_a_partners(seats):
    first, second, _ = seats.values()
    change = {"revision": first.view["revision"], "receipt": "late"}
    second.give("move b by 0,1")
    assert first.post("/receipt", **change).json() == {"landed": False}
    assert first.post("/orders", orders=["move a by 0,1"], **change).status_code == 409


def test_a_commander_undoes_only_their_own_orders_until_a_partner_gives_one(club):
    north = [unit(id, *row(20 + 30 * n, 30, 6)) for n, id in enumerate("abcd")]
    first, second, _ = club.table(skirmish(north=north), teams=TWO).values()
    first.give("move a by 0,1")
    assert (first.view["can_undo"], second.view["can_undo"]) == (True, False)
    assert second.change("/undo").status_code == 422
    second.give("move c by 0,1")
    assert first.change("/undo").status_code == 422
    assert second.change("/undo").is_success
    assert second.change("/undo").status_code == 422
    assert ready(first) == ["b"]


def test_segments_go_round_and_the_side_passes_only_when_all_have(club):
    seats = in_the_desert(club, axis=[f"z{n} italian INF 240{n}" for n in (2, 4, 6)])
    first, second, third, enemy = seats.values()
    assert [ready(each) for each in (first, second, third)] == [["a"], None, None]
    first.give("activate a", "move a 0601")
    while ready(first):
        first.give("end")
    enemy.give("activate z2", "dig z2", "end")
    second.give("pass")
    assert (ready(second), ready(third), enemy.view["summary"]["passed"]) == (None, ["c"], False)
    third.give("pass")
    assert enemy.view["summary"]["passed"]


def test_an_activation_leaves_out_a_partners_pieces(club):
    units = ["a british captain 0504", "b british INF 0504", "c british INF 0505"]
    first, *_ = in_the_desert(club, commonwealth=units).values()
    first.post("/division", commanders={"c": "commonwealth"})
    first.give("activate a")
    assert first.view["summary"]["active"] == ["a", "c"]


def test_only_those_whose_standing_orders_say_so_are_asked_to_fire(club):
    match = desert(
        commonwealth=["m british INF 0501", "q british captain 0501"],
        axis=["x italian INF 0404", "y italian INF 0604"],
    ).match
    match.dice = match.dice._replace(secret=Dice.seeded(3).secret)
    mover, first, second = club.table(match, teams={"axis": 2}).values()
    first.post("/division", commanders={"x": "axis", "y": "axis:2"})
    first.post("/standing-orders", orders={"usual": "hold"})
    second.post("/standing-orders", orders={"usual": "ask"})
    mover.give("activate m", "move m 0502 0503")
    assert (phase(mover), ready(first), ready(second)) == ("opportunity", None, ["y"])
    assert "extra" not in second.view["decision"]


def test_a_commander_gives_away_their_own_pieces_and_the_senior_any(seats):
    first, second, enemy = seats.values()
    assert second.post("/division", commanders={"a": "north:2"}).status_code == 422
    assert second.post("/division", commanders={"z": "north:2"}).status_code == 422
    assert second.post("/division", commanders={"b": "south"}).status_code == 422
    assert enemy.post("/division", commanders={}).status_code == 404
    second.post("/division", commanders={"b": "north"})
    assert (ready(first), ready(second)) == (["a", "b"], None)
    first.post("/division", commanders={"a": "north:2", "b": "north:2"})
    assert (ready(first), ready(second)) == (None, ["a", "b"])


def test_a_side_concedes_when_all_its_people_offer_to(seats):
    first, second, enemy = seats.values()
    first.give("concede")
    assert second.view["company"]["seats"]["north"]["command"]["conceding"]
    assert not enemy.view["company"]["seats"]["north"]["command"]["conceding"]
    assert (enemy.chat(), len(second.chat())) == ([], 1)
    first.post("/fight-on")
    second.change("/concede")
    assert enemy.view["summary"]["result"] is None
    first.change("/concede")
    assert enemy.view["summary"]["result"] == "south"


def test_a_teams_chat_and_marks_reach_only_partners_and_the_umpire(club):
    first, second, enemy, umpire = club.table(skirmish(), teams=TWO, umpire=True).values()
    spectator = club.browser(enemy.link("spectator", "south"))
    first.post("/chat", text="Left flank", team_only=True)
    first.post("/chat", text="Good luck")
    first.post("/marks", marks=[[[123.5, 20], [30, 40]]])
    assert second.chat() == umpire.chat() == ["Left flank", "Good luck"]
    assert (enemy.chat(), enemy.view["company"]["lines"]) == (["Good luck"], 1)
    for browser in (second, umpire):
        marks = browser.view["company"]["seats"]["north"]["command"]["marks"]
        assert marks == [[[123.5, 20], [30, 40]]]
    spectator.get()
    assert not [
        text
        for text in enemy.received + spectator.received
        if "Left flank" in text or "123.5" in text
    ]


def test_under_fog_the_enemy_learns_nothing_of_how_a_team_stands(club):
    match = skirmish(rules={"fog_of_war": True})
    first, second, enemy = club.table(match, teams=TWO, clock={"seconds": 600}).values()
    spectator = club.browser(enemy.link("spectator", "south"))
    before = enemy.view, spectator.view
    first.give("next")
    first.change("/resume")
    first.post("/division", commanders={"a": "north:2"})
    first.post("/marks", marks=[[[1, 2]]])
    first.post("/chat", text="Wait", team_only=True)
    second.change("/concede")
    assert (enemy.view, spectator.view) == before
    assert ready(second) == ["a", "b"]


def test_the_computer_commands_its_own_pieces_beside_a_person(club):
    person, enemy = club.table(skirmish(), {"north:2": "recruit"}, teams=TWO).values()
    start = person.view["summary"]["units"]["a"]
    person.until(lambda view: not view["company"]["seats"]["north:2"]["command"]["deciding"])
    assert (phase(enemy), ready(person)) == ("movement", ["a"])
    assert person.view["summary"]["units"]["a"] == start
    person.give("next")
    assert person.until(
        lambda view: (
            view["summary"]["units"]["z"]["count"] < 10 or view["summary"]["dice_rolled"] > 2
        )
    )
    person.change("/concede")
    assert enemy.view["summary"]["result"] == "south"


def test_a_seat_is_handed_on_and_its_last_player_loses_it(club, seats):
    _, second, enemy = seats.values()
    assert enemy.post("/links", kind="invitation", side="north:2").status_code == 403
    invitation = second.link("invitation", "north:2")
    assert ready(second) == ["b"]
    heir = club.browser(invitation)
    assert "You are invited" in heir.page().text
    assert heir.get().status_code == 404
    assert heir.post("/seat", player="Dan").status_code == 201
    assert (ready(heir), second.get().status_code) == (["b"], 404)
    assert club.browser().post("/ui/join", token=invitation).status_code == 403
    heir.link("invitation", "north:2")
    again = club.client.post(
        f"/api/games/{heir.id}/seats", headers={"Authorization": f"Bearer {invitation}"}
    )
    assert again.status_code == 403
    assert enemy.chat() == ["A seat has been handed on, to Dan."]


def test_only_the_host_the_umpire_or_a_partner_can_invite_to_an_empty_seat(club):
    host = club.browser()
    seats = ["british:2", "german", "german:2"]
    terms = {"teams": {"british": 2, "german": 2}}
    made = host.post("/ui/games", scenario="no-mans-land", invite=seats, club=terms).json()
    host.id, enemy = made["id"], club.browser(made["invitations"]["german"])
    enemy.post("/seat")
    statuses = [enemy.post("/links", kind="invitation", side=seat).status_code for seat in seats]
    assert statuses == [403, 403, 201]
    assert host.link("invitation", "german:2")


def test_a_rematch_swaps_the_teams_and_keeps_the_umpire_and_the_clock(club):
    match = catalog.start("no-mans-land", seed=1)
    seats = club.table(match, teams={"british": 2}, umpire=True, clock={"days": 2})
    seats["german"].change("/concede")
    for browser in seats.values():
        browser.id = browser.post("/rematch", randomness="a").json()["id"]
    company = seats["british:2"].view["company"]
    assert [id for id, seat in company["seats"].items() if seat["yours"]] == ["german:2"]
    assert [*company["seats"]] == ["british", "german", "german:2"]
    assert company["seats"]["british"]["clock"]["seconds"] > 24 * 3600
    assert seats[":umpire"].view["company"]["umpire"]["yours"]


@pytest.mark.parametrize("column", ["teams", "clocks", "position"])
def test_a_damaged_team_game_is_repaired_and_goes_on(club, column):
    seats = club.table(skirmish(), teams=TWO, umpire=True, clock={"seconds": 600})
    first, second, *_ = seats.values()
    first.give("move a by 0,1")
    assert not recovery.is_damaged(club.store, first.id)
    club.store.database.run(f"UPDATE games SET {column} = '{{\"si'")
    assert recovery.is_damaged(club.store, first.id)
    assert recovery.repair(club.store, first.id) != "lost"
    assert ready(second) == ["b"]
    assert seats[":umpire"].view["company"]["umpire"]["yours"]
