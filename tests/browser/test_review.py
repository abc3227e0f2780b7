"""From the end screen to the review, its report, and another try."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import SCREENS, check
from tests.review import blunders


def test_a_lost_game_is_reviewed_and_tried_again_on_a_phone(server, visit, tmp_path):
    lost = blunders.played(blunders.passes_a_turn())
    me = visit(server.plant(lost, {"axis": "recruit"}), **SCREENS["es"])
    page = me.page
    page.get_by_role("button", name="Analizar la partida").tap()
    expect(page.locator("#mistake-1-1")).to_contain_text("Sigue pasando")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    check(page)
    page.tap("svg a[href='#mistake-1-1'] circle")
    expect(page.locator("#mistake-1-1")).to_be_in_viewport()

    with page.expect_download() as download:
        page.tap("#download")
    download.value.save_as(file := tmp_path / "report.html")
    expect(visit(file.as_uri()).page.locator(".kicker")).to_contain_text("Informe de batalla")

    page.tap("#mistake-1-1 button")
    assert me.wait() == "segment"
    assert me.game()["summary"]["to_act"] == "commonwealth"
