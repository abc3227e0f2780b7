import math
import re

import pytest
from playwright.sync_api import expect

from tests.games.over_the_top.rules.battle import area, line, row, unit
from tests.server.skirmish import skirmish


@pytest.fixture
def sit(visit, server):
    def sit(match, bots=None, **settings):
        me = visit(server.plant(match, bots), **settings)
        me.wait()
        return me

    return sit


def test_the_ghost_stops_at_the_furthest_legal_point(sit):
    me = sit(skirmish(terrain=[line("wire", (40, 36), (80, 36))]))
    me.drag(me.spot(50, 30), me.spot(50, 60), drop=False)
    expect(me.page.locator(".ruler")).to_have_text("8 cm")
    assert me.ghost()[0] == pytest.approx(me.spot(50, 38), abs=1)
    me.page.mouse.up()
    me.confirm()
    assert me.unit("a")["figures"][0] == [50, 38]


@pytest.mark.journey
def test_one_gesture_files_a_unit_into_a_trench_and_undo_takes_it_out(sit):
    me = sit(skirmish(terrain=[line("trench", (40, 35), (60, 39), (80, 35))]))
    me.drag_unit("a", (59, 38.5))
    expect(me.page.locator("#card")).to_contain_text("Covered by the trench")
    me.read()
    me.page.mouse.click(*me.ghost()[0])
    expect(me.page.locator("#log")).to_contain_text("slowed by the trench")
    me.wait()
    me.page.click("#undo")
    expect(me.page.locator("#log")).not_to_contain_text("slowed by the trench")
    assert me.unit("a")["figures"] == [list(at) for at in row(50, 30, 6)]


def test_a_single_figure_can_be_adjusted_but_not_out_of_the_chain(sit):
    me = sit(skirmish())
    me.select("a")
    me.page.get_by_label("Adjust single figures").click()
    expect(me.page.locator(".ghost")).to_be_visible()
    me.drag(me.ghost()[0], me.spot(50, 42))
    expect(me.page.locator("#toast")).to_contain_text("must form one chain")
    me.drag(me.ghost()[0], me.spot(50, 34))
    expect(me.page.locator("#card")).to_contain_text(re.compile(r"Moves [34]"))
    me.confirm()
    first, second, *_ = me.unit("a")["figures"]
    assert (first, second) == (pytest.approx([50, 34], abs=0.3), [54, 30])


def test_turning_to_the_next_unit_confirms_a_move(sit):
    me = sit(skirmish())
    me.drag(me.spot(50, 30), me.spot(50, 60))
    expect(me.page.locator("#confirm")).to_be_enabled()
    me.drag(me.spot(90, 30), me.spot(90, 60))
    expect(me.page.locator("#card")).to_contain_text(re.compile(r"2nd Light infantry.*Moves 15"))
    me.page.click("#end")
    expect(me.page.locator("#end")).to_have_text("End shooting")
    assert [me.unit(id)["figures"][0] for id in "ab"] == [[50, 45], [90, 45]]


def test_a_group_moves_with_one_drag_and_comes_back_with_one_undo(sit):
    north = [unit(id, *row(x, 30, 6)) for id, x in zip("abc", (20, 60, 100), strict=True)]
    me = sit(skirmish(north=north, terrain=[line("wire", (55, 36), (85, 36))]))
    me.select("a")
    me.page.get_by_label("As a group").click()
    me.page.get_by_role("button", name="All", exact=True).click()
    me.tap("c")
    expect(me.page.locator(".unit.selected")).to_have_count(2)
    me.drag(me.spot(60, 30), me.spot(60, 60), drop=False)
    expect(me.page.locator(".ruler")).to_have_text(["15 cm", "8 cm"])
    me.page.mouse.up()
    expect(me.page.locator("#card h2")).to_have_text("A group of 2 units")
    me.confirm()
    assert [me.unit(id)["figures"][0][1] for id in "abc"] == [45, 38, 30]
    me.page.click("#undo")
    expect(me.page.locator(".unit.ready")).to_have_count(3)


def test_the_reach_is_one_outline_round_the_whole_unit(sit):
    me = sit(skirmish())
    me.select("a")
    rim = me.page.locator(".reach .rim").evaluate("(rim) => rim.getTotalLength()")
    assert rim == pytest.approx(2 * 200 + math.tau * 150, rel=0.02)


def test_a_tray_joins_a_units_figures_but_not_a_straggler(sit):
    me = sit(skirmish(north=[unit("a", (50, 30), (58, 30), (54, 30), (80, 30))]))
    lengths = "(links) => links.map((link) => link.getTotalLength())"
    links = me.page.locator('.unit[data-unit="a"] .tray line')
    assert sorted(links.evaluate_all(lengths)) == [0, 0, 40, 40]


def test_a_label_stands_by_the_middle_of_a_slanting_file(sit):
    me = sit(skirmish(north=[unit("a", *[(30 + 7 * n, 20 + 4 * n) for n in range(6)])]))
    label = me.page.locator('.unit-label[data-unit="a"] .name').bounding_box()
    middle = label["x"] + label["width"] / 2, label["y"] + label["height"] / 2
    figures = me.figures("a")
    assert figures[1][0] < middle[0] < figures[4][0]
    under = [y for x, y in figures if abs(x - middle[0]) < label["width"] / 2 + 15]
    assert min(abs(y - middle[1]) for y in under) < 25


def test_a_target_shows_its_card_and_can_still_be_shot(sit):
    me = sit(skirmish())
    me.end()
    me.select("a")
    me.tap("z")
    me.page.get_by_role("button", name="See the target").click()
    expect(me.page.locator("#card h2")).to_have_text("1st Infantry")
    expect(me.page.locator("#confirm")).to_be_disabled()
    me.tap("z")
    expect(me.page.locator("#confirm")).to_have_text("Fire")


@pytest.mark.journey
def test_a_shot_shows_its_odds_first_and_its_dice_after(sit):
    me = sit(skirmish())
    me.end()
    me.select("a")
    me.tap("z")
    expect(me.page.locator("#card .lead")).to_have_text("67% to kill at least one")
    expect(me.page.locator("#card")).to_contain_text("6 of 6 can fire")
    me.page.dblclick("#confirm")
    shot = me.page.locator("#log .line", has_text="fires at")
    expect(shot.locator(".die")).to_have_count(6)
    shot.locator(".rule").click()
    expect(me.page.frame_locator("iframe").locator("#shooting")).to_be_in_viewport()


def test_a_blocked_target_says_what_blocks_it(sit):
    south = [unit("z", (60, 70)), unit("y", (20, 70))]
    me = sit(skirmish(south=south, terrain=[area("dense-wood", 50, 50, 80, 60)]))
    me.end()
    me.select("a")
    me.tap("z")
    expect(me.page.locator("#toast")).to_contain_text("hidden by the dense wood")
    expect(me.card_of("z").locator("h2")).to_have_text("1st Light infantry")


def test_a_charge_is_fought_and_the_winner_takes_ground(sit):
    match = skirmish(south=[unit("z", *row(50, 42, 6))])
    match.dice = match.dice._replace(script=(*match.dice.script, 6, *[1] * 11, 6))
    me = sit(match, speed="fast")
    me.end()
    me.end()
    me.select("a")
    me.tap("z")
    expect(me.page.locator(".ghost .figure")).to_have_count(6)
    me.confirm()
    expect(me.page.locator("#prompt")).to_contain_text("may take up to 5 cm")
    expect(me.page.locator('.unit[data-unit="z"] .figure')).to_have_count(5)
    me.drag(me.spot(50, 39.5), me.spot(50, 60))
    me.confirm()
    assert me.unit("a")["figures"][0] == [50, 44.5]


def test_ending_a_phase_with_units_unused_asks_once(sit):
    me = sit(skirmish())
    me.page.dblclick("#end")
    expect(me.page.locator(".question")).to_contain_text("2 units have not moved")
    me.page.get_by_role("button", name="Cancel").click()
    assert me.game()["summary"]["phase"] == "movement"


def test_the_ruler_measures_the_gap_between_bases(sit):
    me = sit(skirmish())
    me.page.get_by_role("button", name="Ruler").click()
    me.drag(me.spot(70, 30), me.spot(90, 30))
    expect(me.page.locator(".ruler")).to_have_text("17.5 cm")


def test_the_ruler_takes_two_taps_and_names_what_blocks_sight(sit):
    me = sit(skirmish(terrain=[area("building", 115, 40, 125, 50)]))
    me.page.get_by_role("button", name="Ruler").click()
    for y in (30, 60):
        me.page.mouse.click(*me.spot(120, y))
    expect(me.page.locator(".ruler")).to_contain_text("cm · hidden by the building")
    me.page.mouse.dblclick(*me.spot(30, 50))
    expect(me.page.locator(".ruler")).to_have_text("0 cm")


def test_a_log_line_shows_its_moment_and_play_can_go_on_from_there(sit):
    me = sit(skirmish(), bots={"south": "recruit"})
    for order in ("move a by 0,5", "move b by 0,5"):
        me.type(order)
    me.page.click('#tabs [data-tab="log"]')
    me.page.get_by_role("button", name="North moves 2 units").click()
    me.page.locator("#log").get_by_text("1st Light infantry moves").click()
    assert me.figures("b")[0] == pytest.approx(me.spot(90, 30), abs=1)
    with me.page.expect_navigation():
        me.page.get_by_role("button", name="Play on from here").click()
    assert (me.wait(), me.lit()) == ("movement", ["b"])


def test_two_tabs_agree_and_both_outlive_a_killed_server(sit, visit, server):
    me = sit(skirmish())
    other = visit(me.page.url)
    me.type("move a by 0,5")
    expect(other.page.locator("#log")).to_contain_text("moves 5 cm")
    server.kill()
    expect(me.page.locator("#prompt")).to_contain_text("not answering")
    server.start()
    expect(me.page.locator("#prompt")).to_contain_text("Drag a lit unit")
    me.page.click("#undo")
    expect(other.page.locator("#log")).not_to_contain_text("moves 5 cm")


def test_a_double_tap_on_a_target_only_aims(sit):
    me = sit(skirmish())
    me.end()
    me.tap("a")
    expect(me.page.locator("#card .actions").first).to_have_text("1st Infantry · 67%")
    me.page.mouse.dblclick(*me.figures("z")[0])
    expect(me.page.locator("#confirm")).to_have_text("Fire")
    assert me.game()["summary"]["dice_rolled"] == 2


def test_an_answer_is_dropped_when_another_tab_has_played_meanwhile(sit):
    me = sit(skirmish())
    me.page.click("#open-menu")
    me.page.click("#concede")
    other = {"revision": 0, "orders": ["next"] * 3}
    assert me.page.request.post(f"{me.routes}/orders", data=other).ok
    expect(me.page.locator("#prompt .side")).to_have_text("South")
    me.page.click(".question .primary")
    expect(me.page.locator("#toast")).to_contain_text("moved on")
    assert me.game()["summary"]["result"] is None


def test_escape_in_the_middle_of_a_drag_leaves_no_ghost(sit):
    me = sit(skirmish())
    me.drag(me.spot(50, 30), me.spot(50, 40), drop=False)
    expect(me.page.locator(".ghost")).to_be_visible()
    me.page.keyboard.press("Escape")
    me.page.mouse.move(*me.spot(52, 42))
    me.page.mouse.up()
    expect(me.page.locator(".ghost")).to_have_count(0)


def test_a_move_can_be_checked_against_enemy_fire_before_it_is_made(sit):
    me = sit(skirmish())
    me.drag(me.spot(50, 30), me.spot(50, 40))
    expect(me.page.locator("#card")).to_contain_text("Within the fire of the 1st Infantry")
    me.page.get_by_role("button", name="Enemy fire").click()
    expect(me.page.locator(".rifle-fire")).to_be_visible()
    expect(me.page.locator("#confirm")).to_have_text("Move")


def test_an_order_typed_while_the_last_is_acted_out_is_not_lost(sit):
    me = sit(skirmish(), speed="slow")
    me.type("next")
    me.page.keyboard.type("shoot a at z\n")
    expect(me.page.locator(".tracer").first).to_be_attached()
    me.page.fill("#typed-order", "shoot b at z")
    me.page.keyboard.press("Enter")
    expect(me.page.locator("#log .line", has_text="2nd Light infantry fires")).to_have_count(1)


def test_coming_back_replays_what_the_computer_did_and_can_be_skipped(visit, server):
    match = skirmish()
    for order in ("next", "next", "next", "move z by 0,-5", "next", "shoot z at a", "next", "next"):
        match.order(order)
    me = visit(server.plant(match, {"south": "recruit"}), speed="slow")
    expect(me.page.locator("#prompt")).to_contain_text("South is playing")
    me.page.get_by_role("button", name="Skip").click()
    me.wait()
    expect(me.page.locator("#log")).to_contain_text("1st Infantry fires")


def test_the_keyboard_alone_is_enough(sit):
    page = sit(skirmish()).page
    page.keyboard.press("t")
    expect(page.locator("#position-text")).to_contain_text("move UNIT by")
    page.keyboard.type("move a by 0,99\n")
    expect(page.locator("#order-reply")).to_contain_text("can move 15 cm")
    page.keyboard.press("Control+a")
    page.keyboard.type("concede\n")
    expect(page.locator(".ending h2")).to_have_text("South wins")


def test_a_phone_plays_by_touch_in_spanish(sit):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    me = sit(skirmish(), locale="es", **phone)
    me.page.touchscreen.tap(*me.figures("a")[0])
    expect(me.page.locator("#card")).to_contain_text("Arrastra la unidad")
    me.page.touchscreen.tap(*me.spot(60, 42))
    me.page.get_by_role("button", name="Mover").tap()
    me.wait()
    assert me.unit("a")["figures"][0] == pytest.approx([50, 42], abs=0.5)
    assert me.page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_game_is_continued_renamed_and_deleted_from_the_home_page(visit, server):
    server.plant(skirmish(), name="Ypres")
    page = visit(server.url).page
    page.locator("li", has_text="Ypres").get_by_label("Rename").click()
    page.keyboard.type("2ª Cía. <A&B>\n")
    page.get_by_role("link", name="2ª Cía. <A&B>").click()
    expect(page.locator("#game-name")).to_have_text("2ª Cía. <A&B>")
    page.context.add_init_script("window.setInterval = () => 0")  # Back must not wait for a poll
    page.go_back()
    page.locator("li", has_text="<A&B>").get_by_label("Delete").click()
    page.click(".question .primary")
    expect(page.get_by_text("<A&B>")).to_have_count(0)
