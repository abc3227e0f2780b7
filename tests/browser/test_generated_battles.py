from playwright.sync_api import expect

from sangar import catalog


def types_of(me, side):
    pieces = me.game()["summary"]["pieces"].values()
    return [piece["type"] for piece in pieces if piece["side"] == side]


def test_a_player_chooses_a_battle_and_buys_a_force_for_it(visit, server):
    me = visit(f"{server.url}/new/desert-7-1940")
    page = me.page
    page.click('.choices a[href$="-meeting"]')
    page.click('.choices a[href$="-bought"]')
    page.wait_for_url("**/*-bought")
    page.check('[name="side"][value="axis"]')
    page.click("#clear")
    expect(page.locator("#start")).to_be_disabled()
    for offer in ("italian-l3-35", "italian-l3-35", "italian-hmg", "italian-inf"):
        page.click(f"#more-{offer}")
    page.click("#fewer-italian-inf")
    page.reload()
    id = "desert-7-1940-meeting-bought+2italian-l3-35+1italian-hmg"
    expect(page.locator("#scenario-id")).to_have_text(id)
    page.click("#start")
    me.wait()
    pieces = catalog.find_built_in(id).data["sides"]["axis"]["pieces"]
    assert sorted(types_of(me, "axis")) == sorted(piece["type"] for piece in pieces)
    assert types_of(me, "axis").count("L3/35") == 2
