import re

import pytest
from playwright.sync_api import expect

import sangar
from sangar.core import Dice, Match
from sangar.files.document import Document
from tests.browser.game_page import AfrikaKorpsPage
from tests.games.afrika_korps.desert import desert
from tests.scripted import faces

SMALL = {"columns": 10, "rows": 8}
FAR = ["far italian INF 1008"]


@pytest.fixture
def sit(visit, server):
    def sit(dice="", **entries):
        match = desert(map=SMALL, **{"axis": FAR} | entries).match
        match.dice = Dice(Dice.seeded(1).secret, (*match.dice.script, *faces(dice)), 2)
        me = AfrikaKorpsPage(visit(server.plant(match)).page)
        me.wait()
        return me

    return sit


def test_sappers_fill_a_ditch_in_three_turns(sit):
    me = sit("21 21", commonwealth=["eng british ENG 0404"], markers={"ditch": ["0404", "0405"]})
    for work in ("5/15", "10/15", None):
        me.activate("0404")
        me.press("Fill the ditch")
        me.confirm_as("Fill the ditch")
        if work:
            expect(me.page.locator(".progress")).to_have_text(work)
            me.end()  # the segment
            me.end()  # the Axis passes, and with it the turn
    expect(me.page.locator('[href="#ditch-hub"]')).to_have_count(1)
    assert me.game()["summary"]["ditch"] == ["0405"]


@pytest.mark.journey
def test_a_gun_is_hitched_towed_and_unhitched(sit):
    me = sit(commonwealth=["lorry british truck 0202", "gun british 25-pdr 0202"])
    me.activate("0202")
    me.pick("lorry")
    me.press("Load the 25-pdr gun")
    me.confirm_as("Load")
    expect(me.page.locator('.pieces [href="#mark-loaded"]')).to_have_count(1)
    me.pick("lorry")
    me.drag(me.hex("0202"), me.hex("0204"))
    me.confirm_as("Move")
    me.pick("lorry")
    me.press("Unload")
    me.confirm_as("Unload")
    assert (me.piece("gun")["at"], me.piece("gun")["aboard"]) == ("0204", None)


def test_a_seat_that_asks_to_be_asked_answers_opportunity_fire_after_a_restart(sit, server):
    me = sit(
        "11",
        start="12",
        commonwealth=["mg british HMG 0505", "rifles british INF 0101"],
        axis=["lt italian lieutenant 0908", "inf italian INF 0908"],
    )
    page = me.page
    me.end()
    page.get_by_role("button", name="Reaction").click()
    me.press("Ask me")
    expect(page.get_by_role("button", name="Ask me")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Reaction").click()
    me.activate("0101")
    me.press("Dig in")
    me.confirm_as("Dig in")
    me.end()

    me.activate("0908")
    me.tap_hex("0607")
    expect(page.locator("#card")).to_contain_text("may draw fire from the machine-gun platoon")
    assert me.confirm_as("Move") == "opportunity"
    server.kill()
    server.start()
    page.reload()
    expect(page.locator("#prompt")).to_contain_text("Fire at it?")
    assert me.end() == "opportunity"
    expect(page.locator("#card")).to_contain_text("+1 opportunity fire")
    me.confirm_as("Fire")
    expect(page.locator("#log")).to_contain_text("holds fire")
    expect(page.locator("#log")).to_contain_text("Fire from the machine-gun platoon")


@pytest.mark.journey
def test_a_surrender_is_pointed_out_and_taken(sit):
    axis = ["z italian INF 0505", *FAR]
    me = sit("66", commonwealth=["t british A13 0504"], axis=axis, rules={"surrender": True})
    expect(me.page.locator("#prompt")).to_contain_text("You may demand surrender in 0505")
    me.tap_hex("0505")
    expect(me.page.locator("#card .lead")).to_contain_text("42%")
    me.confirm_as("Demand surrender")
    expect(me.page.locator('[data-unit="z"]')).to_have_count(0)
    assert me.piece("z")["status"] == "surrendered"


def test_a_company_advances_in_one_gesture_past_an_enemy_that_holds_its_fire(sit):
    company = ["cap british captain 0302", *(f"u{n} british INF 0{n}02" for n in (2, 3, 4))]
    me = sit(commonwealth=company, axis=["z italian INF 0307"])
    me.tap_hex("0302")
    expect(me.page.locator(".pieces .commanded")).to_have_count(4)
    me.confirm_as("Activate")
    me.press("Group")
    me.tap_hex("0205")
    me.confirm_as("Move")
    expect(me.page.locator("#log .line", has_text="The captain moves")).to_have_count(1)
    expect(me.page.locator("#log .line", has_text="3rd infantry platoon moves")).not_to_have_count(
        0
    )
    me.wait()
    assert "holds fire" in me.page.locator("#log").text_content()
    assert [me.piece(id)["at"] for id in ("u2", "u3", "u4")] == ["0205", "0305", "0405"]


def test_a_proposed_move_is_made_only_by_confirming_it(sit):
    me = sit(commonwealth=["a british INF 0303", "b british INF 0303"])
    me.activate("0303")
    me.tap_hex("0305")
    expect(me.page.locator("#confirm")).to_have_text("Move")
    me.page.get_by_role("button", name="Sight").click()
    me.tap_hex("0305")
    expect(me.page.locator(".pointed")).to_be_attached()
    me.page.get_by_role("button", name="Sight").click()
    me.type("dig b")
    expect(me.page.locator("#card h2")).to_have_text("1st infantry platoon")
    assert me.piece("a")["at"] == "0303"


def test_standing_orders_close_before_the_other_player_looks(sit):
    me = sit(commonwealth=["a british INF 0303"])
    me.page.get_by_role("button", name="Reaction").click()
    expect(me.page.locator("#card h2")).to_have_text("Standing orders: Commonwealth")
    me.end()
    expect(me.page.locator("#card h2")).to_have_text("How to win")


def test_a_piece_can_join_a_friend_that_has_yet_to_act(sit):
    me = sit(commonwealth=["a british INF 0303", "cap british captain 0304"])
    me.activate("0304")
    me.pick("cap")
    me.tap_hex("0303")
    me.press("Move the captain here")
    me.confirm_as("Move")
    assert me.piece("cap")["at"] == "0303"


def test_the_page_fits_a_phone_in_spanish(visit, server):
    match = desert(map=SMALL, commonwealth=["a british INF 0303"], axis=FAR).match
    me = visit(server.plant(match), locale="es", viewport={"width": 390, "height": 800})
    me.wait()
    for button in ("#open-menu", "#zoom-fit", "#end"):
        expect(me.page.locator(button)).to_be_in_viewport(ratio=1)


def test_a_stack_popup_out_so_that_any_piece_can_be_read(sit):
    me = sit(commonwealth=["t british A13 0101"], axis=["a italian INF 0505", "b italian HMG 0505"])
    me.tap_hex("0505")
    backing = me.page.locator(".stack-popup > rect").bounding_box()
    assert backing["width"] == pytest.approx(2 * backing["height"], rel=0.1)
    me.page.click('.stack-popup [data-unit="b"]')
    expect(me.page.locator("#card h2")).to_have_text("Machine-gun platoon")


def test_three_taps_activate_a_piece_and_move_it(sit):
    me = sit(commonwealth=["a british INF 0303", "b british INF 0707"])
    me.tap_hex("0303")
    expect(me.page.locator(".reach.rim")).to_have_attribute("d", re.compile("M"))
    me.tap_hex("0305")
    expect(me.page.locator("#confirm")).to_have_text("Move")
    me.tap_hex("0305")
    expect(me.page.locator("#prompt")).to_contain_text(
        "1st infantry platoon may go on with its move"
    )
    assert me.piece("a")["at"] == "0305"
    expect(me.page.locator(".trail")).to_have_count(1)


def test_a_leader_takes_his_group_along_unless_told_otherwise(sit):
    me = sit(commonwealth=["cap british captain 0303", "a british INF 0403"])
    me.tap_hex("0303")
    me.tap_hex("0305")
    me.confirm_as("Move")
    assert [me.piece(id)["at"] for id in ("cap", "a")] == ["0305", "0405"]


def test_a_move_that_was_only_looked_at_activates_nobody(sit):
    me = sit(commonwealth=["a british INF 0303", "b british INF 0707"])
    for hex, goal in (("0303", "0305"), ("0707", "0706")):
        me.tap_hex(hex)
        expect(me.page.locator("#confirm")).to_have_text("Activate")
        me.tap_hex(goal)
        expect(me.page.locator("#confirm")).to_have_text("Move")
    me.end()
    assert [me.piece(id)["at"] for id in "ab"] == ["0303", "0707"]
    assert me.game()["summary"]["to_act"] == "axis"


def test_a_piece_picked_from_a_stack_comes_to_the_top_and_its_popup_hides_no_move(sit):
    me = sit(commonwealth=["a british INF 0303", "b british HMG 0303"])
    me.tap_hex("0303")
    popup = me.page.locator(".stack-popup > rect").bounding_box()
    for hex in ("0302", "0203", "0403", "0304"):
        x, y = me.hex(hex)
        assert not (0 < x - popup["x"] < popup["width"] and 0 < y - popup["y"] < popup["height"])
    me.page.click('.stack-popup [data-unit="b"]')
    expect(me.page.locator("#card h2")).to_have_text("Machine-gun platoon")
    assert me.counter_on_top("0303") == "b"


def test_a_large_map_opens_readable_and_comes_back_after_the_enemy_has_played(visit, server):
    game = desert(
        map={"columns": 40, "rows": 40},
        commonwealth=["a british INF 0303", "b british INF 0505"],
        axis=["z italian INF 3838"],
    )
    me = AfrikaKorpsPage(visit(server.plant(game.match)).page)
    me.wait()
    own = me.page.locator('.pieces [data-unit="b"]')
    expect(own).to_be_in_viewport()
    assert own.bounding_box()["width"] > 36
    for order in ("activate a", "dig a"):
        me.type(order)
    me.end()
    expect(me.page.locator('.pieces [data-unit="z"]')).to_be_in_viewport()
    me.end()
    expect(own).to_be_in_viewport()


def test_a_game_is_played_to_its_result_against_the_computer(visit, server):
    document = sangar.catalog.find_scenario("girba")
    short = Document("girba", document.data | {"turns": 3})
    match = Match.begin(sangar.catalog.read_scenario(short), Dice.seeded(3))
    me = AfrikaKorpsPage(visit(server.plant(match, {"axis": "recruit"})).page)
    while (phase := me.rest()) != "over":
        if phase == "segment" and me.page.locator("#ready button").count():
            me.page.locator("#ready button").first.click()
            me.confirm_as("Activate")
        elif phase == "activation":
            act(me)
        else:
            me.end()
    expect(me.page.locator(".ending")).to_contain_text("Luck")
    told = {(e["side"], event["code"]) for e in me.game()["entries"] for event in e["events"]}
    assert {("commonwealth", "ak.event.moves"), ("axis", "ak.event.moves")} <= told
    assert any(code in ("ak.event.fires", "ak.event.anti-tank") for _, code in told)


def act(me):
    """Attack if the first piece can, or else send the group at the nearest enemy. Then end."""
    page, view = me.page, me.game()
    if (first := view["decision"]["select"]) and not view["summary"]["pieces"][first]["spent"]:
        me.pick(first)
        me.rest()
        page.click("#zoom-fit")
        if page.get_by_role("button", name="Group").count():
            me.press("Group")
        pieces = view["summary"]["pieces"]
        card = page.request.post(f"{me.routes}/ask/piece", data={"piece": first}).json()
        enemies = [each["at"] for each in pieces.values() if each["side"] == "axis" and each["at"]]
        goals = [*card.get("targets", ())] or nearest(card.get("reach", {}), enemies[0])
        for hex in goals[:1]:
            me.drag(me.hex(pieces[first]["at"]), me.hex(hex))
            me.rest()
            if page.is_enabled("#confirm"):
                me.confirm()
    if me.rest() == "activation":
        me.end()


def nearest(hexes, goal):
    def apart(hex):
        return abs(int(hex[:2]) - int(goal[:2])) + abs(int(hex[2:]) - int(goal[2:]))

    return sorted(hexes, key=apart)
