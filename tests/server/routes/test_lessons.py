"""Lessons on a server for strangers."""

import time

import pytest

from sangar import catalog
from sangar.server.bodies import DAY


def learner(club, lesson, browser=None):
    browser = browser or club.browser()
    browser.id = browser.post(f"/ui/lessons/{lesson}").json()["id"]
    return browser


def state(browser, step):
    return browser.get(f"/steps/{step}").json()["state"]


def do(browser, deed, step):
    assert browser.change(f"/steps/{step}", deed=deed).status_code == 200


@pytest.mark.parametrize("lesson", catalog.lessons())
def test_a_learner_who_gives_the_orders_pointed_at_finishes(club, lesson):
    browser = learner(club, lesson)
    assert 'id="coach"' in browser.page().text
    for number, step in enumerate(catalog.lessons()[lesson].steps):
        do(browser, "reset", number)
        given = []
        while (progress := browser.get(f"/steps/{number}").json())["state"] != "done":
            if progress["state"] == "replying":
                do(browser, "reply", number)
            else:
                assert browser.give(progress["order"]).status_code == 200
                given.append(progress["order"])
        assert given == [*step.answer]
        assert progress["ends"] == len(browser.view["entries"]) - 1


def test_a_step_begun_again_under_fog_forgets_what_the_learner_found(club):
    browser = learner(club, "scouting")
    start = browser.view
    do(browser, "show", 0)
    found = browser.view
    assert "i-v1" in found["summary"]["pieces"]
    do(browser, "reset", 0)
    again = browser.get(f"?since={found['revision']}").json()
    assert (again["summary"], again["known"]) == (start["summary"], len(start["entries"]))
    assert not any("i-c1" in reply for reply in browser.received)


def test_even_a_conceded_lesson_goes_on(club):
    browser = learner(club, "command")
    browser.change("/concede")
    assert state(browser, 0) == "astray"
    do(browser, "show", 0)
    assert state(browser, 0) == "done"
    assert browser.view["report"] is None


def test_the_learner_cannot_play_the_enemy(club):
    browser = learner(club, "rifles")
    browser.give("second")
    assert browser.view["decision"] is None
    assert browser.give("next").status_code == 403
    assert state(browser, 0) == "astray"


def test_lessons_stay_out_of_my_games_and_do_not_pile_up(club, monkeypatch):
    player, _ = club.invite()
    idle, keen = learner(club, "tanks"), learner(club, "tanks")
    learner(club, "tanks", keen)
    assert {game.id for game in club.store.games.listings()} == {player.id, idle.id, keen.id}
    assert keen.id not in keen.page("/").text

    tomorrow = time.time() + DAY + 1
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    learner(club, "rifles", keen)
    assert {game.id for game in club.store.games.listings()} == {player.id, keen.id}


def test_the_lessons_are_open_only_to_a_browser_with_no_games(club):
    player, _ = club.invite()
    assert '<details id="lessons" open>' in learner(club, "tanks").page("/").text
    assert '<details id="lessons" >' in player.page("/").text


def test_what_is_no_lesson_or_not_ones_own_is_refused(club):
    browser, stranger, (player, _) = learner(club, "tanks"), club.browser(), club.friends()
    stranger.id = browser.id
    assert stranger.post("/steps/0", revision=0, deed="show").status_code == 404
    assert browser.post("/ui/lessons/chess").status_code == 404
    assert browser.get("/steps/99").status_code == 404
    assert browser.post("/steps/0", revision=99, deed="show").status_code == 409
    assert player.change("/steps/0", deed="reset").status_code == 404
    assert 'id="coach"' not in player.page().text
