"""Types are data: any list can be bought from and played, and no code names a type."""

import ast
import re
from pathlib import Path
from random import Random

import pytest

import sangar
from sangar import catalog
from sangar.core import Dice, Match, Refusal
from sangar.files.document import Document
from sangar.games.over_the_top.armies import bought_at_random, ready_made
from sangar.games.over_the_top.drawing.pieces import ROLES
from sangar.games.over_the_top.files.ready_made import ready_made_for
from sangar.games.over_the_top.files.scenario import types_of
from sangar.games.over_the_top.files.type_lists import LISTS, built_in
from sangar.games.over_the_top.printing import calculators
from sangar.games.over_the_top.rules.army import Purchase, Unit, cost
from sangar.i18n import Wording

GAME = Path(sangar.__file__).parent / "games" / "over_the_top"
MUSKETS = {
    "replace_list": True,
    "types": {
        "line": {"name": "Line", "points": 37, "size": 7, "weapon": "musket", "most_teams": 2},
        "mob": {"points": 11, "size": 12, "weapon": "stones", "move": 22, "leader_points": 3},
        "musket": {"name": {"es": "mosquete"}, "range": 33, "hits_on": 5, "dice": 2, "crew": 0},
        "stones": {"range": 12, "hits_on": 6, "dice": 1, "crew": 0},
        "cannon": {"range": 0, "hits_on": 4, "dice": 3, "crew": 4, "points": 13},
        "rocket": {"range": 50, "least_range": 10, "hits_on": 6, "dice": 4, "crew": 1},
    },
}
TYPES = types_of(MUSKETS)
LINE, (_, _, CANNON, ROCKET) = TYPES.units["line"], TYPES.weapons.values()


def literals(path):
    """A file's strings, apart from a rule's id in a refusal or a message."""
    text = path.read_text("utf-8")
    if path.suffix == ".js":
        return set(re.findall(r'"([\w-]+)"', text))
    nodes = list(ast.walk(ast.parse(text)))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    places = {"Refusal": slice(0, 1), "Message": slice(2, 3)}
    rules = [arg for c in calls for arg in c.args[places.get(ast.unparse(c.func), slice(0))]]
    cited = {node for rule in rules for node in ast.walk(rule)}
    return {node.value for node in nodes if isinstance(node, ast.Constant) and node not in cited}


def test_no_code_names_a_type():
    ids = {id for name in LISTS for id in (*built_in(name).units, *built_in(name).weapons)}
    homonyms = {
        "rules/terrain.py": {"light"},  # a class of terrain
        "rules/type_list.py": set(ROLES),  # the default art
    }
    named = {}
    for path in (*GAME.rglob("*.py"), *GAME.rglob("*.js")):
        name = path.relative_to(GAME).as_posix()
        other = set(ROLES) if name.startswith("drawing/") else homonyms.get(name, set())
        if found := literals(path) & ids - other:
            named[name] = found
    assert named == {}


def test_crews_of_any_size_fit_in_the_unit_and_fall_last():
    bought = Purchase(LINE, leader=True, teams=(CANNON, ROCKET))
    unit = Unit("a", "a", bought, (), waiting=True)
    assert unit.crews() == [(CANNON, range(1, 5)), (ROCKET, range(5, 6))]
    assert [len(bought.teams_left(strength)) for strength in (6, 5, 4)] == [2, 1, 0]
    assert not bought.faults()
    assert Purchase(LINE, teams=(CANNON, CANNON)).faults()
    assert Purchase(LINE, teams=(LINE.weapon,)).faults()
    assert Purchase(TYPES.units["mob"], leader=True).points == 14


@pytest.mark.parametrize(
    "keys",
    [MUSKETS, {"list": "1917"}, {"types": {"light": {"points": 1}, "support": {"most_teams": 1}}}],
)
def test_armies_bought_from_any_list_are_legal_and_leave_no_unit_affordable(keys):
    types = types_of(keys)
    for points in (types.cheapest.points, 133, 500):
        armies = [ready_made(types, points, style) for style in ready_made_for(types).styles]
        for army in (*armies, bought_at_random(types, points, Random(points))):
            assert 0 <= points - cost(army) < types.cheapest.points
            assert not any(unit.faults() for unit in army)


def test_the_computer_buys_a_new_type():
    types = types_of({"types": {"mob": {"points": 40, "size": 12, "weapon": "rifle"}}})
    armies = [bought_at_random(types, 500, Random(seed)) for seed in range(10)]
    assert "mob" in {unit.type.id for army in armies for unit in army}


def battle(**keys):
    army = [{"type": "line", "leader": True, "teams": ["cannon", "rocket"]}, {"type": "mob"}]
    sides = {"a": {"units": army}, "b": {"units": army}}
    data = {"game": "over-the-top", "table": [60, 60], "turns": 4, "sides": sides}
    return Match.begin(
        catalog.read_scenario(Document("test", data | MUSKETS | keys)), Dice.seeded(1)
    )


@pytest.mark.parametrize("level", ["recruit", "regular", "veteran"])
def test_a_bot_plays_a_list_that_shares_nothing_with_ours(level):
    match, bot = battle(rules={"fog_of_war": level == "regular"}), catalog.bot(level, 1)
    events = []
    while match.to_act:
        events += match.order(bot.choose(match))
    assert bot.failures == 0
    assert "ott.roll.musket" in {roll.purpose for event in events for roll in event.rolls}


def test_orders_and_sentences_use_the_lists_own_words():
    match = battle()
    words = catalog.wording_for(match.game, Wording("es"))
    assert (words("ott.roll.musket"), words.names["piece"]["a1"]) == ("mosquete", "1.ª de Line")
    with pytest.raises(Refusal) as caught:
        match.preview("shoot a1 at b1 with rifle")
    assert caught.value.message.params["known"] == list(TYPES.weapons)


def test_the_calculator_takes_a_scenarios_list():
    words = Wording("en")
    volley = calculators(battle().game, words)["own"].calculations["volley"]
    answers = {f.key: f.default for fields in volley.form(words).values() for f in fields}
    card = volley.calculate(answers | {"own-musket": "0", "own-stones": "1"}, words)
    assert card["charts"][0]["bars"][1]["chance"] == pytest.approx(1 / 6 * 1 / 3)
    assert volley.calculate(answers | {"own-stones": "1"}, words)["why"]
