"""The log folds what is routine, and a player who comes back is told what they missed."""

import re
from contextlib import closing

from playwright.sync_api import expect

from sangar import catalog
from sangar.core import Dice
from sangar.server.store import Store
from tests.browser.test_accessibility import faults
from tests.games.afrika_korps.desert import always, desert
from tests.games.over_the_top.rules.battle import area, row, unit
from tests.server.skirmish import skirmish
from tests.serving import planted

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def played(match, *orders):
    for order in orders:
        match.order(order)
    return match


def test_routine_lines_fold_and_open_and_an_unknown_event_stays_in_sight(server, visit):
    ours = ["cap british captain 0303", "u british INF 0303", "v british INF 0304"]
    game = desert(commonwealth=ours, axis=["far italian INF 1008"])
    game.play("activate cap", "move u 0403", "move v 0404", "move cap 0403")
    me = visit(server.plant(game.match))
    me.wait()
    log = me.page.locator("#log")
    fold, first, last = (
        log.locator(".fold").last,
        log.locator(".line", has_text="to 0403").first,
        log.locator(".line", has_text="to 0403").last,
    )
    expect(fold).to_contain_text("moves 3 units")
    expect(first).to_be_hidden()
    expect(last).to_be_visible()  # it has only just happened
    fold.click()
    first.click(position={"x": 12, "y": 8})  # clear of its link
    expect(me.page.locator("body")).to_have_attribute("data-state", "looking-back")
    fold.click()
    expect(first).to_be_visible()  # its moment is on the board
    assert faults(me.page) == []

    def renamed(route):
        view = route.fetch().json()
        moves = [e for entry in view["entries"] for e in entry["events"] if "path" in e["params"]]
        moves[0]["code"] = "umpire.moves"
        route.fulfill(json=view)

    me.page.route("**/*?since=-1", renamed)
    me.page.reload()
    expect(fold).to_contain_text("moves 2 units")
    expect(first).to_be_visible()


def test_a_long_log_opens_at_its_end_and_the_rest_is_a_click_away(server, visit):
    match, bot = catalog.start("girba", seed=1), catalog.bot("recruit")
    while match.summary()["turn"] < 5:
        match.order(bot.choose(match))
    me = visit(server.plant(match))
    me.wait()
    turns = me.page.locator("#log .chapter-1")
    assert 0 < turns.count() < 5
    me.page.get_by_role("button", name="Show earlier turns").click()
    expect(turns).to_have_text([f"Turn {n} of 10" for n in range(1, 6)])
    lines = me.page.locator("#log .line")
    assert lines.filter(visible=True).count() < lines.count() / 2
    me.page.reload()
    me.page.click("#step-first")
    expect(me.page.locator("#log [aria-current]")).to_contain_text("In the field")


def test_coming_back_gives_three_lines_once(server, visit):
    match = played(skirmish(), "move a by 0,5", "move b by 0,5", "next")
    match.dice = match.dice._replace(script=(*match.dice.script, *[6, 6, 1, 1, 1, 1], 6, 6))
    match.order("shoot a at z")
    while match.to_act == "north":
        match.order("next")
    assert len(match.summary()["units"]["z"]["figures"]) < 10
    me = visit(server.plant(match, bots={"north": "recruit"}), locale="es")
    me.wait()
    lines = me.page.locator("#recap li")
    expect(lines).to_have_text(
        [
            "Norte movió 2 unidades y atacó una vez.",
            "Sur sufrió bajas en 1 unidad.",
            "Quedan 10 turnos.",
        ]
    )
    assert faults(me.page) == []
    me.page.reload()
    me.wait()
    expect(lines).to_have_count(0)


def test_a_tab_in_the_background_has_not_been_looked_at(server, visit):
    me = visit(server.plant(skirmish(), bots={"south": "recruit"}))
    me.wait()
    me.page.evaluate(SET_HIDDEN, True)
    while me.game()["summary"]["turn"] == 1:
        me.end() if me.page.is_enabled("#end") else me.page.click("#choices button")
    me.page.evaluate(SET_HIDDEN, False)
    expect(me.page.locator("#recap li").first).to_contain_text("South")
    me.page.get_by_role("button", name="Close the summary").click()
    expect(me.page.locator("#recap")).to_have_count(0)


def test_a_recap_names_a_lost_unit_and_the_ground_taken(server, visit):
    game = desert(
        commonwealth=["cap british captain 0303", "u british INF 0303", "v british INF 0303"],
        axis=["gun italian 47mm 0304", "far italian INF 1008"],
        objectives=[{"hex": "0403", "points": 5}],
        charts=always("3X"),
    )
    game.match.dice = game.match.dice._replace(secret=Dice.seeded(1).secret)
    match = played(game.match, "activate cap", "fire 0304 with u", "move v 0403")
    while match.to_act == "commonwealth":
        match.order(next(o for o in ("end", "hold") if o in match.suggestions()))
    me = visit(server.plant(match, bots={"commonwealth": "recruit"}))
    lines = me.page.locator("#recap li")
    expect(lines.nth(0)).to_have_text("Commonwealth moved 1 unit and attacked once.")
    expect(lines.nth(1)).to_have_text(re.compile(r"Axis lost the .*47mm.*\.$"))
    expect(lines.nth(2)).to_have_text(
        "Commonwealth takes control of 0403. Score: Commonwealth 1 (+1), Axis 0. 9 turns are left."
    )


def test_under_fog_a_recap_counts_only_what_was_seen(server, visit):
    north = [unit("a", *row(50, 30, 6)), unit("b", *row(120, 8, 4))]
    screen = area("dense-wood", 80, 14, 175, 40)
    match = skirmish(north=north, terrain=[screen], rules={"fog_of_war": True})
    played(match, "move a by 0,5", "move b by 3,0")
    while match.to_act == "north":
        match.order("next")
    assert "b" not in match.snapshot("south").summary["units"]
    with closing(Store(server.folder / "data")) as store:
        token = planted(store, match, {"north": "recruit"}).tokens["south"]
    me = visit(f"{server.url}/join#{token}")
    expect(me.page.locator("#recap li")).to_contain_text(
        ["North moved 1 unit.", "No losses were seen."]
    )
