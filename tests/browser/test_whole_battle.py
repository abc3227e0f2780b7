from playwright.sync_api import expect

from sangar import catalog

OBJECTIVES = [(90, 60), (30, 60), (150, 60)]


def test_a_player_buys_an_army_and_fights_to_a_result_with_the_mouse(visit, server):
    built_in = catalog.GAMES["over-the-top"].folder / "scenarios" / "crater-field.toml"
    (folder := server.folder / "data" / "scenarios").mkdir(exist_ok=True)
    (folder / "short.toml").write_text("turns = 4\n" + built_in.read_text("utf-8"), "utf-8")
    me = visit(f"{server.url}/new/own-short")
    page = me.page
    buy_an_army(page)
    page.click("#start")
    phase = deploy(me)
    assert me.game()["summary"]["points"]["british"] == 500

    while phase != "over":
        if phase == "initiative":
            phase = me.choose("first")
        else:
            phase = advance(me) if phase == "movement" else attack(me)

    view = me.game()
    verdict = {"british": "Victory", "german": "Defeat", "draw": "A draw"}
    expect(page.locator(".ending h2")).to_have_text(verdict[view["summary"]["result"]])
    told = {(e["side"], event["code"]) for e in view["entries"] for event in e["events"]}
    for side in ("british", "german"):
        assert {(side, "ott.event.moves-slowed"), (side, "ott.event.shoots")} <= told

    page.get_by_role("button", name="Step through the game").click()
    expect(page.locator(".unit .figure")).to_have_count(0)
    page.click("#step-last")
    standing = sum(unit["count"] for unit in view["summary"]["units"].values())
    expect(page.locator(".unit .figure")).to_have_count(standing)


def buy_an_army(page):
    page.click("#clear")
    for kind in ("veterans", "veterans", "veterans", "support"):
        page.click(f"#add-{kind}")
    for row in range(3):
        page.check(f"#leader-{row}")
        page.select_option(f"#team-{row}-0", "machine-gun")
    for slot, weapon in enumerate(["artillery", "artillery", "sniper"]):
        page.select_option(f"#team-3-{slot}", weapon)
    page.select_option("#team-0-1", "artillery")
    expect(page.locator("#total")).to_have_text("500 of 500 points")


def deploy(me):
    """One unit by dragging it from the panel, and the rest in one click."""
    if me.wait() == "edge":
        me.choose("south")
    y = 110 if me.game()["summary"]["edges"]["british"] == "south" else 10
    chip = me.page.locator('#ready [value="b2"]').bounding_box()
    me.drag((chip["x"] + 9, chip["y"] + 9), me.spot(90, y))
    me.confirm()
    assert all(abs(at - y) < 10 for _, at in me.unit("b2")["figures"])
    me.page.get_by_role("button", name="Deploy for me").click()
    me.page.wait_for_selector("body:not([data-phase=deployment])")
    return me.wait()


def advance(me):
    phase = "movement"
    for unit, objective in zip(me.lit(), OBJECTIVES, strict=False):
        with me.page.expect_response("**/ask/drop") as drop:
            me.drag_unit(unit, objective)
        if drop.value.ok:
            phase = me.confirm()
        else:
            me.page.click("#toast", position={"x": 9, "y": 9})
    return me.end() if phase == "movement" else phase


def attack(me):
    for unit in me.lit():
        me.select(unit)
        if targets := me.lit("target"):
            me.tap(targets[0])
            expect(me.page.locator("#card .lead")).to_contain_text("%")
            return me.confirm()
    return me.end()
