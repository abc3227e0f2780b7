"""The battle report."""

import re
from base64 import b64decode
from html.parser import HTMLParser

import pytest

from sangar import catalog
from sangar.core.branching import act_as_umpire
from sangar.core.interventions import lose_on_time
from sangar.i18n import Wording
from sangar.review import account_of, maps, report
from sangar.review.telling import Narrator
from tests.i18n.english import english_in
from tests.review import blunders
from tests.review.blunders import played, review_of, reviewed

NASTY = '<script>alert("Muñoz")</script> & <b>'


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(re.sub("(?s)<style>.*?</style>", "", text))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += f" {data}"


def test_it_is_one_file_in_which_users_text_stays_text():
    blunder = blunders.drives_into_fire(
        title=NASTY,
        briefing=NASTY,
        objectives=[{"hex": "0512", "points": 5, "name": NASTY, "held_by": "axis"}],
        sides={"axis": {"name": NASTY}},
    )
    words = Wording("en")
    page = Page(report(account_of(review_of(played(blunder)), words), words, "", {"axis": NASTY}))
    assert "script" not in page.tags
    assert f"{NASTY} ({NASTY})" in page.text
    assert f"held {NASTY} in" in page.text
    assert all(address.startswith(("#", "data:")) for address in page.addresses)
    pictures = [b64decode(each.partition(",")[2]) for each in page.addresses if each[0] == "d"]
    assert len(pictures) >= 4  # the ground, a turning point, a mistake and the end
    assert not any(b"<script" in picture for picture in pictures)


@pytest.mark.parametrize("blunder", [blunders.drives_into_fire, blunders.holds_its_fire])
def test_a_mistakes_map_marks_the_better_order(blunder):
    account = account_of(reviewed(blunder), Wording("en"))
    assert maps.BETTER in account.sides[0].mistakes[0].map


def test_it_is_in_spanish_too():
    words = Wording("es")
    text = Page(report(account_of(reviewed(blunders.drives_into_fire), words), words, "", {})).text
    assert "decisiones más costosas" in text
    assert english_in(re.sub(r"The fort|\blorry\b", "", text)) == []


@pytest.mark.parametrize("ending", ["on time", "declared"])
def test_an_umpired_game_is_reported_and_its_ending_is_no_ones_decision(ending):
    match = catalog.start("girba", seed=1)
    match.order(match.legal_orders()[0])
    act_as_umpire(match, "add i-f1 0505")
    for _ in range(6):
        match.order(match.legal_orders()[-1])
    if ending == "on time":
        lose_on_time(match, "axis")
    else:
        act_as_umpire(match, "declare draw")
    review, words = review_of(match), Wording("en")
    assert review.turns()[-1].after == pytest.approx(review.chances[-2])
    assert "conceded" not in report(account_of(review, words), words, "", {})


def test_a_throw_for_the_initiative_is_told_without_the_turns_heading():
    review = review_of(played(blunders.passes_a_turn()))
    codes = [[event.code for event in step.entry.events] for step in review.steps]
    n = next(n for n, each in enumerate(codes) if "ak.event.turn" in each)
    [turn] = [turn for turn in review.turns() if n in turn.steps]
    review.luck[n + 1] = 1 if turn.after > turn.before else -1
    told = Narrator(review, Wording("en")).luckiest_throw(turn)
    assert "initiative" in told
    assert "Turn 2 of 2" not in told
