"""What the home page leads with."""

import html
import re

from tests.server.skirmish import skirmish


def lead_of(browser):
    """Its kind, its picture's address, and its markup."""
    lead = re.search(
        r'(?s)<section id="lead" data-kind="(\w+)">.*?</section>', browser.page("/").text
    )
    return lead[1], html.unescape(re.search(r'<img src="(.*?)"', lead[0])[1]), lead[0]


def test_a_newcomer_is_invited_to_learn_and_sees_a_battle(club):
    browser = club.browser()
    kind, picture, _ = lead_of(browser)
    assert kind == "lesson"
    assert browser.page(picture).text.startswith("<svg")


def test_a_game_that_waits_for_me_comes_before_a_later_one_that_does_not(club):
    north, south = club.seat(skirmish())
    north.send("PATCH", "", json={"name": "<b>Ours</b>"})
    north.post("/ui/games", scenario="girba", invite=["axis"])
    kind, picture, markup = lead_of(north)
    assert (kind, "&lt;b&gt;Ours" in markup, "Your move" in markup) == ("game", True, True)
    assert "Your move" not in lead_of(south)[2]
    before = north.page(picture).text
    north.change("/orders", orders=["move a by 0,5"]).raise_for_status()
    assert north.page(lead_of(north)[1]).text != before
    assert club.browser().page(picture).status_code == 404


def test_an_invitation_shows_only_the_ground(club):
    _, invitation = club.invite("halfaya", "axis")
    guest = club.browser(invitation)
    _, picture, _ = lead_of(guest)
    assert (picture.endswith("/ground.svg"), guest.page(picture).status_code) == (True, 200)
    assert guest.get("/position.svg").status_code == 404


def test_with_nothing_under_way_it_suggests_a_battle(club):
    north, _ = club.seat(skirmish())
    north.change("/concede").raise_for_status()
    kind, picture, _ = lead_of(north)
    assert (kind, north.page(picture).status_code) == ("battle", 200)
