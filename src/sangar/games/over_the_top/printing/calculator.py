"""The odds of a volley, a charge or a test, from two units set out on a small table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias, cast

from sangar.core import Dice, Match, Message, odds
from sangar.files.document import Document
from sangar.games.over_the_top.files.scenario import read_scenario
from sangar.games.over_the_top.files.type_lists import built_in
from sangar.games.over_the_top.game import GAME_ID
from sangar.games.over_the_top.rules import morale
from sangar.games.over_the_top.rules.army import Purchase, Unit
from sangar.games.over_the_top.rules.measuring import BASE
from sangar.games.over_the_top.rules.state import Phase, State
from sangar.games.over_the_top.rules.terrain import CLASSES, KINDS
from sangar.games.over_the_top.views.attacks import attack
from sangar.games.over_the_top.views.payloads import AboutAttack
from sangar.i18n import Wording
from sangar.interfaces.payloads import Card, bar, note
from sangar.interfaces.printing import Answers, Calculation, Field, Option, numbers

CREW = 2
TEAM_WEAPONS = built_in().team_weapons
UNIT_TYPES = built_in().units

Form: TypeAlias = dict[str, Sequence[Field]]
MOST_FIGURES = max(kind.size for kind in UNIT_TYPES.values())
MOST_TEAMS = max(kind.most_teams for kind in UNIT_TYPES.values())
FIRING_RANGE, CHARGING_RANGE = 400, 60
"""Distances between centres that every weapon, and every charge, can reach."""
_TARGET_Y = 100


def _volley_form(words: Wording) -> Form:
    rifles = Field("rifle", words("ott.roll.rifle"), numbers(0, MOST_FIGURES), "8", "shooting")
    teams = [
        Field(id, words(f"ott.roll.{id}"), numbers(0, MOST_TEAMS), "0", "army")
        for id in TEAM_WEAPONS
    ]
    house_rule = Field("shots", words("ott.switch.cover_removes"), rule="house-rules")
    return {
        words("odds.ott.firing"): [rifles, *teams],
        words("odds.target"): [_figures(words, "d"), _cover(words), house_rule],
    }


def _melee_form(words: Wording) -> Form:
    broken = Field("broken", words("ott.text.state.broken"), rule="melee")
    deadly = Field("deadly", words("ott.switch.melee_hits_kill"), rule="house-rules")
    return {
        words("odds.attackers"): [_figures(words, "a"), *_quality(words, "a", "melee")],
        words("odds.defenders"): [
            _figures(words, "d"),
            _cover(words),
            *_quality(words, "d", "melee"),
            broken,
            deadly,
        ],
    }


def _morale_form(words: Wording) -> Form:
    return {words("odds.unit"): [_cover(words), *_quality(words, "d", "morale")]}


def _figures(words: Wording, side: str) -> Field:
    label = words("ott.text.column.strength")
    return Field(f"{side}-figures", label, numbers(1, MOST_FIGURES), str(MOST_FIGURES))


def _quality(words: Wording, side: str, rule: str) -> list[Field]:
    return [
        Field(f"{side}-leader", words("ott.text.column.leader"), rule=rule),
        Field(f"{side}-veterans", words("ott.types.column.veteran"), rule=rule),
    ]


def _cover(words: Wording) -> Field:
    kinds = [
        Option(id, words(f"ott.terrain.{id}"), words(f"ott.class.{grade.id}"))
        for grade in CLASSES.values()
        for id, kind in KINDS.items()
        if kind.usual_class == grade and kind.gives_cover
    ]
    options = [Option("", words("odds.in-the-open")), *kinds]
    return Field("cover", words("odds.ott.cover"), options, "", "cover")


def _volley(answers: Answers, words: Wording) -> Card:
    teams = tuple(arm for id, arm in TEAM_WEAPONS.items() for _ in range(int(answers[id])))
    figures = int(answers["rifle"]) + CREW * len(teams)
    if not figures:
        return {"title": "", "why": note(Message("odds.ott.nobody-fires", {}, "shooting"), words)}
    if not any(k.size >= figures and k.most_teams >= len(teams) for k in UNIT_TYPES.values()):
        return {
            "title": "",
            "why": note(Message("odds.ott.no-such-unit", {"crew": CREW}, "army"), words),
        }
    firers = _unit({"a-figures": str(figures)}, "a", FIRING_RANGE)
    firers = firers._replace(bought=replace(firers.bought, teams=teams))
    return _card(_position(answers, "shooting", firers), words)


def _melee(answers: Answers, words: Wording) -> Card:
    card = _card(_position(answers, "combat", _unit(answers, "a", CHARGING_RANGE)), words)
    # How far the charge goes is our own arrangement, and not what was asked.
    return card | {
        "notes": [line for line in card["notes"] if line["rule"] in ("melee", "house-rules")]
    }


def _morale(answers: Answers, words: Wording) -> Card:
    state = _position(answers, "combat", _unit({}, "a", FIRING_RANGE)).state
    bonuses = morale.modifiers(state, state.units["d"])
    passes = odds.chance_of(need := morale.need(bonuses))
    notes = [bonus.message("morale") for bonus in bonuses]
    notes.append(Message("ott.card.morale", {"need": need}, "morale"))
    chances = {"ott.text.state.steady": passes, "ott.text.state.broken": 1 - passes}
    bars = [bar(words(code), chance, words) for code, chance in chances.items()]
    return {
        "title": "",
        "lead": {"figure": words.percent(1 - passes), "text": words("odds.ott.fails")},
        "notes": [note(message, words) for message in notes],
        "charts": [{"title": words("print.ott.topic.morale"), "bars": bars}],
    }


def _unit(answers: Answers, id: str, distance: int) -> Unit:
    """A unit in one rank, `distance` south of the target."""
    kind = UNIT_TYPES["veterans" if answers.get(f"{id}-veterans") else "infantry"]
    count = int(answers.get(f"{id}-figures", 1))
    figures = tuple((100 + (BASE + 1) * n, _TARGET_Y + distance) for n in range(count))
    return Unit(id, id, Purchase(kind, bool(answers.get(f"{id}-leader"))), figures)


def _position(answers: Answers, phase: Phase, attackers: Unit) -> Match[State]:
    around = [[5, 8], [45, 8], [45, 12], [5, 12]]
    scenario = {
        "game": GAME_ID,
        "terrain": [{"kind": answers["cover"], "outline": around}] if answers["cover"] else [],
        "rules": {
            "cover_removes": "shots" if answers.get("shots") else "hits",
            "melee_hits_kill": bool(answers.get("deadly")),
        },
        "sides": {
            id: {"edge": edge, "units": [{"id": id, "type": "light"}]}
            for id, edge in (("a", "south"), ("d", "north"))
        },
    }
    match = Match.begin(read_scenario(Document("odds", scenario)), Dice.scripted([]))
    match.state.put(attackers)
    match.state.put(_unit(answers, "d", 0)._replace(broken=bool(answers.get("broken"))))
    match.state.side, match.state.phase = "a", phase
    return match


def _card(match: Match[State], words: Wording) -> Card:
    names = {"piece": {"a": words("odds.attackers"), "d": words("odds.defenders")}}
    card = attack(match, AboutAttack(unit="a", target="d"), replace(words, names=names))
    shown = {key: value for key, value in card.items() if key in ("why", "lead", "notes", "charts")}
    return cast(Card, {"title": "", **shown})


CALCULATIONS: Mapping[str, Calculation] = {
    "volley": Calculation("print.ott.topic.shooting", _volley_form, _volley),
    "melee": Calculation("print.ott.topic.melee", _melee_form, _melee),
    "morale": Calculation("print.ott.topic.morale", _morale_form, _morale),
}
