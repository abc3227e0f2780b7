"""Every lesson, played by its model answers, against what its texts say."""

import re
from random import Random

import pytest

from sangar import catalog
from sangar.core.branching import branch
from sangar.core.forced_answers import give_orders
from sangar.files.document import Document
from sangar.i18n import LANGUAGES, Wording, catalogue
from sangar.interfaces.views import run_query
from sangar.lessons import Exercise

LESSONS = catalog.lessons()
STEPS = [(id, number) for id, lesson in LESSONS.items() for number in range(len(lesson.steps))]
LONGEST_TEXT = 215
"""What the coach holds on a phone."""
NUMBER = re.compile(r"(?<![\w/])\d+(?![\w-]|\.ª)")
"""But not one in a name, as in B1, M2 or 25-pdr."""


def exercise(id, number):
    lesson = LESSONS[id]
    return Exercise(lesson, catalog.read_scenario(Document(id, lesson.document)), number)


def numbers(step, language):
    return [*map(int, NUMBER.findall(f"{step.say[language]} {step.then[language]}"))]


class Played:
    """What the engine made of a step."""

    def __init__(self, id, number):
        own = exercise(id, number)
        self.start, self.end = own.start, own.solved()
        entries = self.end.log.since(own.last_entry_before + 1 if number else 0)
        self.events = [event for entry in entries for event in entry.events]
        self.rolls = [roll for event in self.events for roll in event.rolls]

    def told(self, key):
        """A parameter, from each event that has it."""
        return [event.params[key] for event in self.events if key in event.params]

    def shift(self, reason):
        reasons = (modifier for roll in self.rolls for modifier in roll.modifiers)
        return abs(next(m.amount for m in reasons if m.reason.endswith(f".{reason}")))

    def card(self, id, label):
        """The first number in a line of a counter's card, before the step."""
        ask = catalog.GAMES[self.start.game.id].board.QUERIES["card"]
        words = catalog.wording_for(self.start.game, Wording("en"))
        notes = run_query(ask, self.start.fork(), {"piece": id}, words)["notes"]
        return next(int(NUMBER.search(n["text"])[0]) for n in notes if label in n["text"])

    def gained(self):
        before, after = (match.summary()["score"] for match in (self.start, self.end))
        return after["commonwealth"] - before["commonwealth"]

    def men(self, unit):
        return self.end.summary()["units"][unit]["count"]

    def type(self, unit):
        return self.end.state.units[unit].bought.type


def enemies_known(match, side):
    summary = match.summary(side)
    pieces = summary.get("pieces") or summary["units"]
    return {id: piece for id, piece in pieces.items() if piece["side"] != side}


def volley(p):
    """Dice, hits, hits cancelled and kills."""
    thrown = next(event.rolls for event in p.events if event.code == "ott.event.shoots")
    return [sum(len(roll.faces) for roll in thrown), *p.told("hits"), *p.told("lost")]


def need(p, roll):
    return p.rolls[roll].need


def dice(p, roll):
    return len(p.rolls[roll].faces)


def total(p, roll):
    return p.rolls[roll].total


# The numbers in each step's two texts, in order. One that the step does not put to use is given
# as the rulebook has it, and the rulebook's own tests hold that to the engine.
# fmt: off
CLAIMS = {
    ("rifles", 0): lambda p: [*p.rolls[0].faces],
    ("rifles", 1): lambda p: [15, p.start.plan(LESSONS["rifles"].steps[1].answer[0]).limit / 10],
    ("rifles", 3): lambda p: [dice(p, 0), dice(p, 1), need(p, 0), volley(p)[1], need(p, 2),
                              volley(p)[2]],
    ("rifles", 4): lambda p: [*volley(p)[:3], total(p, 1)],
    ("rifles", 5): lambda p: volley(p)[1:],
    ("trench", 0): lambda p: [15, 8],
    ("trench", 1): volley,
    ("trench", 2): lambda p: [*volley(p), p.men("g1"), p.men("b1")],
    ("trench", 3): lambda p: [dice(p, 0), dice(p, 1), *{need(p, 0), need(p, 1)}, *p.told("lost"),
                              15],
    ("trench", 4): lambda p: [p.start.plan("move b1 by 0,-4").limit / 10],
    ("trench", 5): lambda p: [need(p, 0), total(p, 0)],
    ("command", 0): lambda p: [len(p.end.summary()["active"])],
    ("command", 1): lambda p: [p.card("b-m1", "direct"), p.card("b-f1", "direct"),
                               p.card("b-q1", "bonus"), *p.told("strength"), *p.told("column"),
                               total(p, 0), p.shift("result"), total(p, 1), p.shift("result"),
                               *p.told("morale")],
    ("command", 2): lambda p: [total(p, 0), *p.told("column")],
    ("command", 4): lambda p: [*p.told("strength"), *p.told("column"), total(p, 0), total(p, 1),
                               p.shift("result"), p.told("total")[0] - p.told("morale")[0]],
    ("tanks", 0): lambda p: [total(p, 2), p.shift("strength"), p.shift("armour"),
                             *p.told("total"), 10],
    ("tanks", 1): lambda p: [exercise("tanks", 0).start.summary()["segments"] + 1],
    ("tanks", 2): lambda p: [total(p, 0), p.shift("crossfire"), p.told("total")[0]],
    ("tanks", 3): lambda p: [total(p, 0), *p.told("total"), p.end.summary()["losses"]["axis"]],
    ("tanks", 4): lambda p: [p.card("b-t2", "Armour"), total(p, 0), p.shift("strength"),
                             p.shift("armour"), p.shift("opportunity"), *p.told("total")],
    ("tanks", 5): lambda p: [*p.told("strength"), 12, *p.told("column"), total(p, 0)],
    ("assault", 0): lambda p: [1, p.end.summary()["moving"]["used"], p.card("b-t1", "movement"), 3],
    ("assault", 1): lambda p: [p.end.summary()["moving"]["used"]
                               - p.start.summary()["moving"]["used"]],
    ("assault", 2): lambda p: [p.start.summary()["minefields"]["0503"] - p.told("left")[0]],
    ("assault", 3): lambda p: [p.card("a-f1", "movement"), 3],
    ("assault", 4): lambda p: [total(p, 2), p.told("strength")[1], 13, p.shift("entrenched"),
                               sum(map(p.shift, ("leader", "morale", "engineers"))),
                               p.told("column")[1], total(p, 3)],
    ("morale", 0): lambda p: [total(p, 3), p.shift("result"), 8, *p.told("morale"), 1, 2],
    ("morale", 1): lambda p: [total(p, 0), *p.told("morale")],
    ("morale", 2): lambda p: [total(p, 0), *p.told("column"), total(p, 1), p.shift("result"),
                              *p.told("morale"), p.told("total")[0] - p.told("morale")[0]],
    ("morale", 3): lambda p: [*p.told("morale"), total(p, 0)],
    ("morale", 5): lambda p: [*p.told("morale"), round(100 * p.start.plan("demand 0605").effect()),
                              total(p, 0), p.gained()],
    ("scouting", 0): lambda p: [p.start.game.scenario.rules.visibility],
    ("scouting", 3): lambda p: [3],
    ("patrol", 0): lambda p: [p.start.game.scenario.rules.visibility / 10, 15],
    ("patrol", 2): lambda p: [15],
    ("patrol", 3): lambda p: p.told("lost"),
    ("new-arms", 0): lambda p: [p.end.state.markers.templates[0].kind.lasts],
    ("new-arms", 1): lambda p: [p.type("b1").move / 10],
    ("new-arms", 2): lambda p: [p.type("b2").weapon.range / 10, p.type("b2").move / 10],
    ("new-arms", 3): volley,
    ("new-arms", 4): lambda p: [*p.told("hits"), p.type("b1").armour],
    ("new-arms", 5): lambda p: [p.type("b3").move / 10],
    ("new-arms", 6): lambda p: [dice(p, 0), dice(p, 1), *p.told("lost")],
}
# fmt: on
# Words of an explanation, and an event or a result that must bear them out.
OUTCOMES = {
    "are disrupted": "ak.event.disrupted",
    "disrupts": "ak.event.disrupted",
    "are demoralised": "ak.event.demoralised",
    "is demoralised": "ak.event.demoralised",
    "demoralises": "ak.event.demoralised",
    "good order": "ak.event.recovers",
    "runs away": "ak.event.flees",
    "prisoner": "ak.event.surrenders",
    "held their fire": "ak.event.holds-all",
    "post is yours": "ak.event.takes-hex",
    "falls back": "ott.event.falls-back",
    "breaks": "ott.event.breaks",
    "leave a gap": "ott.event.crushes-wire",
    "armour cancels": "ott.event.armour",
    "is silenced": "ott.event.loses-team",
    "killed nobody": "ott.event.unharmed",
    "did nothing": "-",
    "bounced": "miss",
    "loses one": "step",
    "destroys": "destroyed",
    "M1": "M1",
    "M2": "M2",
    "an X": "X",
    "A dummy!": "ak.event.dummy-minefield",
    "fired and missed": "miss",
    "destroyed the tankette": "destroyed",
}


@pytest.mark.parametrize(("id", "number"), STEPS)
def test_the_model_answer_does_the_step_with_just_its_dice(id, number):
    own = exercise(id, number)
    assert own.left_to_do(own.start) == [*own.step.answer]
    solved = own.solved()
    assert own.is_done(solved)
    assert solved.dice.rolled == len(solved.dice.script)
    assert solved.to_act is not None, "the end screen would cover the coach"


@pytest.mark.parametrize(("id", "number"), STEPS)
def test_what_a_step_says_is_what_the_engine_did(id, number):
    step, played = LESSONS[id].steps[number], Played(id, number)
    claimed = CLAIMS.get((id, number), lambda _: [])(played)
    assert [numbers(step, language) for language in LANGUAGES] == [claimed, claimed]
    happened = {*(event.code for event in played.events), *played.told("result")}
    assert {fact for words, fact in OUTCOMES.items() if words in step.then["en"]} <= happened


@pytest.mark.parametrize(
    ("id", "number", "in_sight", "marked"),
    [
        ("scouting", 0, {"i-v1"}, set()),
        ("scouting", 2, set(), {"i-v1"}),
        ("scouting", 3, {"i-c1"}, {"i-v1"}),
        ("patrol", 0, {"g1"}, set()),
        ("patrol", 1, set(), {"g1"}),
        ("patrol", 2, {"g2"}, {"g1"}),
    ],
)
def test_under_fog_the_learner_sees_what_a_step_says(id, number, in_sight, marked):
    enemies = enemies_known(Played(id, number).end, LESSONS[id].side)
    assert {id for id, piece in enemies.items() if piece.get("last_seen")} == marked
    assert enemies.keys() - marked == in_sight


@pytest.mark.parametrize(
    ("id", "enemy", "ambusher"), [("scouting", "axis", "b-c1"), ("patrol", "german", "b2")]
)
def test_the_learners_ambush_is_unseen_until_it_fires(id, enemy, ambusher):
    last = len(LESSONS[id].steps) - 1
    assert ambusher not in enemies_known(Played(id, last - 1).end, enemy)
    assert ambusher in [
        firer for event in Played(id, last).events for firer in event.params.values()
    ]


def test_every_outcome_is_claimed_somewhere():
    texts = " ".join(LESSONS[id].steps[number].then["en"] for id, number in STEPS)
    assert [words for words in OUTCOMES if words not in texts] == []


@pytest.mark.parametrize("id", LESSONS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_texts_are_short_and_name_real_buttons_and_rules(id, language):
    lesson = LESSONS[id]
    book = catalog.GAMES[lesson.scenario["game"]].folder / "rulebook" / f"{language}.md"
    labels = {entry[language].partition(" (")[0] for entry in catalogue().values()}
    assert lesson.title[language]
    assert lesson.blurb[language]
    for step in lesson.steps:
        assert f'<a id="{step.rule}">' in book.read_text("utf-8")
        for text in (step.say[language], step.then[language]):
            assert len(text) <= LONGEST_TEXT
            assert set(re.findall("[“«](.+?)[”»]", text)) <= labels


def test_the_last_lesson_of_each_game_leads_to_one_of_its_battles():
    last = {lesson.scenario["game"]: lesson for lesson in LESSONS.values()}
    battles = {game: catalog.find_built_in(lesson.battle) for game, lesson in last.items()}
    assert {game: battle.data["game"] for game, battle in battles.items()} == {
        game: game for game in catalog.GAMES
    }


@pytest.mark.parametrize(("id", "number"), STEPS)
def test_whatever_a_learner_does_the_step_can_be_shown_or_begun_again(id, number):
    own, random = exercise(id, number), Random(f"{id}/{number}")
    for orders in (1, 2, 6):
        match = own.start.copy()
        for _ in range(orders):
            if match.to_act == LESSONS[id].side:
                give_orders(match, [random.choice(match.suggestions())])
                own.reply(match)
        own.show(match)
        assert own.is_done(match)
        own.reset(match)
        assert match.as_json() == own.start.as_json()
        assert branch(match, match.log.number).summary() == own.start.summary()


def test_a_shot_that_the_explanation_would_not_fit_is_not_the_answer():
    own = exercise("command", 1)
    weaker, reordered = own.start.copy(), own.start.copy()
    weaker.order("fire 0501 with b-m1")
    reordered.order("fire 0501 with b-f1 b-m1")
    assert own.left_to_do(weaker) is None
    assert own.left_to_do(reordered) == []


def test_a_learner_who_begins_in_another_order_is_led_on_from_there():
    own = exercise("assault", 3)
    match = own.start.copy()
    match.order("activate a-q1")
    match.order("move a-f2 0503")
    own.reply(match)
    assert own.left_to_do(match) == ["move a-f1 0503", "move a-q1 0503"]
