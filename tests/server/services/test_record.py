"""Best results, and what the home page suggests."""

import html
import re
from datetime import date, timedelta

from sangar import catalog
from sangar.i18n import Wording
from sangar.server.services.record import rank_of
from sangar.server.services.suggestions import Record, suggestions
from sangar.server.store.results import Best

DAY = date(2027, 1, 1)


def begin(browser, scenario="raid", **more):
    more = {"bots": {"canadian": "recruit"}} | more
    browser.id = browser.post("/ui/games", scenario=scenario, **more).json()["id"]
    return browser


def results_on(browser, path="/new/raid"):
    found = re.findall(
        r'<span class="(?:victory|draw|defeat)">(.*?)</span>', browser.page(path).text
    )
    return [*map(html.unescape, found)]


def test_the_best_result_is_kept_by_side_and_opponent_even_once_its_game_is_deleted(club):
    ana, bea = club.friends("raid", "canadian")
    bea.change("/concede")
    ana.id = ana.post("/rematch", randomness="").json()["id"]
    bea.id = bea.post("/rematch", randomness="").json()["id"]
    bea.change("/concede")
    for _ in range(2):
        begin(ana).change("/concede")
        ana.send("DELETE", "")
    ana.id = ana.post("/ui/games", scenario="raid", invite=["canadian"]).json()["id"]
    friend = club.browser(ana.link("invitation", "canadian"))
    friend.post("/seat")
    ana.change("/concede")
    assert (
        results_on(ana)
        == results_on(ana, "/")
        == [
            "Victory as Canada against a friend",
            "Victory as Germany against a friend",
            "Defeat as Germany against Recruit",
        ]
    )
    assert len(results_on(bea)) == 2
    assert results_on(club.browser()) == []


def test_a_branch_a_shared_screen_and_a_game_handed_over_count_for_nothing(club):
    browser = begin(club.browser())
    browser.id = browser.post("/branches", moment=0).json()["id"]
    browser.change("/concede")
    begin(browser, bots={}).change("/concede", side="german")
    begin(browser).post("/deputy", side="german", bot="recruit")
    browser.change("/concede")
    assert len(club.store.listings.find("finished")) == 3
    assert results_on(browser) == []


def suggested(*results, day=DAY):
    """Each result is a scenario, a side, an opponent and whether it won, the last played first."""
    record = [
        Best(id, side, bot, rank_of(side, side if won else "other"), side)
        for id, side, bot, won in results
    ]
    return [each.address for each in suggestions(Record(record, Wording("en")), [], day)]


def test_the_next_battle_follows_from_the_last():
    lost, won = ("girba", "axis", "regular", False), ("girba", "axis", "regular", True)
    assert suggested(lost)[0] == "/new/girba?opponent=regular&side=axis"
    assert suggested(won)[0] == "/new/girba?opponent=regular&side=commonwealth"
    fresh = suggested(won, ("girba", "commonwealth", "recruit", True))[0]
    id = re.fullmatch(r"/new/(.+)\?opponent=regular", fresh)[1]
    assert (id != "girba", catalog.find_scenario(id).data["game"]) == (True, "afrika-korps")


def test_one_who_has_won_everything_is_offered_a_stronger_opponent():
    every = [
        (s.id, side)
        for s in catalog.scenarios()
        for side in catalog.find_scenario(s.id).data["sides"]
    ]
    assert suggested(*((*each, "recruit", True) for each in every))[0].endswith("?opponent=regular")
    assert suggested(*((*each, "veteran", True) for each in every))[0].startswith("/campaigns/new/")


def test_each_day_has_its_own_generated_battle(club):
    addresses = [suggested(day=DAY + timedelta(n))[-1] for n in range(3)]
    assert {re.fullmatch(r"/new/(\w+)-2027010\d", each)[1] for each in addresses} == {
        "desert",
        "table",
        "trench",
    }
    assert [club.browser().page(each).status_code for each in addresses] == [200] * 3
