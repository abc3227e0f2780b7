import pytest
from playwright.sync_api import expect


@pytest.fixture
def page(visit, server):
    page = visit(f"{server.url}/new/no-mans-land").page
    expect(page.locator("#total")).to_have_text("500 of 500 points")
    return page


def upload(page, name, content):
    with page.expect_file_chooser() as chooser:
        page.click("#import")
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def test_a_swapped_weapon_is_paid_for_once(page):
    page.click("#clear")
    page.click("#add-infantry")
    for weapon, total in [("sniper", 70), ("artillery", 80), ("machine-gun", 60)]:
        page.select_option("#team-0-0", weapon)
        expect(page.locator("#total")).to_have_text(f"{total} of 500 points")


def test_a_lower_limit_refits_a_ready_made_list_but_never_the_players_own(page):
    page.select_option("#limit", "250")
    expect(page.locator("#total")).to_have_text("250 of 250 points")
    page.click("#add-veterans")
    expect(page.locator("#hindrance")).to_contain_text("100 points over the limit")
    expect(page.locator("#start")).to_be_disabled()
    page.select_option("#limit", "500")
    expect(page.locator("#total")).to_have_text("350 of 500 points")
    page.click("#fill")
    expect(page.locator("#total")).to_have_text("500 of 500 points")


def test_a_list_from_a_spreadsheet_is_imported_kept_and_exported(page):
    rows = ["Mi ejército", "", "Unidad;Líder;Armas;Nombre", "VETERANOS;Sí;Artillería;2ª Cía. <A&B>"]
    upload(page, "lista.csv", "\r\n".join(rows).encode("cp1252"))
    expect(page.locator("#total")).to_have_text("130 of 500 points")
    page.reload()
    expect(page.locator(".units .who input")).to_have_value("2ª Cía. <A&B>")
    with page.expect_download() as download:
        page.click("#export-csv")
    assert "2ª Cía. <A&B>" in download.value.path().read_text("utf-8-sig")


def test_a_wrong_list_is_refused_and_the_army_stays(page):
    upload(page, "list.csv", b"unit,leader,weapons\nlight,no,sniper\n")
    expect(page.locator("#toast")).to_contain_text("list.csv, row 2")
    expect(page.locator("#total")).to_have_text("500 of 500 points")


def test_two_players_each_buy_an_army(page):
    page.get_by_label("Two players").check()
    page.click("#army-german")
    page.click("#clear")
    expect(page.locator("#hindrance")).to_have_text("The army of Germany has no units yet.")
    page.click("#add-light")
    page.click("#start")
    page.wait_for_selector("#choices button")
    summary = page.request.get(page.url.replace("/games/", "/ui/games/")).json()["summary"]
    assert summary["points"] == {"british": 500, "german": 30}


def test_only_a_side_that_the_scenario_gives_no_units_is_shown_the_builder(visit, server):
    shelf = server.folder / "data" / "scenarios"
    shelf.mkdir(exist_ok=True)
    (shelf / "post.toml").write_text(
        'game = "over-the-top"\n[sides.german]\nunits = [{ type = "light" }]\n[sides.british]\n'
    )
    page = visit(f"{server.url}/new/own-post").page
    expect(page.locator("#start")).to_be_enabled()
    page.get_by_role("radio", name="Britain").check()
    expect(page.locator("#total")).to_be_visible()
    page.get_by_role("radio", name="Germany").check()
    expect(page.locator("#armies")).to_be_hidden()
    page.click("#start")
    page.wait_for_selector("body[data-state]")
