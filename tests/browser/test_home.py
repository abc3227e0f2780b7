"""The home page's first screen, and its browser of battles."""

import pytest
from playwright.sync_api import expect

from sangar import catalog
from tests.browser.test_accessibility import faults
from tests.server.skirmish import skirmish

pytestmark = pytest.mark.own_server


def test_the_first_screen_has_a_picture_and_one_thing_to_do(server, visit):
    page = visit(server.url, viewport={"width": 360, "height": 640}).page
    for part in ("#lead img", ".primary:visible", "#ways"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Learn to play").click()
    expect(page.locator("#game-name")).to_have_text("Move, shoot, take cover")

    address = server.plant(skirmish(), bots={"south": "recruit"}, name="Ypres")
    page.goto(server.url)
    expect(page.locator("#lead")).to_contain_text("Ypres Turn 1 of 10 · Your move")
    assert faults(page) == []
    page.get_by_role("link", name="Lessons").click()
    expect(page.locator("[data-lesson]").first).to_be_in_viewport()
    page.get_by_role("link", name="Continue the game").click()
    page.wait_for_url(address)


def test_battles_are_filtered_and_the_filters_outlast_a_visit_to_one(server, visit):
    page = visit(server.url, locale="es").page
    titles = page.locator("#battles li:visible h3")
    expect(titles).to_have_count(8)
    page.get_by_role("button", name="Mostrar las").click()
    assert titles.count() > len(catalog.scenarios())

    page.get_by_role("radio", name="Afrika Korps").check()
    page.select_option("[name=fog]", label="Mejor con niebla")
    foggy = [s for s in catalog.scenarios() if s.game == "afrika-korps" and s.fog]
    assert "halfaya" in [s.id for s in foggy]
    assert sorted(titles.all_inner_texts()) == sorted(s.title["es"] for s in foggy)
    page.select_option("[name=length]", label="Hasta 35 min")
    expect(page.locator("#battle-count")).to_contain_text("Ninguna batalla")

    page.get_by_role("button", name="Quitar los filtros").click()
    page.get_by_label("Nombre o tema").fill("CRATERES campo")
    expect(titles).to_have_text(["El campo de cráteres"])
    titles.click()
    page.wait_for_url("**/new/crater-field")
    page.go_back()
    expect(titles).to_have_text(["El campo de cráteres"])
