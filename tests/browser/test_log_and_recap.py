"""The log folds what is routine, and a player who comes back is told what they missed."""

from playwright.sync_api import expect

from sangar import catalog
from tests.browser.test_accessibility import faults
from tests.games.afrika_korps.desert import desert
from tests.server.skirmish import skirmish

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
