from pathlib import Path

from playwright.sync_api import expect

CYCLISTS = Path(__file__).parents[1] / "games" / "over_the_top" / "cyclists.csv"


def test_a_unit_from_a_spreadsheet_is_kept_and_taken_into_a_game_against_the_computer(
    visit, server
):
    me = visit(f"{server.url}/new/no-mans-land")
    page = me.page
    with page.expect_file_chooser() as chooser:
        page.click("#import-types")
    chooser.value.set_files(CYCLISTS)
    expect(page.locator("#add-cyclists")).to_contain_text("55")
    page.click("#clear")
    page.click("#add-cyclists")
    page.reload()
    expect(page.locator("#total")).to_have_text("55 of 500 points")
    page.click("#list-printed")
    expect(page.locator("#total")).to_have_text("500 of 500 points")
    expect(page.locator("#add-cyclists")).to_have_count(0)
    with page.expect_file_chooser() as chooser:
        page.click("#import-types")
    chooser.value.set_files(CYCLISTS)
    expect(page.locator("#total")).to_have_text("55 of 500 points")
    page.click("#start")
    me.wait()
    units = me.game()["summary"]["units"].values()
    assert ("cyclists", 8) in [(unit["type"], unit["count"]) for unit in units]
