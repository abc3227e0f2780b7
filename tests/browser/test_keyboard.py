"""Playing by keys alone, and knowing only what a screen reader would be told."""

import pytest
from playwright.sync_api import expect

from sangar.core import Dice
from tests.browser.game_page import GamePage
from tests.browser.screen_reader import ScreenReader
from tests.games.afrika_korps.desert import desert
from tests.games.over_the_top.rules.battle import row, unit
from tests.server.skirmish import skirmish

pytestmark = pytest.mark.own_server


@pytest.fixture
def listen(visit):
    return lambda address: ScreenReader(visit(address).page)


def tap(me, place, answer):
    if me.focus() != "textbox Tap at":
        me.press("p")
    me.enter(place)
    return me.hear(answer)


def confirm(me, outcome):
    me.press("Enter")
    heard = me.hear(outcome)
    me.rest()
    return heard


def end(me, label):
    """With pieces unused, so that it asks."""
    me.press("Escape")
    me.press("e")
    me.page.get_by_role("dialog", name="anyway").wait_for()
    assert me.focus() == f"button {label}"
    me.press("Enter")


def test_a_trench_battle_from_the_home_page_to_its_result(server, listen):
    me = listen(server.url)
    me.tab_to("textbox Name or subject")
    me.page.keyboard.type("no man's land")
    me.follow("link No man's land")
    expect(me.page.locator("#start")).to_be_enabled()
    me.tab_to("textbox Name of the game")
    me.press("Tab")
    me.press("Tab")
    assert me.focus() == "button Start the battle"  # the army's many controls come after it
    me.follow("button Start the battle")
    if me.rest() == "edge":  # the dice are not seeded, so either side may win the roll-off
        me.hear("Choose your edge")
        me.press("n")
        assert me.focus().startswith("button North")
        me.press("Enter")
    me.hear("Britain, deployment")
    x, y = me.hear(r"zone runs from ([\d.]+),([\d.]+) to").groups()
    tap(me, f"{float(x) + 30},{float(y) + 8}", "To confirm: Deploy")
    confirm(me, "British 1st .* deploys")
    me.use("button Deploy for me")
    me.hear("wins the initiative")
    if me.rest() == "initiative":
        me.press("n")
        assert me.focus().startswith("button Go first")
        me.press("Enter")
    me.hear("Britain, movement")
    me.rest()
    me.press("?")
    me.hear("What a veteran would do.*To confirm: Do it")
    assert me.focus() == "group Card"

    me.use("button Menu", "Shift+Tab")
    me.use("button Concede")
    confirm(me, "Germany wins")
    assert 'rowheader "Figures lost"' in me.read("dialog", "Defeat")
    me.follow("button New game")


def test_a_turn_on_the_table(server, listen):
    match = skirmish(north=[unit("a", *row(50, 30, 6)), unit("b", *row(62, 62, 6))])
    me = listen(server.plant(match, {"south": "recruit"}))
    me.hear("North, movement")
    tap(me, "nowhere", "There is no “nowhere”")
    tap(me, "1st light", r"1st Light infantry\. At 60,30")
    tap(me, "60,38", "Moves 8 cm.*To confirm: Move")
    confirm(me, "1st Light infantry moves 8 cm")
    me.press("Escape")
    me.press("u")
    me.hear("Taken back")
    me.rest()
    end(me, "End movement")

    me.hear(r"Best volleys.*figures killed on average.*To confirm: Fire all 2")
    me.press("n")
    me.hear(r"1st Light infantry.*Buttons: 1st Infantry · \d+%")
    me.use("button 1st Infantry")
    me.hear(r"\d+% to kill at least one.*To confirm: Fire")
    assert me.focus() == "group Card"  # though the button has gone
    confirm(me, "1st Light infantry fires at the 1st Infantry: 3 hits. 3; 6, a success;")
    assert "1st Light infantry fires at the 1st Infantry" in me.read("region", "Log")
    me.use("link Read the rule")
    me.page.frame_locator("#rule-panel iframe").locator(":target:focus").wait_for()
    me.press("Escape")
    assert me.focus() == "link Read the rule"
    end(me, "End shooting")

    me.hear("North, combat")
    me.rest()
    me.press("n")
    me.hear("2nd Light infantry.*Buttons: 1st Infantry")
    tap(me, "z", "To confirm: Charge")
    confirm(me, "2nd Light infantry charges the 1st Infantry")


def test_a_segment_in_the_desert(server, listen):
    ours = ["lt british lieutenant 0404", "inf british INF 0404", "mg british HMG 0304"]
    match = desert(
        map={"columns": 10, "rows": 8, "tracks": [["0403", "0303"]]},
        commonwealth=[*ours, "spare british INF 0403"],
        axis=["foe italian INF 0405", "far italian INF 1008"],
    ).match
    match.dice = match.dice._replace(secret=Dice.seeded(1).secret)
    me = listen(server.plant(match, {"axis": "recruit"}))
    me.hear("Commonwealth, action segment")
    me.press("n")
    me.hear(r"Lieutenant\. At 0404\. Targets: 0405, 1st infantry platoon, \d+%.*confirm: Activate")
    confirm(me, "Commonwealth activates")

    tap(me, "spare", r"2nd infantry platoon\. At 0403")
    tap(me, "0303", "To confirm: Move")
    assert confirm(me, "moves from 0403 to 0303.*")[0] == "moves from 0403 to 0303."
    assert "Ground crossed" in str(GamePage(me.page).game()["entries"])
    tap(me, "machine-gun", r"Machine-gun platoon\. At 0304")
    tap(me, "foe", "To confirm: Fire")
    confirm(me, "Fire from the machine-gun platoon")

    me.use("button Ruler")
    me.press("p")
    me.enter("0403")
    tap(me, "0707", "6 hexes, clear")
    tap(me, "inf", r"1st infantry platoon\. At 0404")
    tap(me, "0405", "To confirm: Fire")
    me.use("button Assault")
    me.hear("to suffer one.*To confirm: Assault")
    assert me.focus() == "button Assault"  # though the card was drawn again
    card = me.read("group", "Card")
    assert card.count("figure") == 2
    assert card.rindex("figure") < card.index("Taking part")
    me.press("p")
    confirm(me, "assault")

    me.press("Escape")
    me.press("t")
    me.enter("dance")
    me.hear("dance")
    assert 'rowheader "2nd infantry platoon (spare)"' in me.read("group", "The position")


def test_a_lesson(server, listen):
    me = listen(server.url)
    if not me.page.get_by_role("button", name="Command and fire").count():
        me.use("DisclosureTriangle Learn by playing")
    me.follow("button 1 Command and fire")
    ring = me.hear(r"Activate the captain.*Ring at (\d+)")[1]
    tap(me, ring, "To confirm: Activate")
    confirm(me, "The key C goes to “Next”")
    me.press("Escape")
    me.press("c")
    me.press("Enter")
    assert me.hear("Tap (your captain|the Italians)")[1] == "the Italians"
    tap(me, me.hear(r"Arrow to (\d+)")[1], "To confirm: Fire")
    confirm(me, "and are disrupted")

    me.press("Escape")
    me.press("c")
    for step in range(3, 7):
        me.press("Enter")
        me.page.get_by_text(f"{step} of 6").wait_for()
        me.page.wait_for_selector("body:is([data-lesson=going], [data-lesson=done])")
        if me.focus() == "button Show me":
            me.press("Enter")
        me.hear("The key C goes to")
    assert me.focus() == "button Next lesson"
    assert "initiative" in me.page.text_content("#last-roll")


def test_a_key_does_not_bring_the_focus_back_to_what_the_mouse_has_left(server, visit):
    me = visit(server.plant(skirmish()))
    me.page.click('#ready [value="a"]')
    me.select("a")
    me.page.mouse.click(*me.spot(60, 38))
    expect(me.page.locator("#confirm")).to_have_text("Move")
    me.page.keyboard.press("Enter")
    expect(me.page.locator("#log")).to_contain_text("1st Light infantry moves")
    me.wait()
    assert me.page.evaluate("document.activeElement.tagName") == "BODY"


def test_the_log_is_one_tab_stop_and_the_arrows_go_through_its_links(server, listen):
    match = skirmish()
    for order in ("move a by 0,5", "move b by 0,5"):
        match.order(order)
    me = listen(server.plant(match))
    me.rest()
    line = me.page.locator("#log p:focus-within")
    me.tab_to("button Text")
    me.press("Tab")
    expect(line).to_contain_text("2nd Light infantry moves")
    me.press("ArrowUp")
    assert me.focus().startswith("button North moves 2 units")
    me.press("Enter")
    me.press("ArrowDown")
    expect(line).to_contain_text("1st Light infantry moves")
    me.press("Tab")
    expect(me.page.locator("#step-first")).to_be_focused()
    me.press("Shift+Tab")
    expect(line).to_contain_text("1st Light infantry moves")
    me.press("ArrowDown")
    expect(line).to_contain_text("2nd Light infantry moves")
    me.press("Shift+Tab")
    assert me.focus() == "button Text"


def test_escape_leaves_the_editors_field_and_then_puts_the_tool_down(server, listen):
    me = listen(f"{server.url}/workshop")
    me.follow("link New for Afrika Korps")
    me.page.get_by_role("button", name="Wire").click()
    me.press("p")
    assert me.focus() == "textbox Tap at"
    me.press("Escape")
    expect(me.page.locator("#board")).to_be_focused()
    me.press("Escape")
    expect(me.page.locator("body")).to_have_attribute("data-pointer", "select")


def test_the_odds_are_told_as_they_change(server, listen):
    me = listen(server.url)
    me.follow("link Odds")
    me.tab_to("combobox Rifles")
    me.press("ArrowDown")
    more = me.hear(r"(\d+)% to kill at least one")[1]
    me.press("ArrowUp")
    assert int(me.hear(r"(\d+)% to kill at least one")[1]) < int(more)
