"""Reviews on a server: who may see one and when, and trying a decision again."""

import time

from sangar import catalog
from sangar.server.services import reviews
from tests.review import blunders


def until_reviewed(browser):
    for _ in range(2400):
        reply = browser.post("/review")
        if reply.status_code != 200 or reply.json()["done"]:
            return reply
        time.sleep(0.05)
    raise AssertionError("it was never done")


def test_nothing_is_reviewed_before_the_end_or_for_a_stranger(club):
    ana, _ = club.seat(catalog.start("raid", seed=1, rules={"fog_of_war": True}))
    for reply in (ana.page(f"/games/{ana.id}/review"), ana.post("/review"), ana.get("/report")):
        assert reply.status_code == 422
        assert "not over yet" in reply.text
    ana.change("/concede")
    stranger = club.browser()
    stranger.id = ana.id
    assert stranger.post("/review").status_code == stranger.get("/report").status_code == 404


def test_both_players_get_one_review_and_either_tries_the_blunder_again(club):
    ana, bea = club.seat(blunders.played(blunders.passes_a_turn()))
    assert "<progress" in ana.page(f"/games/{ana.id}/review").text
    assert ana.get("/report").status_code == 404
    until_reviewed(ana)
    assert 'data-moment="0" data-side="commonwealth"' in bea.page(f"/games/{bea.id}/review").text
    ana.send("PATCH", "", json={"name": "<i>Ours</i>"})
    report = bea.get("/report")
    assert "attachment" in report.headers["Content-Disposition"]
    assert "<h1>&lt;i&gt;Ours&lt;/i&gt;</h1>" in report.text

    assert bea.post("/branches", moment=0, of="truth", side="nobody").status_code == 422
    bea.id = bea.post("/branches", moment=0, of="truth", side="commonwealth").json()["id"]
    assert club.store.games.listing(bea.id).bots == {"axis": "regular"}
    assert bea.give("activate a").status_code == 200


def test_a_review_that_fails_says_so_and_can_be_asked_for_again(club, monkeypatch):
    ana, _ = club.seat(blunders.played(blunders.passes_a_turn()))
    with monkeypatch.context() as patch:
        patch.setattr(reviews, "LONGEST_SECONDS", 0)
        assert "stopped before it was done" in until_reviewed(ana).json()["message"]
    assert until_reviewed(ana).json()["done"]
