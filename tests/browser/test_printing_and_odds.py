from playwright.sync_api import expect

from tests.printing.reading import pages_of

PHONE = {"width": 390, "height": 760}


def downloaded(page, button):
    with page.expect_download() as download:
        page.click(button)
    return pages_of(download.value.path().read_bytes())


def test_the_print_page_gives_the_chosen_parts(visit, server):
    page = visit(f"{server.url}/print/derna-road", locale="en-US").page
    expect(page.get_by_label("Letter")).to_be_checked()
    for box in page.locator("[name=parts]").all():
        box.uncheck()
    page.click("#get")
    expect(page.locator("#toast")).to_contain_text("at least one part")
    page.check("[value=aid]")
    page.get_by_label("A4").check()
    page.reload()
    (aid,) = downloaded(page, "#get")
    assert aid.text.startswith("Play aid")
    assert round(aid.size[1]) == 297


def test_the_army_builder_prints_the_army_on_show(visit, server):
    page = visit(f"{server.url}/new/no-mans-land").page
    page.click("#clear")
    page.click("#add-veterans")
    page.fill(".units .unit-name input", "2ª Cía. <A&B> 第一连")
    (roster,) = downloaded(page, "#roster")
    assert "1 unit, 100 points" in roster.text
    assert "2ª Cía. <A&B>" in roster.text
    expect(page.locator("#toast")).to_contain_text("could not be printed in full: 第一连")


def test_the_calculator_answers_on_a_phone_and_survives_a_reload(visit, server):
    page = visit(f"{server.url}/odds", viewport=PHONE).page
    page.get_by_role("link", name="Afrika Korps").click()
    page.get_by_role("link", name="Assault").click()
    expect(page.locator("#a2-state")).to_be_hidden()
    page.select_option("#a2", "british/ENG")
    expect(page.locator("#a2-state")).to_be_visible()
    page.check("#wadi")
    expect(page.locator("#working")).to_contain_text("−1 wadi")
    expect(page.locator("#verdict .lead")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    odds = page.inner_text("#verdict")
    page.reload()
    expect(page.locator("#verdict")).to_have_text(odds, use_inner_text=True)
    page.select_option("#a-leader", "")
    expect(page.locator("#verdict .why")).to_be_visible()
    page.click("#verdict .rule")
    expect(page.frame_locator("#rule-panel iframe").locator("#assault")).to_be_attached()
