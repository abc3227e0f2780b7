import pytest
from playwright.sync_api import expect

from tests.browser.network import fail_once, held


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
    page.fill("#limit", "250")
    expect(page.locator("#total")).to_have_text("250 of 250 points")
    page.click("#add-veterans")
    expect(page.locator("#start-problem")).to_contain_text("100 points over the limit")
    expect(page.locator("#start")).to_be_disabled()
    page.fill("#limit", "500")
    expect(page.locator("#total")).to_have_text("350 of 500 points")
    page.click("#fill")
    expect(page.locator("#total")).to_have_text("500 of 500 points")


def test_a_list_from_a_spreadsheet_is_imported_kept_and_exported(page):
    rows = ["Mi ejército", "", "Unidad;Líder;Armas;Nombre", "VETERANOS;Sí;Artillería;2ª Cía. <A&B>"]
    upload(page, "lista.csv", "\r\n".join(rows).encode("cp1252"))
    expect(page.locator("#total")).to_have_text("130 of 500 points")
    page.reload()
    expect(page.locator(".units .unit-name input")).to_have_value("2ª Cía. <A&B>")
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
    expect(page.locator("#start-problem")).to_have_text("The army of Germany has no units yet.")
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


def build(page, name):
    page.click("#clear")
    page.click("#add-veterans")
    page.locator("#name-0").press_sequentially(name)
    page.click("#add-light")


def test_whatever_replaces_an_army_can_be_undone_even_after_a_reload(page):
    build(page, "Los de Lugo")
    rows, total = page.locator(".units li"), page.locator("#total")
    page.click("#style-waves")
    expect(total).to_have_text("500 of 500 points")
    page.click("#clear")
    upload(page, "list.csv", b"unit,leader,weapons,remarks\n" + b"light,no,,keen\n" * 3)
    expect(rows).to_have_count(3)
    expect(page.locator("#passed-over")).to_contain_text("remarks")
    rows.first.get_by_label("Remove").dblclick()
    expect(rows).to_have_count(2)
    page.reload()
    for points in (90, 0, 500, 130):
        page.click("#undo")
        expect(total).to_have_text(f"{points} of 500 points")
    expect(page.locator("#name-0")).to_have_value("Los de Lugo")
    page.click("#redo")
    expect(page.locator("#style-waves")).to_have_attribute("aria-pressed", "true")

    with held(page, "**/fill"):
        page.click("#clear")
        page.click("#fill")
        expect(page.locator("#start")).to_be_disabled()
        page.click("#add-light")
    page.click("#add-light")
    expect(total).to_have_text("60 of 500 points")


def test_two_tabs_keep_their_own_armies_and_a_closed_one_loses_nothing(page):
    other = page.context.new_page()
    other.goto(page.url)
    build(page, "First")
    build(other, "Second")
    page.reload()
    expect(page.locator("#name-0")).to_have_value("First")
    page.close()
    other.select_option("#earlier", "130 points: First, Light infantry")
    expect(other.locator("#name-0")).to_have_value("First")
    expect(other.locator("#earlier")).to_contain_text("Second")


def test_armies_that_the_first_release_stored_still_open(page):
    own = [{"type": "veterans", "leader": True, "teams": ["sniper"], "name": "Guards"}]
    lists = {"british": own, "german": [{"type": "light", "leader": False, "teams": []}]}
    stored = {"limit": 250, "lists": lists, "styles": [["german", "waves"]]}
    page.evaluate(
        "(armies) => localStorage.setItem('sangar.armies', JSON.stringify(armies))", stored
    )
    page.reload()
    expect(page.locator("#total")).to_have_text("120 of 250 points")
    expect(page.locator("#name-0")).to_have_value("Guards")
    page.get_by_role("radio", name="Germany").check()
    expect(page.locator("#style-waves")).to_have_attribute("aria-pressed", "true")


def test_the_answers_of_a_new_game_last_until_they_have_started_one(page):
    answers = """() => [
        ...new FormData(document.forms["new-game"]),
        document.querySelector("[data-switch=melee_hits_kill]").checked,
    ]"""
    usual = page.evaluate(answers)
    page.check('[name="opponent"][value="veteran"]')
    page.get_by_role("radio", name="Germany").check()
    page.check("[data-switch=melee_hits_kill]")
    page.fill('[name="name"]', "Día de lluvia")
    chosen = page.evaluate(answers)

    def after(step):
        with page.expect_navigation(wait_until="commit"):
            step()
        expect(page.locator("#start")).to_be_enabled()
        return page.evaluate(answers)

    assert after(lambda: page.click('a[href^="/generate/"]')) == chosen
    assert after(lambda: page.click("[data-language-cookie]")) == chosen
    fail_once(page, "**/ui/games", 422)
    page.click("#start")
    page.click("#start")
    page.wait_for_selector("body[data-state]")
    assert after(page.go_back) == chosen
    page.click("#start")
    page.wait_for_selector("body[data-state]")
    assert after(lambda: page.goto(page.url.split("/games/")[0] + "/new/no-mans-land")) == usual
