"""What each side and the umpire are handed under fog of war."""

import pytest

from sangar import catalog, printing
from sangar.files.document import Document
from sangar.i18n import Wording
from tests.conformance import twins
from tests.printing.reading import pages_of


def printed(game, parts, language="en"):
    return pages_of(
        printing.print_scenario(game, parts.split(), "a4", "fold", Wording(language))[0]
    )


def with_fog(id, **markers):
    data = catalog.read_scenario(catalog.find_scenario(id)).document
    data = data | {"rules": data["rules"] | {"fog_of_war": True}}
    if markers:
        data["markers"] = data["markers"] | markers
    return catalog.read_scenario(Document(id, data))


def made(game, viewer, part):
    """What would be typeset: all the text, and every picture's SVG."""
    paper = catalog.GAMES[game.id].printing
    known = game if viewer is None else paper.before_set_up(game, viewer)
    return paper.PARTS[part].make(known, catalog.wording_for(known, Wording("en")))


@pytest.mark.parametrize("game", twins.GAMES)
def test_a_secret_changes_only_the_pages_of_its_owner_and_the_umpire(game):
    pair = twins.GAMES[game](1)
    plain, secret = pair[0].game, pair[1].game
    for part in ("card", "roster"):
        assert made(plain, pair.viewer, part) == made(secret, pair.viewer, part)
        assert made(plain, None, part) != made(secret, None, part)
    for part in ("aid", "map"):
        assert made(plain, "", part) == made(secret, "", part)


def test_each_page_names_its_reader_and_only_the_side_that_laid_the_mines_has_them():
    game = with_fog("derna-road", minefield={"0505": 3, "0606": 0}, mines_laid_by="commonwealth")
    pages = printed(game, "card roster")
    umpire, germans, australians = (
        " ".join(page.text for page in pages if reader in page.text)
        for reader in ("For the umpire only", "one side only: Axis", "one side only: Australia")
    )
    assert len(umpire + germans + australians) + 2 == len(" ".join(page.text for page in pages))
    texts = umpire, germans, australians
    assert ["dummy 0606 3 0505" in text for text in texts] == [True, False, True]
    assert ["Marmon-Herrington" in text for text in texts] == [True, False, True]


def test_the_map_to_play_on_has_no_mines():
    def pictures(**markers):
        return len(printed(with_fog("derna-road", **markers), "map")[0].stamps())

    assert pictures(minefield={"0505": 3}, mines_laid_by="axis") == pictures()


def test_the_counters_include_a_marker_for_each_minefield_with_its_strength_on_the_back():
    game = with_fog("derna-road", minefield={"0505": 3, "0606": 0, "0707": 0, "0808": 0})
    text = " ".join(page.text for page in printed(game, "counters"))
    assert [text.count(marker) for marker in ("Mines ?", "Mines 3", "Dummy")] == [4, 1, 3]


@pytest.mark.parametrize("id", ["derna-road", "raid"])
def test_the_aid_has_the_rules_on_its_one_page_and_the_counters_have_last_seen_markers(id):
    aid, *counters = printed(with_fog(id), "aid counters", "es")
    assert "Niebla de guerra" in aid.text
    assert counters[0].text.startswith("Fichas · Solo para el árbitro")
    assert any("Visto aquí" in page.text for page in counters)


@pytest.mark.parametrize("game", twins.GAMES)
def test_a_save_of_one_sides_view_prints_only_that_sides_roster(game):
    pair = twins.GAMES[game](1)
    known = pair[1].snapshot(pair.viewer).game
    assert len(made(known, None, "roster")) == 1
    assert "Its forces and their places are secret" in repr(made(known, None, "card"))
