"""The calculator against `match.preview`, in games that reach the same fight by real orders."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from sangar import Refusal, catalog
from sangar.core import Dice, Match
from sangar.files.document import Document
from sangar.i18n import Wording

WORDS = Wording("en")
KINDS = [(id, kind) for id, game in catalog.GAMES.items() for kind in game.printing.CALCULATIONS]


def fields_of(game, kind):
    form = catalog.GAMES[game].printing.CALCULATIONS[kind].form(WORDS)
    return [field for fields in form.values() for field in fields]


def calculate(game, kind, answers, words=WORDS):
    defaults = {field.key: field.default for field in fields_of(game, kind)}
    assert set(answers) <= set(defaults)
    return catalog.GAMES[game].printing.CALCULATIONS[kind].calculate(defaults | answers, words)


def begin(data, *orders, dice=(6, 1)):
    match = Match.begin(catalog.read_scenario(Document("test", data)), Dice.scripted(dice))
    for order in orders:
        match.order(order)
    return match


def bars(card, n=0):
    return {bar["label"]: bar["chance"] for bar in card["charts"][n]["bars"]}


def margin(odds, n):
    total = Counter()
    for outcome, chance in odds.items():
        total[outcome[n]] += chance
    return total


def assert_losses(shown, odds):
    for label, chance in shown.items():
        least = int(label.rstrip("+"))
        counted = [n for n in odds if n == least or (n > least and label.endswith("+"))]
        assert chance == float(sum(odds[n] for n in counted))
    assert sum(shown.values()) == pytest.approx(1)


@pytest.mark.parametrize(("game", "kind"), KINDS)
def test_any_answers_give_odds_or_a_reason(game, kind):
    random, fields = Random(1), fields_of(game, kind)
    assert calculate(game, kind, {})["lead"]
    for n in range(40):
        answers = {
            field.key: random.choice([option.value for option in field.options] or ["", "on"])
            for field in fields
            if random.random() < 0.6
        }
        card = calculate(game, kind, answers, Wording("es" if n % 2 else "en"))
        assert card.get("why") or sum(bars(card).values()) == pytest.approx(1)
        lines = [*card.get("notes", ()), *filter(None, [card.get("why")])]
        assert [line for line in lines if not line["rule"] or "020" in line["text"]] == []


def trenches(attacker, defender, cover, gap, **rules):
    def placed(unit, y):
        return unit | {"figures": [[60 + 3 * n, y] for n in range(unit["figures"])]}

    outline = [[50, 47], [100, 47], [100, 53], [50, 53]]
    return {
        "game": "over-the-top",
        "rules": rules,
        "terrain": [{"kind": cover, "outline": outline}] if cover else [],
        "sides": {
            "french": {"edge": "north", "units": [placed(attacker | {"id": "us"}, 50 - gap)]},
            "german": {"units": [placed(defender | {"id": "them"}, 50)]},
        },
    }


COVERS = ["", "hedge", "mud", "crater", "trench", "open-wood", "wall", "building", "dense-wood"]


@pytest.mark.parametrize("seed", range(25))
def test_a_volley(seed):
    random = Random(seed)
    teams = random.choices(["machine-gun", "sniper", "artillery"], k=seed % 4)
    rifles = 0 if len(teams) == 3 else random.randint(1, 10 - 2 * len(teams))
    cover, targets, shots = random.choice(COVERS), random.randint(1, 10), seed % 3 == 0
    firers = {"type": "veterans" if rifles else "support", "teams": teams}
    firers["figures"] = rifles + 2 * len(teams)
    target = {"type": "infantry", "figures": targets}
    data = trenches(firers, target, cover, 45, cover_removes="shots" if shots else "hits")
    preview = begin(data, "first", "next").preview("shoot us at them")
    answers = {"own-rifle": rifles, "d-figures": targets, "cover": cover, "shots": "on" * shots}
    answers = {
        key: str(value) for key, value in (answers | Counter(f"team-{id}" for id in teams)).items()
    }
    card = calculate("over-the-top", "volley", answers)
    assert card["lead"]["figure"] == WORDS.percent(preview.effect)
    assert_losses(bars(card), preview.odds)


@pytest.mark.parametrize("seed", range(25))
def test_a_melee(seed):
    random, units = Random(seed), []
    answers = {"cover": random.choice(COVERS), "deadly": random.choice(["", "on"])}
    for side in "ad":
        figures, leader, veterans = random.randint(1, 10), *random.choices([True, False], k=2)
        kind = "veterans" if veterans else "infantry"
        units.append({"type": kind, "leader": leader, "figures": figures})
        chosen = {"figures": str(figures), "leader": "on" * leader, "type": kind}
        answers |= {f"{side}-{key}": value for key, value in chosen.items()}
    data = trenches(*units, answers["cover"], 9, melee_hits_kill=bool(answers["deadly"]))
    preview = begin(data, "first", "next", "next").preview("charge us at them")
    card = calculate("over-the-top", "melee", answers)
    ours, theirs = (unit["figures"] for unit in units)
    won = sum(
        chance
        for (lost, killed), chance in preview.odds.items()
        if lost < ours and (killed > lost or killed == theirs)
    )
    assert card["lead"]["figure"] == WORDS.percent(won)
    assert_losses(bars(card, 1), margin(preview.odds, 1))
    assert_losses(bars(card, 2), margin(preview.odds, 0))


def test_broken_defenders_and_morale_on_the_table():
    notes = calculate("over-the-top", "melee", {"broken": "on"})["notes"]
    assert {"text": "Defenders: 10 dice, hitting on 5+", "rule": "melee"} in notes
    tested = calculate("over-the-top", "morale", {"cover": "trench", "d-leader": "on"})
    assert bars(tested) == {"steady": 5 / 6, "broken": 1 / 6}


def desert(attackers, defenders, answers, **side):
    """The target is 0510, and the attackers are north of it."""
    marked = {"hill": "higher", "wadi": "wadi"}
    markers = {marker: ["0510"] for marker, key in marked.items() if answers.get(key)}
    markers["entrenchment"] = ["0510"] * (answers.get("position") == "entrenched")
    return {
        "game": "afrika-korps",
        "turns": 3,
        "rules": {"night": bool(answers.get("night")), "surrender": True},
        "map": {"columns": 9, "rows": 20, "areas": [{"hexes": ["0510"]}]},
        "markers": markers,
        "sides": {"commonwealth": {"pieces": attackers, **side}, "axis": {"pieces": defenders}},
    }


def stack(random, answers, side, nation, types, at, *bonuses, most=3):
    """Some pieces, and perhaps a leader, both as a file lists them and as answers."""
    pieces, morale = [], random.randint(5, 9)
    if side == "d" or "rally" in bonuses:
        answers[f"{side}-morale"] = str(morale)
    for slot in range(1, random.randint(1, most) + 1):
        type, state = random.choice(types), random.choice(["good", "good", "disrupted"])
        reduced = type in ("INF", "HMG", "A13") and random.random() < 0.3
        answers[f"{side}{slot}"] = f"{nation}/{type}"
        answers[f"{side}{slot}-state"] = state + "-reduced" * reduced
        piece = {"id": f"{side}-{slot}", "nation": nation, "type": type, "at": at, "state": state}
        pieces.append(piece | {"morale": morale} | ({"steps": 1} if reduced else {}))
        pieces[-1]["dug_in"] = side == "d" and answers.get("position") == "dug-in"
    if bonuses and random.random() < 0.7:
        values = {key: random.randint(0, 2) for key in bonuses}
        answers |= {f"{side}-{key}": str(n) for key, n in (values | {"leader": 9}).items()}
        leader = {"id": f"{side}-lt", "nation": nation, "type": "captain", "at": at, "morale": 9}
        pieces.append(leader | values)
    elif bonuses:
        answers[f"{side}-leader"] = ""
    return pieces


def situation(random, *ticks):
    position = random.choice(["", "dug-in", "entrenched"])
    return {"position": position} | {tick: random.choice(["", "", "on"]) for tick in ticks}


def party(pieces, *, leaders=False):
    return " ".join(p["id"] for p in pieces if leaders or p["type"] != "captain")


def assert_agrees(kind, answers, match, order):
    card = calculate("afrika-korps", kind, answers)
    try:
        preview = match.preview(order)
    except Refusal as refusal:
        preview = refusal
    if isinstance(preview, Refusal):
        assert card["why"]["rule"] == preview.rule
        return
    assert card["lead"]["figure"] == WORDS.percent(preview.effect)
    expected = [margin(preview.odds, n) for n in (0, 1)] if kind == "assault" else [preview.odds]
    for n, odds in enumerate(expected):
        labels = {key: WORDS(f"ak.outcome.{key}") if key.islower() else key for key in odds}
        assert bars(card, n) == {labels[key]: float(chance) for key, chance in odds.items()}
    modifiers = {WORDS.say(note) for note in preview.notes if note.code == "match.modifier"}
    assert modifiers == {note["text"] for note in card["notes"] if note["text"][0] in "+−"}


def italians(random, answers, *bonuses):
    return stack(random, answers, "d", "italian", ["INF", "HMG", "47mm"], "0510", *bonuses, "rally")


@pytest.mark.parametrize("seed", range(20))
def test_direct_fire(seed):
    random = Random(seed)
    answers = situation(random, "wadi", "higher", "night") | {"range": str(1 + seed % 3)}
    firers = stack(
        random, answers, "a", "british", ["HMG", "INF", "A13"], f"05{9 - seed % 3:02}", "fire"
    )
    match = begin(desert(firers, italians(random, answers), answers), "activate a-1")
    assert_agrees("direct-fire", answers, match, f"fire 0510 with {party(firers)}")


@pytest.mark.parametrize("seed", range(12))
def test_bombardment_and_barrages(seed):
    random, seen = Random(seed), seed % 2
    answers = situation(random)
    targets = italians(random, answers)
    on_the_target = dict(answers)
    guns = stack(random, answers, "a", "british", ["25-pdr", "18-pdr"], "0508" if seen else "0901")
    spotter = {"nation": "british", "type": "major", "at": "0512"}
    data = desert([*guns, spotter], targets, answers, offboard=[9 + seed, 20])
    data["rules"]["visibility"] = 3
    batteries = {"battery1": str(9 + seed), "battery3": "20"}
    assert_agrees("barrage", on_the_target | batteries, begin(data), "barrage 0510")
    match, order = begin(data, "activate a-1"), f"bombard 0510 with {party(guns)}"
    assert_agrees("bombardment", answers | {"spotted": "on" * seen}, match, order)


@pytest.mark.parametrize("seed", range(20))
def test_anti_tank_fire(seed):
    random = Random(seed)
    distance = random.randint(1, 7)
    answers = {tick: random.choice(["", "on"]) for tick in ("higher", "night", "crossfire")}
    target = random.choice(["M13/40", "L3/35", "truck"])
    answers |= {"range": str(distance), "d1": f"italian/{target}"}
    at = f"05{10 - distance:02}"
    guns = stack(random, answers, "a", "british", ["2-pdr", "6-pdr", "A13"], at, most=1)
    guns.append({"id": "flank", "nation": "british", "type": "A9", "at": "0512"})
    tank = {"id": "tank", "nation": "italian", "type": target, "at": "0510"}
    first = ["activate flank", "antitank tank with flank", "end"] * bool(answers["crossfire"])
    match = begin(desert(guns, [tank], answers), *first, "activate a-1", dice=[6, 1, 1, 1])
    assert_agrees("anti-tank", answers, match, "antitank tank with a-1")


@pytest.mark.parametrize(
    ("kind", "gun", "mover", "order"),
    [
        ("direct-fire", "HMG", "INF", "fire 0510 with gun"),
        ("anti-tank", "2-pdr", "M13/40", "antitank mover with gun"),
    ],
)
def test_opportunity_fire(kind, gun, mover, order):
    firer = {"id": "gun", "nation": "british", "type": gun, "at": "0508"}
    target = {"id": "mover", "nation": "italian", "type": mover, "at": "0509"}
    data = desert([firer], [target], {})
    match = begin(data, "activate mover", "move mover 0510", dice=[1, 6])
    answers = {"a1": f"british/{gun}", "d1": f"italian/{mover}", "opportunity": "on"}
    assert match.preview(order).odds
    assert_agrees(kind, answers, match, order)


@pytest.mark.parametrize("seed", range(30))
def test_an_assault(seed):
    random = Random(seed)
    answers = situation(random, "wadi", "higher")
    attackers = stack(
        random, answers, "a", "british", ["INF", "ENG"], "0509", "fire", "rally", most=2
    )
    match = begin(desert(attackers, italians(random, answers, "fire"), answers), "activate a-1")
    assert_agrees("assault", answers, match, f"assault 0510 with {party(attackers, leaders=True)}")


@pytest.mark.parametrize("seed", range(12))
def test_a_demand(seed):
    answers = {}
    tank = {"nation": "british", "type": "A10", "at": "0511"}
    match = begin(desert([tank], italians(Random(seed), answers), answers))
    assert_agrees("surrender", answers, match, "demand 0510")


def test_fights_inside_the_hex():
    asked = {"captor": "foot", "d1-state": "demoralised"}
    assert bars(calculate("afrika-korps", "surrender", asked))["they surrender"] == 15 / 36
    dug_in = {"position": "entrenched"}
    for inside, shifted in (("", True), ("on", False)):
        notes = calculate("afrika-korps", "assault", dug_in | {"inside": inside})["notes"]
        assert ("−2 entrenchment" in [note["text"] for note in notes]) == shifted


def test_a_desert_morale_check():
    card = calculate("afrika-korps", "morale", {"check": "2", "d-morale": "7", "d-rally": "1"})
    ways = {"in good order": 15, "disrupted": 11, "demoralised": 10}
    assert bars(card) == {state: float(Fraction(n, 36)) for state, n in ways.items()}
    assert card["lead"]["figure"] == "58%"
    card = calculate("afrika-korps", "morale", {"d1-state": "demoralised"})
    assert bars(card) == {"demoralised": 30 / 36, "a step lost": 6 / 36}
